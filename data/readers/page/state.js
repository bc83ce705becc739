// One puzzle: its moves so far, and the best solution that is known from each board.

import { GOALS, OPPOSITE, canReach, goalBoard, pushedTile, sideOf, step } from "./board.js";
import { readBoard } from "./typed.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {{ moves: string, isShortest: boolean }} Plan
 */

export class Game {
  /**
   * Each board's plan is a move and then a plan no better than the next board's. So following them
   * always ends at the goal, where solving afresh after each move could go in circles.
   * @type {Map<string, Plan>}
   */
  #plans = new Map();
  made = "";

  /**
   * @param {Board} start
   * @param {string} goal
   */
  constructor(start, goal) {
    this.start = start;
    this.board = start;
    this.goal = goal;
    this.target = goalBoard(goal, sideOf(start));
    this.isSolvable = canReach(start, goal);
    this.learn(this.target, { moves: "", isShortest: true });
  }

  /**
   * The game in an address, or null where there is none. It throws a RangeError for a bad board.
   * @param {URLSearchParams} address
   */
  static fromAddress(address) {
    const [board, goal] = [address.get("board"), address.get("goal") ?? ""];
    if (board === null) return null;
    const game = new Game(readBoard(board), Object.hasOwn(GOALS, goal) ? goal : "blank-last");
    for (const move of address.get("moves")?.match(/[udlr]/g) ?? []) game.play(move);
    return game;
  }

  toAddress() {
    const puzzle = { size: String(sideOf(this.start)), goal: this.goal, board: this.start.join("-") };
    return new URLSearchParams(this.made ? { ...puzzle, moves: this.made } : puzzle);
  }

  /** @param {Board} board */
  planFrom(board = this.board) {
    return this.#plans.get(board.join());
  }

  /**
   * @param {Board} board
   * @param {Plan} plan
   */
  learn(board, { moves, isShortest }) {
    for (let made = 0; made <= moves.length; board = step(board, moves[made++])) {
      const [known, left] = [this.planFrom(board), moves.length - made];
      const best = known && known.moves.length <= left ? known.moves : moves.slice(made);
      this.#plans.set(board.join(), { moves: best, isShortest: isShortest || Boolean(known?.isShortest) });
    }
  }

  /** @param {string} move */
  play(move) {
    if (pushedTile(this.board, move) === undefined) return;
    [this.board, this.made] = [step(this.board, move), this.made + move];
  }

  undo() {
    [this.board, this.made] = [step(this.board, OPPOSITE[this.made.slice(-1)]), this.made.slice(0, -1)];
  }

  /** The tiles that have been pushed, and then those of the plan. */
  tiles() {
    let board = this.start;
    return [...(this.made + (this.planFrom()?.moves ?? ""))].map((move) => {
      const tile = pushedTile(board, move);
      board = step(board, move);
      return tile;
    });
  }
}

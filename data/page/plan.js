// Solutions, and where the player stands on one.

import { cellsOfGoal, meets, play, reversed, stepsOf } from "./board.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {{ size: import("./board.js").Size, goal: import("./board.js").Goal, metric: import("./board.js").Metric }} Rules
 * @typedef {Rules & { start: Board, pushes: readonly string[], hasTypedGoal?: boolean, picture?: import("./picture/draft.js").Picture }} Game
 *   Each push is the moves of one tap.
 *
 * @typedef {{ moves: string, isShortest: boolean }} Solution
 * @typedef {object} Plan A solution from some point in the game.
 * @property {string} after The moves from the game's start to that point.
 * @property {string} moves
 * @property {boolean} isShortest
 * @property {Solution} [shorter] A better solution from the same point, which came after the plan was shown.
 * @property {"over" | "stopped" | "too large"} [proof] Why no search for a shorter one is under way.
 * @property {boolean} [wasShown] Then no other may take its place unasked.
 * @property {boolean} [isMended] Whether it replaces one that the player saw and left.
 */

/** @param {Game} game */
export const movesOf = (game) => game.pushes.join("");

/** @type {(game: Game, moves?: string) => Board} */
export const boardOf = (game, moves = movesOf(game)) => play(game.start, moves, game.size) ?? game.start;

/** @param {Game} game */
export const isSolved = (game) => meets(boardOf(game), cellsOfGoal(game.goal, game.size));

/** @type {(moves: string, game: Game) => number} */
export const lengthOf = (moves, game) => stepsOf(moves, game.metric).length;

/**
 * The cell of the tile that a finger pushes for this step.
 * @type {(board: Board, step: string, game: Game) => number}
 */
export const pushedCell = (board, step, game) => play(board, step, game.size)?.indexOf(0) ?? -1;

/**
 * The game with each tile numbered by the cell that it started in, from 1. That tells alike tiles apart.
 * @type {(game: Game) => Game}
 */
export const byOrigin = (game) => ({ ...game, start: game.start.map((tile, cell) => tile && cell + 1) });

/**
 * The plan's steps, and how many of them are done. Where the player is not on its way, there are none and -1.
 * @type {(game: Game, plan: Plan | undefined) => { steps: string[], done: number }}
 */
export function progress(game, plan) {
  const played = movesOf(game).slice(plan?.after.length);
  const steps = stepsOf(plan?.moves ?? "", game.metric);
  const done = lengthOf(played, game);
  return plan && steps.slice(0, done).join("") === played ? { steps, done } : { steps: [], done: -1 };
}

/**
 * The moves that are left by a plan: back to where the player left it, and on from there.
 * @type {(game: Game, plan: Plan) => string}
 */
export function movesLeft(game, plan) {
  const played = movesOf(game).slice(plan.after.length);
  let shared = 0;
  while (shared < played.length && played[shared] === plan.moves[shared]) shared++;
  return reversed(played.slice(shared)) + plan.moves.slice(shared);
}

/**
 * The plan with its shorter solution, if that is sure to be shorter from where the player stands.
 * @type {(game: Game, plan: Plan | undefined) => Plan | undefined}
 */
export function offer(game, plan) {
  if (!plan?.shorter) return undefined;
  const offered = { ...plan, ...plan.shorter, shorter: undefined };
  return lengthOf(movesLeft(game, offered), game) < lengthOf(movesLeft(game, plan), game) ? offered : undefined;
}

/**
 * The plan, once another solution from its point is known.
 * @type {(game: Game, plan: Plan, found: Solution) => Plan}
 */
export function bettered(game, plan, found) {
  if (lengthOf(plan.moves, game) <= lengthOf(found.moves, game)) return { ...plan, isShortest: plan.isShortest || found.isShortest };
  const withShorter = { ...plan, shorter: found };
  return plan.wasShown ? withShorter : (offer(game, withShorter) ?? withShorter);
}

/**
 * The pushes that make these moves, which start with the game's own or are the start of those.
 * @type {(game: Game, moves: string) => string[]}
 */
export function pushesFor(game, moves) {
  const kept = [];
  let made = 0;
  for (const push of game.pushes) {
    if (made < moves.length) kept.push(push.slice(0, moves.length - made));
    made += push.length;
  }
  return [...kept, ...stepsOf(moves.slice(made), game.metric)];
}

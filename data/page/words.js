// What the page says of a state. "Shortest" is said only of what has been proved.

import { play } from "./board.js";
import { boardOf, isSolved, lengthOf, movesLeft, progress } from "./state.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {import("./state.js").Game} Game
 */

/** @type {Record<string, string>} The way that the tiles go, by the gap's move. */
const WAYS = { u: "down", d: "up", l: "right", r: "left" };

/** @param {number} count */
export const counted = (count) => `${count} move${count === 1 ? "" : "s"}`;

/**
 * The cell of the tile that a finger pushes for this step.
 * @type {(board: readonly number[], step: string, game: Game) => number}
 */
export const pushedCell = (board, step, game) => play(board, step, game.size)?.indexOf(0) ?? -1;

/**
 * Where numbers repeat, only the way tells which tile is meant.
 * @type {(game: Game, step: string) => string}
 */
function pushing(game, step) {
  const board = boardOf(game);
  const way = new Set(board).size < board.length ? ` ${WAYS[step[0]]}` : "";
  return `push ${board[pushedCell(board, step, game)]}${way}`;
}

/** @type {(state: State, game: Game) => string} */
function outcome({ best }, game) {
  const count = lengthOf(game.pushes.join(""), game);
  if (!count) return "Shuffle it, or type your own board.";
  const took = `You took ${counted(count)}`;
  if (!best) return `${took}.`;
  if (!best.isShortest) return best.length < count ? `${took}. It can be done in ${best.length}, and perhaps fewer.` : `${took}. No better way was found.`;
  return count > best.length ? `${took}, ${count - best.length} more than the shortest.` : `${took}: the shortest there is.`;
}

/**
 * The headline, and the line under it.
 * @type {(state: State) => [string, string]}
 */
export function status(state) {
  const { game, plan, request, failure } = state;
  if (failure) return [failure.message, ""];
  if (!game) return ["Loading…", ""];
  if (request && !request.board) return ["Shuffling…", ""];
  if (state.isUnsolvable) {
    return ["Two tiles are swapped or mistyped", "No moves can solve this. Check the numbers. If they are right, lift out two tiles and swap them."];
  }
  if (isSolved(game)) return ["Solved!", outcome(state, game)];
  const made = `${counted(lengthOf(game.pushes.join(""), game))} made`;
  if (!plan) return [request ? "Thinking…" : "Ask for a hint to go on", made];
  const { steps, done } = progress(game, plan);
  const left = `${plan.isShortest ? "" : "At most "}${counted(movesLeft(game, plan))} left`;
  const isTold = !plan.detour && (state.showsHint || state.showsSolution);
  const proof = plan.isShortest ? "by the shortest way · " : request ? "looking for a shorter way… · " : "";
  return [isTold ? `${left}: ${pushing(game, steps[done])}` : left, proof + made];
}

/**
 * Where the player is in the solution.
 * @type {(state: State, game: Game) => string}
 */
export function place({ plan, request, hasStrayed }, game) {
  if (!plan || plan.detour) return !request ? "No steps yet" : hasStrayed ? "You left the path. Planning again…" : "Planning…";
  const { steps, done } = progress(game, plan);
  if (done === steps.length) return "No steps left";
  return `${hasStrayed ? "You left the path, so this is a new plan: step" : "Step"} ${done + 1} of ${steps.length}`;
}

/**
 * On 3x3 these are the farthest boards. Beyond, a deeper shuffle takes too long to confirm.
 * @param {import("./state.js").Rules} rules
 */
export function deepest({ size, goal, metric }) {
  if (metric === "multi") return size.rows * size.cols <= 9 ? 24 : 14;
  if (size.rows === 3 && size.cols === 3) return goal === "snail" ? 30 : 31;
  return size.rows === 4 && size.cols === 4 ? 45 : 30;
}

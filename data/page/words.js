// What the page says of a state. "Shortest" is said only of what has been proved.

import { GOALS } from "./board.js";
import { boardOf, isSolved, lengthOf, movesLeft, movesOf, progress, pushedCell } from "./plan.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {import("./plan.js").Game} Game
 * @typedef {import("./plan.js").Plan} Plan
 */

/** @type {Record<string, string>} The way that the tiles go, by the gap's move. */
export const WAYS = { u: "down", d: "up", l: "right", r: "left" };

const UNPROVED = {
  over: "The search for a shorter way has ended, with no proof that this is the shortest.",
  stopped: "You stopped the search for a shorter way.",
  "too large": "This puzzle is too large to prove a shortest way.",
};

/** @param {number} count */
export const counted = (count) => `${count} move${count === 1 ? "" : "s"}`;

/** @type {(cell: number, cols: number) => string} */
export const whereIs = (cell, cols) => `row ${Math.floor(cell / cols) + 1}, column ${(cell % cols) + 1}`;

/** @type {(game: Game, step: string) => string} */
function pushing(game, step) {
  const board = boardOf(game);
  return `push ${game.picture ? "the marked tile" : board[pushedCell(board, step, game)]} ${WAYS[step[0]]}`;
}

/** @type {(state: State, game: Game) => [string, string]} */
function outcome({ best }, game) {
  const count = lengthOf(movesOf(game), game);
  if (!count && game.picture) return ["Nothing to move", "The finished picture is the same as your puzzle. Change it, and swap its tiles into place."];
  if (!count) return ["Nothing to move", `This board already meets its goal: ${typeof game.goal === "string" ? GOALS[game.goal] : "the finished board that you gave"}.`];
  const took = `You took ${counted(count)}`;
  if (!best) return ["Solved!", `${took}.`];
  const least = lengthOf(best.moves, game);
  if (!best.isShortest) return ["Solved!", least < count ? `${took}. It can be done in ${least}, and perhaps fewer.` : `${took}. No better way was found.`];
  return ["Solved!", count > least ? `${took}, ${count - least} more than the shortest.` : `${took}: the shortest there is.`];
}

/** @type {(state: State, game: Game, plan: Plan) => string} */
function proof({ request }, game, plan) {
  if (progress(game, plan).done < 0) return "";
  if (plan.isShortest) return "This is the shortest way.";
  if (plan.shorter?.isShortest) return "A shorter way was found, from where these steps began.";
  return request || !plan.proof ? "Looking for a shorter way…" : UNPROVED[plan.proof];
}

/**
 * The headline, and the line under it.
 * @type {(state: State) => [string, string]}
 */
export function status(state) {
  const { game, failure } = state;
  const plan = state.plans.at(-1);
  if (failure) return [failure, ""];
  if (!game) return ["Loading…", ""];
  if (state.shuffle) return ["Shuffling…", ""];
  if (state.isUnsolvable && game.picture) {
    return ["No moves lead to this picture", "That usually means that two similar tiles are swapped in the finished picture. These look most alike."];
  }
  if (state.isUnsolvable) return ["No moves lead to this goal", "Check the goal and the numbers. If both are right, lift out two tiles and swap them."];
  if (isSolved(game)) return outcome(state, game);
  const made = `${counted(lengthOf(movesOf(game), game))} made.`;
  if (!plan) return ["Thinking…", made];
  const { steps, done } = progress(game, plan);
  const left = `${plan.isShortest && done >= 0 ? "" : "At most "}${counted(lengthOf(movesLeft(game, plan), game))} left`;
  const isTold = done >= 0 && (state.showsHint || state.showsSolution);
  return [isTold ? `${left}: ${pushing(game, steps[done])}` : left, `${made} ${proof(state, game, plan)}`.trim()];
}

/**
 * Where the player is in the solution.
 * @type {(state: State, game: Game) => string}
 */
export function place({ plans, request }, game) {
  const plan = plans.at(-1);
  const { steps, done } = progress(game, plan);
  if (isSolved(game)) return "No steps left";
  if (done < 0) return !request ? "No steps yet" : plan?.wasShown ? "You left the path. Planning again…" : "Planning…";
  const step = `${done + 1} of ${steps.length}`;
  return plan?.isMended && done === 0 ? `New plan: step ${step}. Undo brings the old one back.` : `Step ${step}`;
}

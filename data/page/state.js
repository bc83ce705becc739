// All that the page knows, and the plain functions that change the game. Each gives a new state.

import { cellsOfGoal, play } from "./board.js";
import { bettered, boardOf, isSolved, lengthOf, movesLeft, movesOf, offer, progress, pushesFor } from "./plan.js";
import { misfit } from "./typed.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./plan.js").Rules} Rules
 * @typedef {import("./plan.js").Game} Game
 * @typedef {import("./plan.js").Plan} Plan
 *
 * @typedef {Rules & { depth?: number, mayBeAnyDepth?: boolean }} Shuffle
 * @typedef {{ after: string, from: Board, solution?: string, played: string }} Search
 *   It asks for solutions from the point `after`, each better than the last. `played` leads there from the
 *   board `from`, and no solution may be longer than the way back to `solution`.
 * @typedef {Shuffle & { search?: Search }} Request Without a search, it asks for a new board.
 * @typedef {object} Reply
 * @property {string | null} [moves] Null where there is no solution.
 * @property {boolean} [isShortest]
 * @property {Board} [board]
 * @property {number} [deepest]
 * @property {"over" | "too large"} [end] The last reply has this, or an error.
 * @property {string} [error]
 *
 * @typedef {object} State
 * @property {Game | null} game
 * @property {readonly Plan[]} plans The last is followed. Each earlier one comes back when the moves that left it are undone.
 * @property {Plan | null} best The best solution from the game's start.
 * @property {boolean} isUnsolvable
 * @property {Shuffle | null} shuffle The new puzzle that is awaited.
 * @property {number | null} deepest The most moves from solved that a shuffle may ask for, once that is known.
 * @property {Request | null} request The only one whose replies count. It follows from the rest.
 * @property {string} failure What keeps the solver from going on.
 * @property {boolean} showsHint
 * @property {boolean} showsSolution
 * @property {boolean} isWatching
 * @property {import("./entry.js").Typed} typed
 * @property {import("./picture/draft.js").Draft | null} draft The picture puzzle that is being set up, or was last.
 * @property {Partial<Record<"picture" | "shuffle" | "share" | "storage", string>>} notes What those parts of the page have to say.
 */

export const USUAL_DEPTH = 12;
const MOST_PLANS = 50;
/** @type {Rules} */
const USUAL_RULES = { size: { rows: 3, cols: 3 }, goal: "blank-last", metric: "single" };
const UNSOLVED = { plans: [], best: null, isUnsolvable: false, shuffle: null, request: null, failure: "", showsHint: false, isWatching: false };

/** @type {State} */
export const EMPTY = {
  ...UNSOLVED,
  game: null,
  deepest: null,
  showsSolution: false,
  typed: { board: "", goal: "", hasGoal: false, mistake: null },
  draft: null,
  notes: {},
};

/** @type {(rules: Rules) => Rules} */
const rulesOf = ({ size, goal, metric }) => ({ size, goal, metric });

/**
 * The rules that the controls show.
 * @param {State} state
 */
export const choiceOf = (state) => rulesOf(state.shuffle ?? state.game ?? USUAL_RULES);

/** @type {(state: State, rules: Rules) => number | null} */
const deepestFor = (state, rules) => (JSON.stringify(choiceOf(state)) === JSON.stringify(rulesOf(rules)) ? state.deepest : null);

/** @type {(state: State, plan: Plan) => State} */
const withPlan = (state, plan) => ({ ...state, plans: [...state.plans.slice(0, -1), plan] });

/**
 * A search from the point `after`, which starts from what a plan knows.
 * @type {(game: Game, after: string, plan: Plan | null | undefined) => Search}
 */
function searchFrom(game, after, plan) {
  const known = plan?.after ?? after;
  return { after, from: boardOf(game, known), solution: plan?.moves, played: after.slice(known.length) };
}

/**
 * What is missing: a plan from here, or else its proof. At the goal, it is the best from the start.
 * @type {(state: State, game: Game) => Search | null}
 */
function missing({ plans, best }, game) {
  const isOpen = (/** @type {Plan} */ plan) => !plan.isShortest && !plan.proof;
  if (isSolved(game)) return game.pushes.length && (!best || isOpen(best)) ? searchFrom(game, "", best) : null;
  const plan = plans.at(-1);
  if (!plan || progress(game, plan).done < 0) return searchFrom(game, movesOf(game), plan);
  return isOpen(plan) ? searchFrom(game, plan.after, plan) : null;
}

/**
 * Follows up any change: notes what the player has seen, and asks for what is missing.
 * @type {(state: State) => State}
 */
export function settled(state) {
  const { game, shuffle, request } = state;
  const plan = state.plans.at(-1);
  if (plan && !plan.wasShown && (state.showsSolution || state.showsHint)) return settled(withPlan(state, { ...plan, wasShown: true }));
  if (state.failure) return { ...state, request: null };
  if (shuffle) return { ...state, request: shuffle };
  const search = game && !state.isUnsolvable && missing(state, game);
  if (!search) return { ...state, request: null };
  return search.after === request?.search?.after ? state : { ...state, request: { ...rulesOf(game), search } };
}

/** @type {(state: State, game: Game) => State} */
export const begin = (state, game) => ({ ...state, ...UNSOLVED, game, deepest: deepestFor(state, game), notes: {} });

/** @type {(state: State, shuffle: Shuffle) => State} */
export const shuffle = (state, shuffle) => ({ ...state, shuffle, deepest: deepestFor(state, shuffle), isWatching: false, failure: "", notes: {} });

/**
 * Takes a new size, goal or metric. The board stays where it can, unless another is on its way.
 * @type {(state: State, change: Partial<Rules>, depth: number) => State}
 */
export function choose(state, change, depth) {
  const { game } = state;
  const choice = { ...choiceOf(state), ...change };
  if (change.size && typeof choice.goal !== "string") choice.goal = "blank-last";
  if (state.shuffle && !change.size) return shuffle(state, { ...state.shuffle, ...choice, mayBeAnyDepth: true });
  if (!game || change.size || misfit(game.start, cellsOfGoal(choice.goal, choice.size))) return shuffle(state, { ...choice, depth, mayBeAnyDepth: true });
  return begin(state, change.goal ? { ...choice, start: boardOf(game), pushes: [] } : { ...game, ...choice });
}

/**
 * The last thing that was asked for is this move, so a shuffle that is under way gives way to it.
 * @type {(state: State, pushes: readonly string[]) => State}
 */
function moved(state, pushes) {
  if (!state.game) return state;
  const game = { ...state.game, pushes };
  const moves = movesOf(game);
  const kept = state.plans.filter((plan) => moves.startsWith(plan.after));
  // A player who was faster than the solver has no plan, and must not wait for the best one's proof to get one.
  const plans = !kept.length && state.best ? [state.best] : kept;
  return { ...state, game, plans, shuffle: null, deepest: deepestFor(state, game), failure: "", showsHint: false, isWatching: false };
}

/** @type {(state: State, moves: string) => State} */
export function push(state, moves) {
  const { game } = state;
  return game && moves && play(boardOf(game), moves, game.size) ? moved(state, [...game.pushes, moves]) : state;
}

/** @type {(state: State) => State} */
export const undo = (state) => moved(state, state.game?.pushes.slice(0, -1) ?? []);

/** @type {(state: State) => State} */
export const restart = (state) => moved(state, []);

/**
 * Goes to where so many of the plan's steps are done. Going back takes moves back, and never adds any.
 * @type {(state: State, where: (done: number) => number) => State}
 */
export function goTo(state, where) {
  const { game } = state;
  const plan = state.plans.at(-1);
  if (!game || !plan) return state;
  const { steps, done } = progress(game, plan);
  const wanted = where(done);
  if (done < 0 || wanted < 0 || wanted > steps.length) return state;
  return moved(state, pushesFor(game, plan.after + steps.slice(0, wanted).join("")));
}

/** @type {(state: State) => State} */
export const forward = (state) => goTo(state, (done) => done + 1);

/** @type {(state: State) => State} */
export const back = (state) => goTo(state, (done) => done - 1);

/**
 * One more step of a solution that plays by itself.
 * @type {(state: State) => State}
 */
export function watch(state) {
  const next = forward(state);
  return { ...next, isWatching: next !== state && next.game !== null && !isSolved(next.game) };
}

/** @type {(state: State) => State} */
export function takeOffer(state) {
  const offered = state.game && offer(state.game, state.plans.at(-1));
  return offered ? withPlan(state, offered) : state;
}

/**
 * Looks again for a shorter way, from where the player stands now.
 * @type {(state: State) => State}
 */
export function prove(state) {
  const { game } = state;
  const plan = state.plans.at(-1);
  if (!game || !plan) return state;
  const fresh = { after: movesOf(game), moves: movesLeft(game, plan), isShortest: false, wasShown: plan.wasShown };
  return { ...state, plans: [...state.plans.filter((other) => other.after !== fresh.after), fresh] };
}

/** @type {(state: State) => State} */
export const retry = (state) => (state.game || state.shuffle ? { ...state, failure: "" } : shuffle(state, { ...USUAL_RULES, depth: USUAL_DEPTH }));

/**
 * Changes the plan and the best solution, where they are from the point that is being searched.
 * @type {(state: State, change: (plan: Plan) => Plan) => State}
 */
function searched(state, change) {
  const changed = (/** @type {Plan} */ plan) => (plan.after === state.request?.search?.after ? change(plan) : plan);
  return { ...state, plans: state.plans.map(changed), best: state.best && changed(state.best) };
}

/** @type {(state: State) => State} */
export function stop(state) {
  if (state.shuffle && state.game) return { ...state, shuffle: null, deepest: deepestFor(state, state.game) };
  const hasAnswer = [...state.plans, state.best].some((plan) => plan && plan.after === state.request?.search?.after);
  return hasAnswer ? searched(state, (plan) => ({ ...plan, proof: "stopped" })) : { ...state, failure: "The search was stopped." };
}

/** @type {(state: State, game: Game, found: Plan) => State} */
function learn(state, game, found) {
  const { plans, best } = searched(state, (plan) => bettered(game, plan, found));
  const isBest = found.after === "" && !(best && lengthOf(best.moves, game) <= lengthOf(found.moves, game));
  const isNew = found.after === movesOf(game) && plans.at(-1)?.after !== found.after;
  const added = isNew ? [{ ...found, isMended: plans.at(-1)?.wasShown }] : [];
  return { ...state, plans: [...plans, ...added].slice(-MOST_PLANS), best: isBest ? found : best };
}

/** @type {(state: State, request: Request, reply: Reply) => State} */
export function receive(state, request, { board, moves, isShortest = false, deepest, end, error }) {
  if (request !== state.request) return state;
  if (error) return { ...state, failure: error };
  if (deepest !== undefined) return { ...state, deepest };
  if (board) return begin(state, { ...rulesOf(request), start: board, pushes: [] });
  if (moves === null) return { ...state, isUnsolvable: true };
  if (end) return { ...searched(state, (plan) => ({ ...plan, proof: end })), request: null };
  return state.game && request.search && moves !== undefined ? learn(state, state.game, { after: request.search.after, moves, isShortest }) : state;
}

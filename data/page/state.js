// All that the page knows, and the plain functions that change it. Each gives a new state.

import { cellsOfGoal, meets, play, reversed, stepsOf } from "./board.js";
import { misfit } from "./typed.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {{ size: import("./board.js").Size, goal: import("./board.js").Goal, metric: import("./board.js").Metric }} Rules
 * @typedef {Rules & { start: Board, pushes: readonly string[] }} Game Each push is one click's moves.
 *
 * @typedef {object} Plan A solution from some board of the game.
 * @property {Board} from
 * @property {string} moves
 * @property {boolean} isShortest
 * @property {string} [detour] Moves from its first board that left it. It has no steps until the engine has mended it.
 * @property {boolean} [wasShown] Then no other may take its place unasked.
 *
 * With a board, a request is for solutions, each better than the last; without, for a new board.
 * `left` is a plan whose detour leads to the board, and no solution may be longer than the way back to it.
 * @typedef {Rules & { board?: Board, left?: Plan, depth?: number, mayBeAnyDepth?: boolean }} Request
 * @typedef {{ moves?: string | null, isShortest?: boolean, board?: Board, isOver?: boolean, error?: string }} Reply
 *
 * @typedef {object} State
 * @property {Rules} choice What the controls say. A shuffle for it may still be under way.
 * @property {Game | null} game
 * @property {readonly Game[]} replaced Earlier games, which Undo brings back.
 * @property {Plan | null} plan
 * @property {Plan | null} shorter A better plan from the same board, which came after the plan was shown.
 * @property {{ length: number, isShortest: boolean } | null} best For the game's start.
 * @property {boolean} isUnsolvable
 * @property {Request | null} request The only one whose replies count.
 * @property {{ message: string, request: Request } | null} failure
 * @property {boolean} hasStrayed Whether the last move left a plan that was shown.
 * @property {boolean} showsHint
 * @property {boolean} showsSolution
 * @property {boolean} isWatching
 */

const MOST_REPLACED = 20;
const UNSOLVED = { plan: null, shorter: null, best: null, isUnsolvable: false, request: null, failure: null, hasStrayed: false, showsHint: false, isWatching: false };

/** @type {(choice: Rules) => State} */
export const empty = (choice) => ({ ...UNSOLVED, choice, game: null, replaced: [], showsSolution: false });

/** @type {(rules: Rules) => Rules} */
const rulesOf = ({ size, goal, metric }) => ({ size, goal, metric });

/** @type {(one: Board, other: Board) => boolean} */
const isSame = (one, other) => one.every((tile, cell) => tile === other[cell]);

/** @param {Game} game */
export const boardOf = (game) => play(game.start, game.pushes.join(""), game.size) ?? game.start;

/** @param {Game} game */
export const isSolved = (game) => meets(boardOf(game), cellsOfGoal(game.goal, game.size));

/** @type {(moves: string, game: Game) => number} */
export const lengthOf = (moves, game) => stepsOf(moves, game.metric).length;

/**
 * The plan's steps, and how many of them are done. That is -1 where the board is not on its way.
 * @type {(game: Game, plan: Plan | null) => { steps: string[], done: number }}
 */
export function progress(game, plan) {
  if (!plan || plan.detour) return { steps: [], done: -1 };
  const steps = stepsOf(plan.moves, game.metric);
  const now = boardOf(game);
  let done = -1;
  /** @type {Board | undefined} */
  let board = plan.from;
  for (let made = 0; board && made <= steps.length; made++) {
    if (isSame(board, now)) done = made;
    board = play(board, steps[made] ?? "", game.size) ?? undefined;
  }
  return { steps, done };
}

/**
 * The most moves that are left by a plan. Each move of a detour adds one at most.
 * @type {(game: Game, plan: Plan) => number}
 */
export function movesLeft(game, plan) {
  if (plan.detour) return lengthOf(plan.detour, game) + lengthOf(plan.moves, game);
  const { steps, done } = progress(game, plan);
  return steps.length - done;
}

/**
 * The part of a plan that is still to do.
 * @type {(game: Game, plan: Plan) => Plan}
 */
function rest(game, plan) {
  if (plan.detour) return plan;
  const { steps, done } = progress(game, plan);
  return { from: boardOf(game), moves: steps.slice(done).join(""), isShortest: plan.isShortest };
}

/** @type {(game: Game, plan: Plan) => boolean} */
const fits = (game, plan) => (plan.detour ? isSame(play(plan.from, plan.detour, game.size) ?? plan.from, boardOf(game)) : progress(game, plan).done >= 0);

/**
 * The shorter plan from where the player stands now, if it is sure to be shorter from there.
 * @type {(state: State) => Plan | null}
 */
export function offer({ game, plan, shorter }) {
  if (!game || !plan || !shorter) return null;
  const { steps, done } = progress(game, plan);
  const offered = fits(game, shorter) ? rest(game, shorter) : { ...shorter, isShortest: false, detour: steps.slice(0, done).join("") };
  return movesLeft(game, offered) < movesLeft(game, plan) ? offered : null;
}

/**
 * Follows up any change: notes what the player has seen, and asks for what is missing.
 * @type {(state: State) => State}
 */
function settled(state) {
  const { game, plan, best, request } = state;
  if (!game) return state;
  if (plan && !plan.detour && !plan.wasShown && state.showsSolution) return settled({ ...state, plan: { ...plan, wasShown: true } });
  if (request || state.failure || state.isUnsolvable) return state;
  if (isSolved(game)) return best || !game.pushes.length ? state : { ...state, request: { ...rulesOf(game), board: game.start } };
  return plan && !plan.detour ? state : { ...state, request: { ...rulesOf(game), board: boardOf(game), left: plan ?? undefined } };
}

/** @type {(state: State, game: Game) => State} */
const resumed = (state, game) => settled({ ...state, ...UNSOLVED, game, choice: rulesOf(game) });

/** @type {(state: State, game: Game) => State} */
export function begin(state, game) {
  const replaced = state.game ? [...state.replaced, state.game].slice(-MOST_REPLACED) : [];
  return resumed({ ...state, replaced }, game);
}

/**
 * Takes up a game with what was kept of the state, which may be of an earlier move.
 * @type {(state: State, game: Game, kept: Partial<State> | null) => State}
 */
export function reload(state, game, kept) {
  const plan = kept?.plan && fits(game, kept.plan) ? kept.plan : null;
  const loaded = { ...state, ...kept, game, plan, choice: rulesOf(game) };
  return plan && !plan.detour && !plan.isShortest && !isSolved(game) ? { ...loaded, request: { ...rulesOf(game), board: plan.from } } : settled(loaded);
}

/** @type {(state: State) => State} */
export function restart(state) {
  if (!state.game?.pushes.length) return state;
  const fresh = begin(state, { ...state.game, pushes: [] });
  const isPlanOfStart = state.plan && !state.plan.detour && isSame(state.plan.from, state.game.start);
  return isPlanOfStart && !state.request ? { ...fresh, plan: state.plan, shorter: state.shorter, best: state.best, request: null } : fresh;
}

/** @type {(state: State, depth: number | undefined, mayBeAnyDepth?: boolean) => State} */
export const shuffle = (state, depth, mayBeAnyDepth = false) => ({ ...state, isWatching: false, failure: null, request: { ...state.choice, depth, mayBeAnyDepth } });

/**
 * Takes a new size, goal or metric. The board stays where it can, unless another is on its way.
 * @type {(state: State, change: Partial<Rules>, depth: number) => State}
 */
export function choose(state, change, depth) {
  const { game, request, failure } = state;
  const choice = { ...state.choice, ...change };
  if (change.size && typeof choice.goal !== "string") choice.goal = "blank-last";
  const awaited = request ?? failure?.request;
  if (awaited && !awaited.board && !change.size) return shuffle({ ...state, choice }, awaited.depth, true);
  if (!game || change.size || misfit(game.start, cellsOfGoal(choice.goal, choice.size))) return shuffle({ ...state, choice }, depth, true);
  return change.goal ? begin(state, { ...choice, start: boardOf(game), pushes: [] }) : resumed(state, { ...game, ...choice });
}

/**
 * Puts the game at other pushes. `moves` lead from the old board to the new.
 * @type {(state: State, game: Game, pushes: readonly string[], moves: string) => State}
 */
function moved(state, game, pushes, moves) {
  const next = { ...game, pushes };
  // The last thing that was asked for is this move, so a shuffle that is under way gives way to it.
  const request = state.request?.board ? state.request : null;
  const played = { ...state, game: next, choice: rulesOf(game), request, failure: null, showsHint: false, isWatching: false, hasStrayed: false };
  if (state.isUnsolvable || progress(next, state.plan).done >= 0) return settled(played);
  const left = state.plan && { ...rest(game, state.plan), isShortest: false, detour: (state.plan.detour ?? "") + moves };
  const plan = left && isSolved(next) ? { from: boardOf(next), moves: "", isShortest: true } : left;
  const hasStrayed = Boolean(state.plan?.wasShown || (state.plan?.detour && state.hasStrayed));
  return settled({ ...played, plan, shorter: null, request: null, hasStrayed });
}

/** @type {(state: State, moves: string) => State} */
export function push(state, moves) {
  const { game } = state;
  if (!game || !moves || !play(boardOf(game), moves, game.size)) return state;
  return moved(state, game, [...game.pushes, moves], moves);
}

/**
 * Takes back the last push; at the start of a game, the game itself.
 * @type {(state: State) => State}
 */
export function undo(state) {
  const last = state.game?.pushes.at(-1);
  if (state.game && last) return moved(state, state.game, state.game.pushes.slice(0, -1), reversed(last));
  const earlier = state.replaced.at(-1);
  return earlier ? resumed({ ...state, replaced: state.replaced.slice(0, -1) }, earlier) : state;
}

/** @type {(state: State) => State} */
export function forward(state) {
  if (!state.game) return state;
  const { steps, done } = progress(state.game, state.plan);
  return push(state, steps[done] ?? "");
}

/** @type {(state: State) => State} */
export function back(state) {
  if (!state.game) return state;
  const { steps, done } = progress(state.game, state.plan);
  if (done < 1) return state;
  return state.game.pushes.at(-1) === steps[done - 1] ? undo(state) : push(state, reversed(steps[done - 1]));
}

/**
 * One more step of a solution that plays by itself.
 * @type {(state: State) => State}
 */
export function watch(state) {
  const next = forward(state);
  return { ...next, isWatching: next !== state && next.game !== null && !isSolved(next.game) };
}

/** @type {(state: State, change: Partial<Pick<State, "showsHint" | "showsSolution" | "isWatching">>) => State} */
export const show = (state, change) => settled({ ...state, ...change });

/** @type {(state: State) => State} */
export const takeOffer = (state) => settled({ ...state, plan: offer(state) ?? state.plan, shorter: null, request: null });

/** @type {(state: State) => State} */
export const retry = (state) => ({ ...state, request: state.failure && { ...state.failure.request }, failure: null });

/**
 * Gives up the request. The next move or hint makes another, if there is no plan to follow.
 * @type {(state: State) => State}
 */
export function stop(state) {
  const choice = state.game ? rulesOf(state.game) : state.choice;
  return { ...state, choice, request: null };
}

/** @type {(state: State, game: Game, found: Plan) => State} */
function learn(state, game, found) {
  const { plan } = state;
  const length = lengthOf(found.moves, game);
  const isBestYet = isSame(found.from, game.start) && !(state.best && state.best.length < length);
  const known = { ...state, best: isBestYet ? { length, isShortest: found.isShortest } : state.best };
  if (!plan || plan.detour) return isSame(found.from, boardOf(game)) ? { ...known, plan: found } : known;
  if (!isSame(found.from, plan.from)) return known;
  if (lengthOf(plan.moves, game) <= length) return { ...known, plan: { ...plan, isShortest: plan.isShortest || found.isShortest } };
  const offered = { ...known, shorter: found };
  if (plan.wasShown || state.showsHint) return offered;
  const better = offer(offered) ?? plan;
  // A plan with a detour needs a request of its own.
  return { ...known, plan: better, request: better.detour ? null : state.request };
}

/** @type {(state: State, request: Request, reply: Reply) => State} */
export function receive(state, request, { board, moves, isShortest = false, isOver, error }) {
  if (request !== state.request) return state;
  if (error) return { ...state, request: null, failure: { message: error, request } };
  if (board) return begin(state, { ...rulesOf(request), start: board, pushes: [] });
  if (moves === null) return { ...state, isUnsolvable: true, request: null };
  if (isOver || !state.game || !request.board || moves === undefined) return settled({ ...state, request: null });
  return settled(learn(state, state.game, { from: request.board, moves, isShortest }));
}

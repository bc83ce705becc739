// Setting a picture puzzle up, stage by stage. Each function gives a new draft.
//
// A *piece* is what one cell of the user's photo shows, and has that cell's number.

import { GOALS, cellsOfGoal } from "../board.js";
import { WHOLE, isConvex } from "./frame.js";

/**
 * @typedef {import("../board.js").Size} Size
 * @typedef {{ photo: string, corners: import("./frame.js").Corners }} Framed
 * @typedef {Framed & { size: Size, gap: number, order: readonly number[], groups: readonly number[] }} Picture
 *   `gap` is the piece that is no tile, or -1. `order` has the piece for each cell of the finished picture.
 *   `groups` has each piece's group of alike tiles, or 0.
 *
 * @typedef {"frame" | "gap" | "goal" | "finished" | "alike"} Stage
 * @typedef {object} Draft
 * @property {Stage | null} stage Null while a game is shown in its place.
 * @property {Picture} picture
 * @property {Framed | null} finished A photo of the finished picture, while it is being framed.
 * @property {number} picked The cell that waits for another to swap with, or -1.
 * @property {number} group The group that a tap adds to.
 * @property {boolean} isMatched Whether the order came from the finished picture.
 */

export const MOST_IN_LINE = 12;

/** @type {(framed: Framed, size: Size) => Picture} */
function cut(framed, size) {
  const order = [...Array(size.rows * size.cols).keys()];
  return { ...framed, size, gap: -1, order, groups: order.map(() => 0) };
}

/** @type {(photo: string, size: Size) => Draft} */
export const start = (photo, size) => ({ stage: "frame", picture: cut({ photo, corners: WHOLE }, size), finished: null, picked: -1, group: 1, isMatched: false });

/** @type {(draft: Draft, change: Partial<Picture>) => Draft} */
const changed = (draft, change) => ({ ...draft, picture: { ...draft.picture, ...change } });

/** @type {(draft: Draft, stage: Stage | null) => Draft} */
export const goTo = (draft, stage) => ({ ...draft, stage, picked: -1, finished: null });

/**
 * Leaves the set-up. A photo with no work on it gives way to the picture that is being played, so that this can still be changed.
 * @type {(draft: Draft, played: Picture | undefined) => Draft}
 */
export function cancel(draft, played) {
  const closed = goTo(draft, null);
  return played && draft.picture.gap < 0 ? newGroup({ ...closed, picture: played }) : closed;
}

/** @type {(draft: Draft) => Draft} */
export const reopen = (draft) => goTo(draft, draft.picture.gap >= 0 && isConvex(draft.picture.corners) ? "goal" : "frame");

/** @type {(draft: Draft, size: Size) => Draft} */
export const resize = (draft, size) => ({ ...draft, picture: cut(draft.picture, size), group: 1, isMatched: false });

/** @type {(draft: Draft, photo: string) => Draft} */
export const frameFinished = (draft, photo) => ({ ...goTo(draft, "finished"), finished: { photo, corners: WHOLE } });

/**
 * The photo whose frame is being fitted.
 * @type {(draft: Draft) => Framed}
 */
export const framedIn = (draft) => draft.finished ?? draft.picture;

/**
 * Moves a corner. The frame may fold, as it must on the way to a puzzle that is far from the middle of the photo.
 * @type {(draft: Draft, corner: number, point: import("./frame.js").Point) => Draft}
 */
export function moveCorner(draft, corner, [x, y]) {
  const within = (/** @type {number} */ share) => Math.min(Math.max(share, 0), 1);
  const corners = [...framedIn(draft).corners];
  corners[corner] = [within(x), within(y)];
  return draft.finished ? { ...draft, finished: { ...draft.finished, corners } } : changed(draft, { corners });
}

/**
 * The match cannot tell twins apart, and a wrong choice among them would make the solution far longer. So they start as alike.
 * @type {(draft: Draft, order: number[], groups: number[]) => Draft}
 */
export const takeMatch = (draft, order, groups) => ({ ...newGroup(changed(goTo(draft, "goal"), { order, groups })), isMatched: true });

/**
 * Has two pieces change places in the finished picture.
 * @type {(draft: Draft, one: number, other: number) => Draft}
 */
export const swap = (draft, one, other) => changed(draft, { order: draft.picture.order.map((piece) => (piece === one ? other : piece === other ? one : piece)) });

/**
 * The pieces as this stage lays them out.
 * @param {Draft} draft
 */
export const laidOut = ({ stage, picture }) => (stage === "gap" ? [...picture.order.keys()] : picture.order);

/** @type {(draft: Draft, cell: number) => Draft} */
export function tap(draft, cell) {
  const { gap, order, groups } = draft.picture;
  const piece = laidOut(draft)[cell];
  const grouped = (/** @type {number} */ group) => groups.map((old, other) => (other === piece ? group : old));
  if (draft.stage === "gap") return changed(draft, { gap: piece, groups: grouped(0) });
  if (draft.stage === "alike") return piece === gap ? draft : changed(draft, { groups: grouped(groups[piece] ? 0 : draft.group) });
  return draft.picked < 0 ? { ...draft, picked: cell } : { ...swap(draft, order[draft.picked], piece), picked: -1 };
}

/** @type {(draft: Draft) => Draft} */
export const newGroup = (draft) => ({ ...draft, group: Math.max(...draft.picture.groups) + 1 });

/**
 * The puzzle. Its tiles are numbered by their places in the finished picture, and alike ones share the lowest number.
 * @type {(picture: Picture, metric: import("../board.js").Metric) => import("../plan.js").Game}
 */
export function gameOf(picture, metric) {
  const { size, gap, order, groups } = picture;
  const tiles = order.filter((piece) => piece !== gap);
  const numberOf = (/** @type {number} */ piece) => 1 + tiles.findIndex((other) => other === piece || (groups[piece] && groups[other] === groups[piece]));
  const cells = order.map(numberOf);
  // A 3x3 with a named goal needs no engine.
  const named = Object.keys(GOALS).find((goal) => String(cellsOfGoal(goal, size)) === String(cells));
  return { size, goal: named ?? cells, metric, start: [...order.keys()].map(numberOf), pushes: [], picture };
}

/**
 * The names of the photos that a state needs.
 * @type {(state: { game: import("../plan.js").Game | null, draft: Draft | null }) => string[]}
 */
export const photosIn = ({ game, draft }) => [...new Set([game?.picture, draft?.picture, draft?.finished].flatMap((framed) => framed?.photo ?? []))];

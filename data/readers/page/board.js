// Square boards, as their tiles in reading order with 0 for the gap. A move is the way the gap goes.

/** @typedef {readonly number[]} Board */

export const SIDES = [3, 4, 5, 6];
/** @type {Record<string, string>} */
export const GOALS = { "blank-last": "gap last", "blank-first": "gap first", snail: "spiral" };
/** @type {Record<string, string>} */
export const OPPOSITE = { u: "d", d: "u", l: "r", r: "l" };

/** @param {Board} board */
export const sideOf = (board) => Math.sqrt(board.length);

/**
 * The cell beside another, or -1 beyond the edge.
 * @param {number} cell
 * @param {string} move
 * @param {number} side
 */
function beside(cell, move, side) {
  const row = Math.floor(cell / side) + Number(move === "d") - Number(move === "u");
  const col = (cell % side) + Number(move === "r") - Number(move === "l");
  return row >= 0 && row < side && col >= 0 && col < side ? row * side + col : -1;
}

/** @type {(board: Board, move: string) => number | undefined} */
export const pushedTile = (board, move) => board[beside(board.indexOf(0), move, sideOf(board))];

/**
 * The board after a move; an illegal one changes nothing.
 * @type {(board: Board, move: string) => Board}
 */
export function step(board, move) {
  const pushed = pushedTile(board, move) ?? 0;
  return board.map((tile) => (tile === 0 ? pushed : tile === pushed ? 0 : tile));
}

/** @type {(name: string, side: number) => Board} */
export function goalBoard(name, side) {
  const cells = side * side;
  if (name !== "snail") return Array.from({ length: cells }, (_, cell) => (cell + Number(name === "blank-last")) % cells);
  const board = Array(cells).fill(0);
  for (let [tile, cell, turn] = [1, 0, 0]; tile < cells; tile++) {
    board[cell] = tile;
    if (board[beside(cell, "rdlu"[turn % 4], side)] !== 0) turn++;
    cell = beside(cell, "rdlu"[turn % 4], side);
  }
  return board;
}

/**
 * No move changes this, and it is all that parts the solvable boards from the rest.
 * @param {Board} board
 */
function parity(board) {
  const [gap, side] = [board.indexOf(0), sideOf(board)];
  const inversions = board.flatMap((tile, cell) => board.slice(cell).filter((later) => later < tile)).length;
  return (inversions + Math.floor(gap / side) + (gap % side)) % 2;
}

/** @type {(board: Board, goal: string) => boolean} */
export const canReach = (board, goal) => parity(board) === parity(goalBoard(goal, sideOf(board)));

// Boards, goals and moves. A move is the way the gap goes, and moves are a string of u, d, l and r.

/**
 * @typedef {{ rows: number, cols: number }} Size
 * @typedef {readonly number[]} Board The numbers in reading order, with 0 for the gap. They may repeat.
 * @typedef {readonly (number | null)[]} Cells A goal's numbers, with null for any tile.
 * @typedef {string | Cells} Goal One of GOALS, or its cells.
 * @typedef {"single" | "multi"} Metric
 */

export const MOST_CELLS = 256;
/** @type {Record<string, string>} */
export const GOALS = { "blank-last": "gap last", "blank-first": "gap first", snail: "spiral", "first-row": "first row" };
/** @type {Record<string, string>} */
const OPPOSITE = { u: "d", d: "u", l: "r", r: "l" };

/** @param {Size} size */
export const isSupported = ({ rows, cols }) => Number.isInteger(rows) && Number.isInteger(cols) && Math.min(rows, cols) >= 2 && rows * cols <= MOST_CELLS;

/**
 * The cell beside another, or -1 beyond the edge.
 * @type {(cell: number, move: string, size: Size) => number}
 */
function beside(cell, move, { rows, cols }) {
  const row = Math.floor(cell / cols) + Number(move === "d") - Number(move === "u");
  const col = (cell % cols) + Number(move === "r") - Number(move === "l");
  return row >= 0 && row < rows && col >= 0 && col < cols ? row * cols + col : -1;
}

/**
 * The board after the moves, or null where one leaves it.
 * @type {(board: Board, moves: string, size: Size) => Board | null}
 */
export function play(board, moves, size) {
  const played = [...board];
  let gap = board.indexOf(0);
  for (const move of moves) {
    const next = beside(gap, move, size);
    if (next < 0) return null;
    played[gap] = played[next];
    played[next] = 0;
    gap = next;
  }
  return played;
}

/**
 * The moves that push the tile in a cell and all between it and the gap. None where it is not in line.
 * @type {(board: Board, cell: number, size: Size) => string}
 */
export function movesTo(board, cell, { cols }) {
  const gap = board.indexOf(0);
  const down = Math.floor(cell / cols) - Math.floor(gap / cols);
  const right = (cell % cols) - (gap % cols);
  if (down && right) return "";
  return (down ? (down > 0 ? "d" : "u") : right > 0 ? "r" : "l").repeat(Math.abs(down + right));
}

/** @param {string} moves */
export const reversed = (moves) => [...moves].reverse().map((move) => OPPOSITE[move]).join("");

/**
 * The moves, grouped as they are counted.
 * @type {(moves: string, metric: Metric) => string[]}
 */
export const stepsOf = (moves, metric) => moves.match(metric === "multi" ? /u+|d+|l+|r+/g : /./g) ?? [];

/** @type {(goal: Goal, size: Size) => Cells} */
export function cellsOfGoal(goal, size) {
  if (typeof goal !== "string") return goal;
  const count = size.rows * size.cols;
  const cells = Array(count).fill(0);
  if (goal === "first-row") return cells.map((_, cell) => (cell < size.cols ? cell + 1 : null));
  if (goal !== "snail") return cells.map((_, cell) => (cell + Number(goal === "blank-last")) % count);
  let cell = 0;
  let turn = 0;
  for (let tile = 1; tile < count; tile++) {
    cells[cell] = tile;
    if (cells[beside(cell, "rdlu"[turn % 4], size)] !== 0) turn++;
    cell = beside(cell, "rdlu"[turn % 4], size);
  }
  return cells;
}

/** @type {(board: Board, cells: Cells) => boolean} */
export const meets = (board, cells) => cells.every((wanted, cell) => wanted === null || wanted === board[cell]);

/**
 * Whether it has each number below its count once.
 * @param {Cells} cells
 */
export const isOrdinary = (cells) => cells.every((_, tile) => cells.includes(tile));

/**
 * No move changes this, and it is all that parts an ordinary goal's solvable boards from the rest.
 * @type {(board: Cells, size: Size) => number}
 */
function parity(board, { cols }) {
  const gap = board.indexOf(0);
  const inversions = board.flatMap((tile, cell) => board.slice(cell).filter((later) => Number(later) < Number(tile))).length;
  return (inversions + Math.floor(gap / cols) + (gap % cols)) % 2;
}

/**
 * One of the page's whole goals that the board can reach.
 * @type {(board: Board, size: Size) => string | undefined}
 */
export function reachableGoal(board, size) {
  const canReach = (/** @type {Cells} */ cells) => isOrdinary(cells) && parity(board, size) === parity(cells, size);
  return isOrdinary(board) ? Object.keys(GOALS).find((goal) => canReach(cellsOfGoal(goal, size))) : undefined;
}

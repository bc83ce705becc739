// Reads a board as a person types it. 3x3 must work with no engine, so this stands in for `query`'s reader.

import { MOST_CELLS, isOrdinary, isSupported } from "./board.js";

/**
 * @typedef {import("./board.js").Size} Size
 * @typedef {import("./board.js").Cells} Cells
 */

const GAP = /^(0+|x|_+|none|null|nan)$/i;
/** Each of these, like an empty field, is the gap only where nothing else is. */
const MARK = /^[.*-]$/;

/** A flat list that could have several shapes. */
export class ShapeError extends RangeError {
  /** @param {Size[]} sizes */
  constructor(sizes) {
    super("Which shape is it? Rows come first.");
    this.sizes = sizes;
  }
}

/**
 * The words that stand for cells, row by row, with packed digits taken apart.
 * @type {(text: string, takesAny?: boolean) => string[][]}
 */
function rowsOf(text, takesAny = false) {
  const plain = text
    .normalize("NFKC")
    .replaceAll("?", takesAny ? "?" : " ")
    .replace(/(?<![\dx_?])-1(?!\d)/gi, "0")
    .replace(/(?<=\d)\.0+(?!\d)/g, "")
    .replace(/(?<=^|[,;\t]) *(?=[,;\t])|(?<=[,;\t]) *$/gm, " . ");
  const lines = plain.split(/[\n/;\])}]/).map((line) => line.match(/[\p{L}\p{N}_?]+|[.*-]/gu) ?? []);
  const isRun = (/** @type {string} */ word) => /^[\dx_?]{2,}$/i.test(word) && /[\d?]/.test(word);
  const isPacked = lines.flat().some((word) => isRun(word) && word.length > 2) && !lines.flat().some((word) => /^\d$/.test(word));
  const rows = lines.map((words) => words.flatMap((word) => (isPacked && isRun(word) ? [...word] : [word])));
  const keepsMark = !rows.flat().some((cell) => GAP.test(cell)) && rows.flat().filter((cell) => MARK.test(cell)).length === 1;
  const kept = rows.map((row) => row.filter((cell) => keepsMark || !MARK.test(cell))).filter((row) => row.length);
  // Marks between single tiles only separate them.
  return kept.every((row) => row.length === 1) ? [kept.flat()] : kept;
}

/**
 * Whether Enter means that the board is finished. Rows never show that, since another may always follow.
 * So it takes an empty line, or a whole board on one line.
 * @param {string} text
 */
export function isFinished(text) {
  if (text.includes("\n")) return /\S[^]*\n[^\S\n]*$/.test(text);
  const rows = rowsOf(text);
  const tiles = rows.flat().map((cell) => Number(cell) || 0);
  if (rows.length > 1) return !/[/;,]\s*$/.test(text);
  return tiles.length >= 9 && Number.isInteger(Math.sqrt(tiles.length)) && isOrdinary(tiles);
}

/** @param {(string | number)[]} items */
const listed = (items) => new Intl.ListFormat("en").format(items.map((item) => String(item || "the gap")));

/** @type {(rows: string[][], chosen: Size | undefined) => Size} */
function sizeOf(rows, chosen) {
  const count = rows.flat().length;
  const lacksGap = !rows.flat().some((cell) => !Number(cell));
  const side = Math.sqrt(count);
  if (count > MOST_CELLS) throw new RangeError(`That fills ${count} places, and a board has at most ${MOST_CELLS}.`);
  if (rows.length > 1 && rows.every((row) => row.length === rows[0].length)) return { rows: rows.length, cols: rows[0].length };
  if (rows.length === 1 && chosen && chosen.rows * chosen.cols === count) return chosen;
  if (rows.length === 1 && isSupported({ rows: side, cols: side })) return { rows: side, cols: side };
  if (lacksGap && count > 0) throw new RangeError("The gap is missing. Type 0 or x in its place.");
  if (rows.length > 1) throw new RangeError(`The rows differ in length: ${rows.slice(0, 8).map((row) => row.length).join(", ")}.`);
  const sizes = Array.from({ length: count }, (_, rows) => ({ rows, cols: count / rows })).filter(isSupported);
  throw sizes.length ? new ShapeError(sizes) : new RangeError(`That fills ${count} places, which make no rectangle.`);
}

/**
 * The size and the cells of a board or, with `takesAny`, a goal. It throws a RangeError that names the mistake.
 * @param {string} text
 * @param {{ size?: Size, takesAny?: boolean }} [options] The size is for a flat list.
 * @returns {{ size: Size, cells: Cells }}
 */
export function readCells(text, { size, takesAny } = {}) {
  const rows = rowsOf(text, takesAny);
  const stray = rows.flat().find((cell) => !GAP.test(cell) && !MARK.test(cell) && !/^(\d+|\?)$/.test(cell));
  if (stray) throw new RangeError(`“${stray.slice(0, 20)}” is not a tile. Type numbers, with 0 or x for the gap.`);
  const cells = rows.flat().map((cell) => (cell === "?" ? null : Number(cell) || 0));
  const hasGap = cells.includes(0) || cells.includes(null);
  return { size: sizeOf(rows, size), cells: hasGap ? cells : cells.map((tile) => (tile === cells.length ? 0 : tile)) };
}

/**
 * What keeps a board's tiles from being its goal's, as a sentence; or nothing.
 * @type {(board: Cells, goal: Cells) => string}
 */
export function misfit(board, goal) {
  const named = goal.includes(0) ? goal : [...goal, 0];
  const times = (/** @type {Cells} */ cells, /** @type {number} */ tile) => cells.filter((other) => other === tile).length;
  const numbers = (/** @type {Cells} */ cells) => [...new Set(cells)].filter((tile) => tile !== null);
  const missing = numbers(named).filter((tile) => times(board, tile) < times(named, tile)).sort((a, b) => a - b);
  const faults = numbers(board).flatMap((tile) => {
    const found = times(board, tile);
    if (tile > (isOrdinary(goal) ? goal.length - 1 : 254)) return `${tile} is too high`;
    if (!named.includes(tile)) return goal.includes(null) ? [] : `${tile} is not in the goal`;
    return found > times(named, tile) ? `${listed([tile])} is there ${found === 2 ? "twice" : `${found} times`}` : [];
  });
  if (missing.length) faults.push(`${faults.length ? "and " : ""}${listed(missing)} ${missing.length > 1 ? "are" : "is"} missing`);
  const sentence = faults.join(", ");
  return sentence && `${sentence[0].toUpperCase()}${sentence.slice(1)}.`;
}

/**
 * How a goal's tiles differ from those of a board that is sound in itself, as a sentence; or nothing.
 * @type {(board: Cells, goal: Cells) => string}
 */
export function goalMisfit(board, goal) {
  const times = (/** @type {Cells} */ cells, /** @type {number | null} */ tile) => cells.filter((other) => other === tile).length;
  const often = (/** @type {number} */ count) => ["not at all", "once", "twice"][count] ?? `${count} times`;
  const spare = goal.find((tile) => tile !== null && times(goal, tile) > times(board, tile));
  if (spare === undefined || spare === null) return "";
  return `The finished board has ${spare || "the gap"} ${often(times(goal, spare))}, but your board has it ${often(times(board, spare))}.`;
}

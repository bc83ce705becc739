// Reads a board as a person types it. 3x3 must work with no engine, so this stands in for `query`'s reader.

import { SIDES } from "./board.js";

const GAP = /^(0+|x|_+|none|null|nan)$/i;
/** Each of these, like an empty field, is the gap only where nothing else is. */
const MARK = /^[.*-]$/;

/**
 * The words that stand for cells, with packed digits taken apart.
 * @param {string} text
 */
function cellsOf(text) {
  const plain = text
    .normalize("NFKC")
    .replace(/(?<![\dx_])-1(?!\d)/gi, "0")
    .replace(/(?<=\d)\.0+(?!\d)/g, "")
    .replace(/(?<=^|[,;\t]) *(?=[,;\t])|(?<=[,;\t]) *$/gm, " . ");
  const words = plain.match(/[\p{L}\p{N}_]+|[.*-]/gu) ?? [];
  const isRun = (/** @type {string} */ word) => /^[\dx_]{2,}$/i.test(word) && /\d/.test(word);
  const isPacked = words.some((word) => isRun(word) && word.length > 2) && !words.some((word) => /^\d$/.test(word));
  const cells = words.flatMap((word) => (isPacked && isRun(word) ? [...word] : [word]));
  const keepsMark = !cells.some((cell) => GAP.test(cell)) && cells.filter((cell) => MARK.test(cell)).length === 1;
  return cells.filter((cell) => keepsMark || !MARK.test(cell));
}

/**
 * Whether Enter should end a row, because more must follow.
 * @param {string} text
 */
export function needsMoreRows(text) {
  const widths = text.split("\n").map((row) => cellsOf(row).length).filter(Boolean);
  const side = Math.max(...widths, SIDES[0]);
  return side <= Math.max(...SIDES) && widths.length < side;
}

/** @param {(string | number)[]} items */
const listed = (items) => new Intl.ListFormat("en").format(items.map((item) => String(item || "the gap")));

/**
 * The tiles. It throws a RangeError that names the mistake.
 * @param {string} text
 */
export function readBoard(text) {
  const cells = cellsOf(text);
  const stray = cells.find((cell) => !GAP.test(cell) && !MARK.test(cell) && !/^\d+$/.test(cell));
  if (stray) throw new RangeError(`“${stray.slice(0, 20)}” is not a tile. Type numbers, with 0 or x for the gap.`);
  const tiles = cells.map((cell) => Number(cell) || 0);
  if (!SIDES.includes(Math.sqrt(tiles.length))) {
    throw new RangeError(
      SIDES.includes(Math.sqrt(tiles.length + 1)) && !tiles.includes(0)
        ? "The gap is missing. Type 0 or x in its place."
        : `That fills ${tiles.length} places. With its gap, a board has 9, 16, 25 or 36.`,
    );
  }
  const board = tiles.includes(0) ? tiles : tiles.map((tile) => (tile === tiles.length ? 0 : tile));
  const times = (/** @type {number} */ tile) => board.filter((other) => other === tile).length;
  const missing = [...board.keys()].filter((tile) => times(tile) === 0);
  if (missing.length === 0) return board;
  const faults = [...new Set(board)].flatMap((tile) => {
    if (tile >= board.length) return `${tile} is too high`;
    return times(tile) > 1 ? `${listed([tile])} is there ${times(tile) === 2 ? "twice" : `${times(tile)} times`}` : [];
  });
  const sentence = `${faults.join(", ")}, and ${listed(missing)} ${missing.length > 1 ? "are" : "is"} missing.`;
  throw new RangeError(sentence[0].toUpperCase() + sentence.slice(1));
}

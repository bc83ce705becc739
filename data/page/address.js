// A game as the page's address.

import { GOALS, cellsOfGoal, isSupported, play, stepsOf } from "./board.js";
import { misfit, readCells } from "./typed.js";

/**
 * @typedef {import("./plan.js").Game} Game
 * @typedef {import("./plan.js").Rules} Rules
 * @typedef {import("./board.js").Size} Size
 */

/** The keys that state the puzzle. */
const KEYS = ["size", "goal", "metric", "board"];

/** @param {Size} size */
export const sizeName = ({ rows, cols }) => (rows === cols ? String(rows) : `${rows}x${cols}`);

/** @type {(name: string) => Size} */
export function sizeNamed(name) {
  const [rows, cols = rows] = name.split("x").map(Number);
  if (!/^\d+(x\d+)?$/.test(name) || !isSupported({ rows, cols })) throw new RangeError("Its size is not one that a puzzle can have.");
  return { rows, cols };
}

/**
 * The puzzle as it starts. The board comes last, so that a link which is cut short does not pass for another.
 * @param {Game} game
 */
export function toAddress({ size, goal, metric, start }) {
  const cells = typeof goal === "string" ? goal : goal.map((tile) => tile ?? "?").join("-");
  const address = new URLSearchParams({ size: sizeName(size), goal: cells });
  if (metric === "multi") address.set("metric", metric);
  address.set("board", start.join("-"));
  return address;
}

/** @type {(text: string, size: Size) => import("./board.js").Goal} */
function goalNamed(text, size) {
  if (Object.hasOwn(GOALS, text)) return text;
  const words = text.split("-");
  const cells = words.map((word) => (word === "?" ? null : Number(word)));
  const gaps = cells.filter((cell) => cell === 0).length;
  const isWhole = words.every((word) => /^(\d+|\?)$/.test(word)) && cells.length === size.rows * size.cols;
  if (!isWhole || gaps > 1 || (!gaps && !cells.includes(null))) throw new RangeError("Its goal cannot be read.");
  return cells;
}

/**
 * The game in an address, or only its rules where it has no board. It throws a RangeError that names any damage.
 * @type {(address: URLSearchParams) => Game | Rules}
 */
export function readAddress(address) {
  // Other keys are let through, since sites add their own to links.
  const isCut = (/** @type {string} */ key) => !address.get(key) && KEYS.some((whole) => whole.startsWith(key));
  if ([...address.keys()].some(isCut)) throw new RangeError("It is cut short.");
  const metric = address.get("metric") ?? "single";
  if (metric !== "single" && metric !== "multi") throw new RangeError("Its way of counting moves cannot be read.");
  const stated = address.has("size") ? sizeNamed(address.get("size") ?? "") : undefined;
  const board = address.has("board") ? readCells(address.get("board") ?? "", { size: stated }) : undefined;
  const size = stated ?? board?.size ?? { rows: 3, cols: 3 };
  const goal = goalNamed(address.get("goal") ?? "blank-last", size);
  if (!board) return { size, goal, metric };

  if (sizeName(board.size) !== sizeName(size)) throw new RangeError("Its board does not have its size.");
  const fault = misfit(board.cells, cellsOfGoal(goal, size));
  if (fault) throw new RangeError(fault);
  const start = board.cells.map(Number);
  const moves = address.get("moves") ?? "";
  if (!/^[udlr]*$/.test(moves) || !play(start, moves, size)) throw new RangeError("Its moves cannot be made.");
  return { size, goal, metric, start, pushes: stepsOf(moves, metric) };
}

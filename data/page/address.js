// A game as the page's address.

import { GOALS, cellsOfGoal, isSupported, play, stepsOf } from "./board.js";
import { misfit, readCells } from "./typed.js";

/**
 * @typedef {import("./state.js").Game} Game
 * @typedef {import("./state.js").Rules} Rules
 * @typedef {import("./board.js").Size} Size
 */

/** @param {Size} size */
export const sizeName = ({ rows, cols }) => (rows === cols ? String(rows) : `${rows}x${cols}`);

/** @type {(name: string) => Size | undefined} */
export function sizeNamed(name) {
  const [rows, cols = rows] = name.split("x").map(Number);
  return isSupported({ rows, cols }) ? { rows, cols } : undefined;
}

/** @param {Game} game */
export function toAddress({ size, goal, metric, start, pushes }) {
  const cells = typeof goal === "string" ? goal : goal.map((tile) => tile ?? "?").join("-");
  const address = new URLSearchParams({ size: sizeName(size), goal: cells, board: start.join("-") });
  if (metric === "multi") address.set("metric", metric);
  if (pushes.length) address.set("moves", pushes.join(""));
  return address;
}

/**
 * What cannot be read is as good as absent.
 * @type {(address: URLSearchParams, size?: Size) => Rules}
 */
export function rulesIn(address, size = sizeNamed(address.get("size") ?? "") ?? { rows: 3, cols: 3 }) {
  const name = address.get("goal") ?? "";
  const cells = name.split("-").map((cell) => (cell === "?" ? null : Number(cell)));
  const isCells = /^[\d?-]+$/.test(name) && cells.length === size.rows * size.cols && !cells.some(Number.isNaN);
  const goal = isCells ? cells : Object.hasOwn(GOALS, name) ? name : "blank-last";
  return { size, goal, metric: address.get("metric") === "multi" ? "multi" : "single" };
}

/**
 * The game in an address, or null where there is none. It throws a RangeError for a bad board.
 * @type {(address: URLSearchParams) => Game | null}
 */
export function gameIn(address) {
  const text = address.get("board");
  if (text === null) return null;
  const { size, cells } = readCells(text, { size: sizeNamed(address.get("size") ?? "") });
  const rules = rulesIn(address, size);
  const fault = misfit(cells, cellsOfGoal(rules.goal, size));
  if (fault) throw new RangeError(fault);
  const start = cells.map(Number);
  /** @type {readonly number[]} */
  let board = start;
  let legal = "";
  for (const move of address.get("moves")?.match(/[udlr]/g) ?? []) {
    const next = play(board, move, size);
    if (next) legal += move;
    board = next ?? board;
  }
  return { ...rules, start, pushes: stepsOf(legal, rules.metric) };
}

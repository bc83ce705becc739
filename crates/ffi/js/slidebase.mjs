/**
 * Solves, hints and grades sliding-tile puzzles of up to 256 cells, in Node and browsers.
 *
 * A move is the way the blank goes: u, d, l or r. An unsolvable board gives null. A bad value throws
 * RangeError, and a misspelt option TypeError. Calls are synchronous, so a page should make long ones in a
 * worker.
 */

/**
 * Text in any spelling that `query` takes, the tiles in reading order with 0 for the blank, or their rows.
 * @typedef {string | ArrayLike<number> | ArrayLike<ArrayLike<number>>} Board
 *
 * A board that may repeat a number, and have "?" or null for any tile.
 * @typedef {string | ArrayLike<number | string | null> | ArrayLike<ArrayLike<number | string | null>>} Goal
 *
 * @typedef {object} Options
 * @property {Goal} [goal] "blank-last" (the default), "blank-first", "snail" or a board.
 * @property {string | number} [size] As in "3x4", where the board is not square and does not show its rows.
 * @property {"single" | "multi" | "mtm"} [metric] "multi" counts a push of several tiles as one move.
 * @property {string} [order] Of the shortest solutions, give the first in this order; "udlr" by default.
 * @property {number} [timeout] Throw TimeoutError after searching for so many seconds.
 * @property {Counters} [counters] An object to fill with what the question cost.
 *
 * @typedef {object} Counters
 * @property {number | null} [estimate] The first lower bound.
 * @property {number} [nodes] The nodes that the search generated.
 * @property {number} [seconds]
 *
 * @typedef {object} Grade Each number is null where it does not apply or is not known.
 * @property {"optimal" | "longer" | "solved" | "illegal" | "unfinished" | "unreadable" | "wrong"} verdict
 * @property {number | null} distance The length of a shortest solution.
 * @property {number | null} extra The moves beyond that.
 * @property {number | null} firstMistake The first move, from 1, that wasted distance or was illegal.
 * @property {number | null} remaining The distance left after the legal moves.
 */

/** A search passed its timeout. */
export class TimeoutError extends Error {
  name = "TimeoutError";
  /** No solution is shorter than this. */
  lowerBound = 0;
  /** @type {number | null} The length of `best`. */
  upperBound = null;
  /** @type {string | null} The best solution that was found. */
  best = null;
}

/** A table that is needed is missing or damaged. */
export class TableError extends Error {
  name = "TableError";
}

// ---- The C interface

/** The build puts the module here, so that nothing has to be fetched, awaited or told to a bundler. */
const WASM_IN_BASE64 = "";
const UNSOLVABLE = 1;
const BAD_INPUT = -1;
const NO_ROOM = -3;
/** @type {Record<number, new (message: string) => Error>} */
const ERRORS = { [BAD_INPUT]: RangeError, [-2]: TableError, [-4]: TimeoutError };
/** The layouts of `sb_puzzle` and `sb_search`. */
const PUZZLE_BYTES = 520;
const BOARD_OFFSET = 8;
const SEARCH_BYTES = 32;

/** @type {WebAssembly.Module | undefined} */
let compiled;
/** @type {any} The functions and the memory, once they have been needed. */
let c;
let solver = 0;
/** The place for the last search's figures. */
let search = 0;

function start() {
  if (!compiled) {
    const text = atob(WASM_IN_BASE64);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
    compiled = new WebAssembly.Module(bytes);
  }
  c = new WebAssembly.Instance(compiled, { host: { seconds: () => performance.now() / 1000 } }).exports;
  solver = c.sb_new(0);
}

/** @param {number} pointer */
function textAt(pointer) {
  const bytes = new Uint8Array(c.memory.buffer, pointer >>> 0);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

/** @param {number} pointer */
const numberAt = (pointer) => new DataView(c.memory.buffer).getInt32(pointer, true);

/** @param {number} pointer */
const knownAt = (pointer) => (numberAt(pointer) < 0 ? null : numberAt(pointer));

/** @param {number} puzzle */
const tilesAt = (puzzle) => [...new Uint8Array(c.memory.buffer, puzzle + BOARD_OFFSET, numberAt(puzzle) * numberAt(puzzle + 4))];

/**
 * Calls a function of the C interface with the solver. False is SB_UNSOLVABLE.
 * @param {string} blamed The argument to name, should the library refuse the input.
 * @param {string} name
 * @param {(number | bigint)[]} rest
 */
function call(blamed, name, ...rest) {
  let status;
  try {
    status = c[name](solver, ...rest);
  } catch (error) {
    // A trap leaves the memory in no known state.
    if (error instanceof WebAssembly.RuntimeError) c = undefined;
    throw error;
  }
  if (status >= 0) return status !== UNSOLVABLE;
  const cause = textAt(c.sb_message(solver));
  const message = status === BAD_INPUT && !cause.startsWith("goal:") ? `${blamed}: ${cause}` : cause;
  const error = Object.assign(new (ERRORS[status] ?? Error)(message), { status });
  if (error instanceof TimeoutError) {
    c.sb_last_search(solver, search);
    error.lowerBound = numberAt(search);
    error.upperBound = knownAt(search + 4);
    error.best = error.upperBound === null ? null : textAt(c.sb_best(solver));
  }
  throw error;
}

/**
 * Puts a question, and fills the counters however it ends.
 * @param {Options} options
 * @param {Parameters<typeof call>} question
 */
function ask({ counters }, ...question) {
  try {
    return call(...question);
  } finally {
    if (counters && c) {
      c.sb_last_search(solver, search);
      const memory = new DataView(c.memory.buffer);
      counters.estimate = knownAt(search + 8);
      counters.nodes = Number(memory.getBigUint64(search + 16, true));
      counters.seconds = memory.getFloat64(search + 24, true);
    }
  }
}

/**
 * Lays values out in the module's memory: text and bytes as they are, a number as so much room, nothing as NULL.
 * @param {(string | Uint8Array | number | undefined)[]} given
 */
function place(...given) {
  if (!c) start();
  const values = given.map((value) => (typeof value === "string" ? new TextEncoder().encode(`${value.replaceAll("\0", "\ufffd")}\0`) : value));
  const words = values.map((value = 0) => Math.floor((typeof value === "number" ? value : value.length) / 8) + 1);
  let next = c.sb_scratch(words.reduce((sum, count) => sum + count)) >>> 0;
  if (!next) throw new RangeError("out of memory");
  return values.map((value, index) => {
    const pointer = next;
    next += 8 * words[index];
    if (typeof value === "object") new Uint8Array(c.memory.buffer).set(value, pointer);
    return value === undefined ? 0 : pointer;
  });
}

// ---- Arguments

/** @type {(value: any) => value is ArrayLike<any>} */
const isList = (value) => typeof value === "object" && Number.isInteger(value?.length);

/** @type {(value: unknown) => string} */
const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value, (_, item) => (isList(item) ? Array.from(item) : item)));

/** @type {(least: number, most: number) => (value: any) => boolean} */
const isWhole = (least, most) => (value) => Number.isInteger(value) && value >= least && value <= most;

/** @param {unknown} value */
const isText = (value) => typeof value === "string";

/**
 * Every function takes every option, so that one object can serve them all. Null is as good as none.
 * @type {Record<string, [string, (value: any) => boolean]>}
 */
const OPTIONS = {
  goal: ["a name or a board", (value) => isText(value) || isList(value)],
  size: ['a side, or as in "3x4"', (value) => isText(value) || isWhole(2, 16)(value) || isList(value)],
  metric: ["single or multi", isText],
  order: ["four letters", isText],
  timeout: ["a number of seconds above 0", (value) => typeof value === "number" && value > 0],
  counters: ["an object", (value) => typeof value === "object"],
  fast: ["true or false", (value) => [true, false, 0, 1].includes(value)],
  effort: ["1 to 4", isWhole(1, 4)],
  notation: ["blank, tile or numbers", (value) => ["blank", "tile", "numbers"].includes(value)],
  depth: ["a number of moves", isWhole(0, 2 ** 31 - 1)],
  seed: ["a whole number below 2 ** 64", (value) => (typeof value === "bigint" || Number.isInteger(value)) && value >= 0 && value < 2 ** 64],
};

/** @param {any} options */
function checkOptions(options) {
  // As a callback of `map`, a function is given an index here.
  if (isWhole(0, Infinity)(options)) return;
  if (typeof options !== "object" || !options || isList(options)) throw new TypeError("options: expected an object");
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(OPTIONS, name)) throw new TypeError(`options: there is no option "${name}"`);
    const [expected, isGood] = OPTIONS[name];
    if (value !== undefined && value !== null && !isGood(value)) throw new RangeError(`${name}: expected ${expected}`);
  }
}

/**
 * The cells of a board that is a list, and none of one that is text.
 * @param {string} name
 * @param {unknown} board
 * @returns {unknown[]}
 */
function cellsOf(name, board) {
  if (isText(board)) return [];
  if (!isList(board) || board.length > 256) throw new RangeError(`${name}: expected text, or a list of at most 256 tiles`);
  const items = Array.from(board);
  const isEven = items.every((item) => (isList(items[0]) ? isList(item) && item.length === items[0].length : !isList(item)));
  if (!isEven) throw new RangeError(`${name}: its rows differ in length`);
  const cells = items.flatMap((item) => (isList(item) ? Array.from(item) : [item]));
  // Null and -1 are spellings of the blank.
  const stray = cells.findIndex((cell) => !isText(cell) && cell !== null && !isWhole(-1, 65534)(cell));
  if (stray >= 0) throw new RangeError(`${name}: ${String(cells[stray])} is not a tile`);
  return cells;
}

/**
 * Applies the options, and gives the pointers to the goal, the size, a puzzle and `more`.
 * @param {Options} options
 * @param {Parameters<typeof place>} more
 */
function prepare(options, ...more) {
  checkOptions(options);
  const goal = options.goal ?? "blank-last";
  cellsOf("goal", goal);
  const size = options.size === undefined || options.size === null ? undefined : asText(options.size);
  const [order, metric, figures, ...pointers] = place(options.order ?? "udlr", options.metric ?? "single", SEARCH_BYTES, asText(goal), size, PUZZLE_BYTES, ...more);
  search = figures;
  call("order", "sb_set_order", order);
  call("metric", "sb_set_metric", metric);
  call("timeout", "sb_set_timeout", options.timeout ?? 0);
  return pointers;
}

/**
 * Reads the puzzle, and gives the pointers to it and to `more`.
 * @param {Board} board
 * @param {Options} options
 * @param {Parameters<typeof place>} more
 */
function read(board, options, ...more) {
  const cells = cellsOf("board", board);
  const [goal, size, puzzle, text, ...pointers] = prepare(options, asText(board), ...more);
  call(size ? "board or size" : "board", "sb_read", text, goal, size, puzzle);
  // In text, a spare number may be an index, and a long one packed tiles. In a list, each is a tile.
  if (cells.length > 0 && !cells.some(isText) && cells.length !== tilesAt(puzzle).length) {
    throw new RangeError(`board: ${cells.length} tiles make no board`);
  }
  return [puzzle, ...pointers];
}

// ---- Questions

/**
 * A shortest solution's letters. With `fast`, or an `effort` from 1 to 4, a short one at once, on any size.
 * @param {Board} board
 * @param {Options & { fast?: boolean, effort?: number }} [options]
 * @returns {string | null}
 */
export function solve(board, options = {}) {
  for (let room = 1 << 16; ; room *= 8) {
    const [puzzle, moves] = read(board, options, room);
    const effort = options.effort ?? (options.fast ? 2 : undefined);
    try {
      const isSolvable = effort ? ask(options, "board", "sb_solve_fast", puzzle, effort, moves, room, 0) : ask(options, "board", "sb_solve", puzzle, moves, room);
      return isSolvable ? textAt(moves) : null;
    } catch (error) {
      if (/** @type {{ status?: number }} */ (error).status !== NO_ROOM) throw error;
    }
  }
}

/**
 * The length of a shortest solution.
 * @param {Board} board
 * @param {Options} [options]
 * @returns {number | null}
 */
export function distance(board, options = {}) {
  const [puzzle, length] = read(board, options, 4);
  return ask(options, "board", "sb_distance", puzzle, length) ? numberAt(length) : null;
}

/**
 * The moves left, and every move that keeps to a shortest solution. A multi-tile move has a letter for each tile.
 * @param {Board} board
 * @param {Options} [options]
 * @returns {{ distance: number, next: string[] } | null}
 */
export function hint(board, options = {}) {
  const room = 1 << 14;
  const [puzzle, length, next] = read(board, options, 4, room);
  if (!ask(options, "board", "sb_hint", puzzle, length, next, room)) return null;
  return { distance: numberAt(length), next: textAt(next).match(/u+|d+|l+|r+/g) ?? [] };
}

/**
 * Grades a reply as `query check` does. Null claims that the board is unsolvable. `fast` does not search.
 * @param {Board} board
 * @param {string | readonly (string | number | object)[] | object | null} answer Text, moves, or chat messages.
 * @param {Options & { notation?: "blank" | "tile" | "numbers", fast?: boolean }} [options]
 * @returns {Grade}
 */
export function grade(board, answer, options = {}) {
  if (!isText(answer) && typeof answer !== "object" && !Number.isInteger(answer)) throw new RangeError("answer: expected text, a list or null");
  checkOptions(options);
  const [puzzle, text, notation, grading] = read(board, options, asText(answer), options.notation ?? undefined, 32);
  ask(options, "answer", "sb_grade", puzzle, text, notation, Number(Boolean(options.fast)), grading);
  const [distance, extra, firstMistake, remaining] = [16, 20, 24, 28].map((offset) => knownAt(grading + offset));
  return { verdict: /** @type {Grade["verdict"]} */ (textAt(grading)), distance, extra, firstMistake, remaining };
}

/**
 * The board after the moves, in the form that it was given: text, rows or a flat list. An illegal move
 * throws a RangeError that gives its number.
 * @template {Board} Given
 * @param {Given} board
 * @param {string | readonly string[]} moves
 * @param {Options} [options]
 * @returns {Given extends string ? string : Given extends ArrayLike<number> ? number[] : number[][]}
 */
export function play(board, moves, options = {}) {
  if (!isText(moves) && !isList(moves)) throw new RangeError("moves: expected text or a list");
  const [puzzle, text] = read(board, options, asText(moves));
  call("moves", "sb_play", puzzle, text);
  const tiles = tilesAt(puzzle);
  const cols = numberAt(puzzle + 4);
  const rows = Array.from({ length: numberAt(puzzle) }, (_, row) => tiles.slice(row * cols, (row + 1) * cols));
  if (isText(board)) return /** @type {any} */ (rows.map((row) => row.join(" ")).join("/"));
  return /** @type {any} */ (isList(board[0]) ? rows : tiles);
}

/**
 * The letter of each move that keeps the blank on the board.
 * @param {Board} board
 * @param {Options} [options]
 * @returns {string[]}
 */
export function legalMoves(board, options = {}) {
  const [puzzle, moves] = read(board, options, 5);
  call("board", "sb_legal_moves", puzzle, moves, 5);
  return [...textAt(moves)];
}

/**
 * Whether the board can reach the goal. It needs no table.
 * @param {Board} board
 * @param {Options} [options]
 * @returns {boolean}
 */
export function solvable(board, options = {}) {
  return call("board", "sb_solvable", read(board, options)[0]);
}

/**
 * The tiles of the board that `query random` gives for a seed: `depth` moves from the goal, or any
 * solvable one. With no size or goal it is 3x3.
 * @param {Options & { depth?: number, seed?: number | bigint }} [options]
 * @returns {number[]}
 */
export function randomBoard(options = {}) {
  const [goal, size, puzzle] = prepare(options);
  const seed = BigInt(options.seed ?? Math.floor(Math.random() * 2 ** 53));
  ask(options, "goal, size or depth", "sb_random", goal, size, options.depth ?? -1, seed, puzzle);
  return tilesAt(puzzle);
}

/**
 * Copies the bytes of a .sbt file, for the goals that it serves and that have no table yet. The same
 * table is held only once.
 * @param {ArrayBuffer | Uint8Array} file
 * @returns {void}
 */
export function addTable(file) {
  if (typeof file?.byteLength !== "number") throw new TypeError("file: expected an ArrayBuffer or a Uint8Array");
  const bytes = ArrayBuffer.isView(file) ? new Uint8Array(file.buffer, file.byteOffset, file.byteLength) : new Uint8Array(file);
  call("file", "sb_add_table", place(bytes)[0], bytes.length);
}

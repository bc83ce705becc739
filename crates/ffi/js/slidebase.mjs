/**
 * Solves, hints and grades sliding-tile puzzles of up to 256 cells, in Node and browsers.
 *
 * A move is the way the blank goes: u, d, l or r. An unsolvable board gives null, and bad input throws
 * RangeError. Calls are synchronous, so a page should make long ones in a worker.
 */

/**
 * Text in any spelling that `query` takes, the tiles in reading order with 0 for the blank, or their rows.
 * @typedef {string | ArrayLike<number> | ArrayLike<ArrayLike<number>>} Board
 *
 * @typedef {object} Options
 * @property {Board} [goal] "blank-last" (the default), "blank-first", "snail" or a board.
 * @property {string | number} [size] As in "3x4", where the board is not square and does not show its rows.
 * @property {string} [order] Of the shortest solutions, give the first in this order; "udlr" by default.
 * @property {number} [timeout] Throw TimeoutError after searching for so many seconds.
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
}

/** A table that is needed is missing or damaged. */
export class TableError extends Error {
  name = "TableError";
}

const [UNSOLVABLE, NO_ROOM] = [1, -3];
/** @type {Record<number, new (message: string) => Error>} */
const ERRORS = { [-1]: RangeError, [-2]: TableError, [-4]: TimeoutError };
/** The layout of `sb_puzzle`. */
const [PUZZLE_BYTES, BOARD_OFFSET] = [520, 8];

async function compile() {
  const url = new URL("slidebase.wasm", import.meta.url);
  const files = /** @type {any} */ (globalThis).process?.getBuiltinModule?.("node:fs");
  return WebAssembly.compile(url.protocol === "file:" ? files.readFileSync(url) : await (await fetch(url)).arrayBuffer());
}

const module = await compile();
const imports = { host: { seconds: () => performance.now() / 1000 } };
/** @type {any} The C interface, and its memory. */
let c = (await WebAssembly.instantiate(module, imports)).exports;
let solver = c.sb_new(0);

/** @param {number} pointer */
function textAt(pointer) {
  const bytes = new Uint8Array(c.memory.buffer, pointer);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

/** @param {number} pointer */
const numberAt = (pointer) => new DataView(c.memory.buffer).getInt32(pointer, true);

/**
 * Calls a function of the C interface with the solver. False is SB_UNSOLVABLE.
 * @param {string} name
 * @param {(number | bigint)[]} rest
 */
function call(name, ...rest) {
  let status;
  try {
    status = c[name](solver, ...rest);
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) {
      // A trap leaves the memory in no known state.
      c = new WebAssembly.Instance(module, imports).exports;
      solver = c.sb_new(0);
    }
    throw error;
  }
  if (status < 0) throw Object.assign(new (ERRORS[status] ?? Error)(textAt(c.sb_message(solver))), { status });
  return status !== UNSOLVABLE;
}

/**
 * Lays values out in the module's memory: bytes as they are, a number as so much room, nothing as NULL.
 * @param {(Uint8Array | number | undefined)[]} values
 */
function place(...values) {
  const words = values.map((value) => (value === undefined ? 0 : (typeof value === "number" ? value : value.length) >> 3) + 1);
  let next = c.sb_scratch(words.reduce((sum, count) => sum + count)) >>> 0;
  if (!next) throw new RangeError("out of memory");
  return values.map((value, index) => {
    const pointer = next;
    next += 8 * words[index];
    if (typeof value === "object") new Uint8Array(c.memory.buffer).set(value, pointer);
    return value === undefined ? 0 : pointer;
  });
}

/**
 * Text as C takes it. Arrays become JSON, which the library reads as it does any other spelling.
 * @param {unknown} value
 */
function encoded(value) {
  if (value === undefined) return undefined;
  const listed = (/** @type {string} */ _, /** @type {any} */ item) => (typeof item === "object" && item?.length >= 0 ? Array.from(item) : item);
  const text = typeof value === "string" ? value : String(JSON.stringify(value, listed));
  return new TextEncoder().encode(`${text.replaceAll("\0", "\ufffd")}\0`);
}

/**
 * Applies the options, and gives the pointers to the goal, the size, a puzzle and `more`.
 * @param {Options} options
 * @param {Parameters<typeof place>} more
 */
function prepare({ goal, size, order = "udlr", timeout }, ...more) {
  const [orderText, ...pointers] = place(encoded(order), encoded(goal ?? undefined), encoded(size ?? undefined), PUZZLE_BYTES, ...more);
  call("sb_set_order", orderText);
  call("sb_set_timeout", timeout === 0 ? -1 : (timeout ?? 0));
  return pointers;
}

/**
 * Reads the puzzle, and gives the pointers to it and to `more`.
 * @param {Board} board
 * @param {Options} options
 * @param {Parameters<typeof place>} more
 */
function read(board, options, ...more) {
  const [goal, size, puzzle, text, ...pointers] = prepare(options, encoded(board ?? ""), ...more);
  call("sb_read", text, goal, size, puzzle);
  return [puzzle, ...pointers];
}

/**
 * A shortest solution's letters. With `fast`, or an `effort` from 1 to 4, a short one at once, on any size.
 * @param {Board} board
 * @param {Options & { fast?: boolean, effort?: number }} [options]
 * @returns {string | null}
 */
export function solve(board, options = {}) {
  const effort = options.effort ?? (options.fast ? 2 : undefined);
  if (effort !== undefined && !Number.isInteger(effort)) throw new RangeError("an effort is 1 to 4");
  for (let room = 1 << 16; ; room *= 8) {
    const [puzzle, moves] = read(board, options, room);
    try {
      const isSolvable = effort === undefined ? call("sb_solve", puzzle, moves, room) : call("sb_solve_fast", puzzle, effort, moves, room, 0);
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
  return call("sb_distance", puzzle, length) ? numberAt(length) : null;
}

/**
 * The moves left, and the letter of every move that keeps to a shortest solution.
 * @param {Board} board
 * @param {Options} [options]
 * @returns {{ distance: number, next: string[] } | null}
 */
export function hint(board, options = {}) {
  const [puzzle, length, next] = read(board, options, 4, 5);
  return call("sb_hint", puzzle, length, next, 5) ? { distance: numberAt(length), next: [...textAt(next)] } : null;
}

/**
 * Grades a reply as `query check` does. Null claims that the board is unsolvable. `fast` does not search.
 * @param {Board} board
 * @param {string | readonly (string | number)[] | null} answer
 * @param {Options & { notation?: "blank" | "tile" | "numbers", fast?: boolean }} [options]
 * @returns {Grade}
 */
export function grade(board, answer, options = {}) {
  const [puzzle, text, notation, grading] = read(board, options, encoded(answer), encoded(options.notation), 32);
  call("sb_grade", puzzle, text, notation, Number(Boolean(options.fast)), grading);
  const [distance, extra, firstMistake, remaining] = [16, 20, 24, 28].map((offset) => numberAt(grading + offset)).map((number) => (number < 0 ? null : number));
  return { verdict: /** @type {Grade["verdict"]} */ (textAt(grading)), distance, extra, firstMistake, remaining };
}

/**
 * The tiles of the board that `query random` gives for a seed: `depth` moves from the goal, or any
 * solvable one. With no size or goal it is 3x3.
 * @param {Options & { depth?: number, seed?: number | bigint }} [options]
 * @returns {number[]}
 */
export function randomBoard(options = {}) {
  const { depth, seed = Math.floor(Math.random() * 2 ** 53) } = options;
  if (depth !== undefined && !(Number.isInteger(depth) && depth >= 0 && depth < 2 ** 31)) throw new RangeError("a depth is a number of moves");
  const [goal, size, puzzle] = prepare(options);
  call("sb_random", goal, size, depth ?? -1, BigInt(seed), puzzle);
  return [...new Uint8Array(c.memory.buffer, puzzle + BOARD_OFFSET, numberAt(puzzle) * numberAt(puzzle + 4))];
}

/**
 * Copies the bytes of a .sbt file, for the goals that it serves and that have no table yet.
 * @param {ArrayBuffer | Uint8Array} file
 * @returns {void}
 */
export function addTable(file) {
  call("sb_add_table", place(new Uint8Array(file))[0], file.byteLength);
}

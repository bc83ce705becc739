/**
 * Solves, hints and grades sliding-tile puzzles of up to 256 cells, in Node and browsers.
 *
 * A move is the way the blank goes: u, d, l or r, or 0 to 3 in that order. An unsolvable board gives null. A
 * bad value throws RangeError, and an option that the function does not have TypeError. Calls are
 * synchronous, so a page should make long ones in a worker.
 */

/**
 * Text in any spelling that `query` takes, the tiles in reading order with 0 for the blank, or their rows.
 * @typedef {string | ArrayLike<number | bigint> | ArrayLike<ArrayLike<number | bigint>>} Board
 *
 * A board that may repeat a number, and have "?" or null for any tile.
 * @typedef {string | ArrayLike<number | bigint | string | null> | ArrayLike<ArrayLike<number | bigint | string | null>>} Goal
 *
 * @typedef {object} Options
 * @property {Goal} [goal] "blank-last" (the default), "blank-first", "snail" or a board.
 * @property {string | number | ArrayLike<number | bigint>} [size] As in "3x4" or [3, 4], where the board is not square and does not show its rows.
 * @property {"single" | "multi" | "mtm"} [metric] "multi" counts a push of several tiles as one move.
 * @property {string} [order] Of the shortest solutions, give the first in this order; "udlr" by default.
 * @property {number} [timeout] Throw TimeoutError after searching for so many seconds.
 * @property {Counters} [counters] An object to fill with what the question cost.
 *
 * The way the blank goes (the default), the way the tile goes, or the tiles to push.
 * @typedef {"blank" | "tile" | "numbers"} Notation
 *
 * Text, or a list. In a list, 0 to 3 stand for u, d, l and r, unless the notation is "numbers".
 * @typedef {string | number | ArrayLike<string> | ArrayLike<number | bigint>} Moves
 *
 * @typedef {object} Counters
 * @property {number | null} [estimate] The first lower bound.
 * @property {number} [nodes] The nodes that the search generated.
 * @property {number} [seconds]
 *
 * @typedef {object} Grade Each number is null where it does not apply or is not known.
 * @property {"optimal" | "longer" | "solved" | "illegal" | "unfinished" | "unreadable" | "wrong"} verdict
 * @property {number | null} distance The length of a shortest solution.
 * @property {number | null} extra How many more moves the answer has than a shortest solution.
 * @property {number | null} firstMistake The first move, counted from 1, that was illegal or led no nearer to the goal.
 * @property {number | null} remaining The distance left after the legal moves.
 * @property {string | null} played The legal moves as they were read, in the blank's letters.
 * @property {string | null} reason The verdict and its evidence in words, unless it is optimal or solved.
 * @property {(number | null)[]} distances With `trace`, the distance at the start and after each of those moves.
 * @property {number[]} mistakes With `trace`, each move, counted from 1, that is known to have led no nearer.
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
/** In place of a puzzle, NULL stands for the one that the solver holds. */
const HELD = 0;
const MOST_CELLS = 256;
const USUAL_EFFORT = 2;
const SEARCH_BYTES = 32;
/** `Given` in script.rs is words of 4 bytes: its text, its rows, its count, and then the cells. */
const CELLS_WORD = 3;
const GIVEN_BYTES = 4 * (CELLS_WORD + MOST_CELLS);
const BLANK = -1;
const ANY = -2;

/** @type {WebAssembly.Module | undefined} */
let compiled;
/** @type {any} The functions and the memory, once they have been needed. */
let c;
let solver = 0;
/** @type {Record<string, string | number>} What the solver's settings are now. */
let settings = {};
/** Views of the memory. They are empty once it has grown. */
let bytes = new Uint8Array();
let units = new Uint16Array();
let words = new Int32Array();

/** Starts a call from outside: the module runs, and the last call's memory is free. */
function begin() {
  if (!compiled) {
    const text = atob(WASM_IN_BASE64);
    const file = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) file[index] = text.charCodeAt(index);
    compiled = new WebAssembly.Module(file);
  }
  if (!c) {
    c = new WebAssembly.Instance(compiled, { host: { seconds: () => performance.now() / 1000 } }).exports;
    solver = c.sb_new(0);
    settings = {};
    bytes = new Uint8Array();
  }
  c.sb_clear();
}

function renewViews() {
  if (bytes.length > 0) return;
  bytes = new Uint8Array(c.memory.buffer);
  units = new Uint16Array(c.memory.buffer);
  words = new Int32Array(c.memory.buffer);
}

/** @param {number} pointer What the module has allocated. */
function allocated(pointer) {
  if (!pointer) throw new RangeError("out of memory");
  renewViews();
  return pointer >>> 0;
}

/** @param {number} length So many bytes of the module's memory, which last until the next `begin`. */
const room = (length) => allocated(c.sb_room(length));

// Text crosses without TextEncoder and TextDecoder, which jsdom lacks.

/** @param {string} text */
function placed(text) {
  const pointer = room(2 * text.length);
  // A NUL would end the text, so it becomes the replacement character.
  for (let index = 0; index < text.length; index++) units[pointer / 2 + index] = text.charCodeAt(index) || 0xfffd;
  return allocated(c.sb_text(pointer, text.length));
}

/** @param {number} pointer To ASCII. */
function lettersAt(pointer) {
  renewViews();
  let letters = "";
  for (let at = pointer >>> 0; bytes[at]; at++) letters += String.fromCharCode(bytes[at]);
  return letters;
}

/** @param {number} pointer To UTF-8. */
const textAt = (pointer) => decodeURIComponent(lettersAt(pointer).replace(/[%\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`));

/** @param {number} pointer */
const numberAt = (pointer) => words[pointer >>> 2];

/** @param {number} pointer */
const knownAt = (pointer) => (numberAt(pointer) < 0 ? null : numberAt(pointer));

function lastSearch() {
  const search = room(SEARCH_BYTES);
  c.sb_last_search(solver, search);
  const view = new DataView(c.memory.buffer, search);
  const counters = { estimate: knownAt(search + 8), nodes: Number(view.getBigUint64(16, true)), seconds: view.getFloat64(24, true) };
  return { lowerBound: numberAt(search), upperBound: knownAt(search + 4), counters };
}

/** The board that the solver holds. */
function heldBoard() {
  const pointer = room(GIVEN_BYTES);
  c.sb_held_board(solver, pointer);
  const count = numberAt(pointer + 8);
  /** @type {number[]} */
  const tiles = [];
  for (let cell = 0; cell < count; cell++) tiles.push(words[pointer / 4 + CELLS_WORD + cell]);
  return { tiles, cols: count / numberAt(pointer + 4) };
}

/**
 * Calls a function of the C interface with the solver. False is SB_UNSOLVABLE.
 * @param {string} blamed The argument to name, should the library refuse the input and name none.
 * @param {(...values: (number | bigint)[]) => number} exported
 * @param {(number | bigint)[]} rest
 */
function call(blamed, exported, ...rest) {
  let status;
  try {
    status = exported(solver, ...rest);
  } catch (error) {
    // A trap leaves the memory in no known state.
    if (error instanceof WebAssembly.RuntimeError) c = undefined;
    throw error;
  }
  renewViews();
  if (status >= 0) return status !== UNSOLVABLE;
  const cause = textAt(c.sb_message(solver));
  const message = status === BAD_INPUT && !/^(goal|size|pattern): /.test(cause) ? `${blamed}: ${cause}` : cause;
  const error = Object.assign(new (ERRORS[status] ?? Error)(message), { status });
  if (error instanceof TimeoutError) {
    const { lowerBound, upperBound } = lastSearch();
    Object.assign(error, { lowerBound, upperBound, best: upperBound === null ? null : lettersAt(c.sb_best(solver)) });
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
    if (counters && c) Object.assign(counters, lastSearch().counters);
  }
}

/**
 * The text that a function writes into a buffer, however long it is. Null where the board is unsolvable.
 * @param {(buffer: number, length: number) => boolean} write
 */
function textFrom(write) {
  for (let length = 1 << 16; ; length *= 8) {
    const buffer = room(length);
    try {
      return write(buffer, length) ? lettersAt(buffer) : null;
    } catch (error) {
      if (/** @type {{ status?: number }} */ (error).status !== NO_ROOM) throw error;
    }
  }
}

// ---- Arguments

/** @type {(value: any) => value is ArrayLike<any>} */
const isList = (value) => typeof value === "object" && Number.isInteger(value?.length);

/** @type {(value: unknown) => value is string} */
const isText = (value) => typeof value === "string";

/** @type {(least: number, most: number) => (value: any) => boolean} */
const isWhole = (least, most) => (value) => (Number.isInteger(value) || typeof value === "bigint") && value >= least && value <= most;

/** @type {(value: any) => boolean} */
const isFlag = (value) => [true, false, 0, 1].includes(value);

const isNumbered = isWhole(BLANK, 65534);
const isTile = isWhole(0, 65534);
const isMoveCode = isWhole(0, 3);
const isSide = isWhole(2, MOST_CELLS / 2);

/**
 * What each option takes. Null is as good as none.
 * @type {Record<string, [string, (value: any) => boolean]>}
 */
const OPTIONS = {
  goal: ["a name or a board", (value) => isText(value) || isList(value)],
  size: ['"3x4", [3, 4] or one number for a square', (value) => isText(value) || isSide(value) || (isList(value) && value.length === 2 && isSide(value[0]) && isSide(value[1]))],
  metric: ["single or multi", isText],
  order: ["four letters", isText],
  timeout: ["a number of seconds above 0", (value) => typeof value === "number" && value > 0],
  counters: ["an object", (value) => typeof value === "object"],
  fast: ["true or false", isFlag],
  lengths: ["true or false", isFlag],
  trace: ["true or false", isFlag],
  pattern: ["a regular expression as a string", isText],
  effort: ["1 to 4", isWhole(1, 4)],
  notation: ["blank, tile or numbers", (value) => ["blank", "tile", "numbers"].includes(value)],
  depth: ["a number of moves", isWhole(0, 2 ** 31 - 1)],
  walk: ["a number of moves", isWhole(0, 2 ** 31 - 1)],
  split: ["train, validation or test", (value) => ["train", "validation", "test"].includes(value)],
  solution: ["moves", (value) => isText(value) || isList(value) || Number.isInteger(value)],
  seed: ["a whole number below 2 ** 64", (value) => isWhole(0, Infinity)(value) && value < 2 ** 64],
};

/** Every function has these, so that one object can serve them all. */
const SHARED = ["goal", "size", "metric", "order", "timeout", "counters"];
/** A follower keeps the rest from when it was made. */
const OF_A_FOLLOWER = ["timeout", "counters"];
/** @type {Record<string, string[]>} The options that each function takes. */
const TAKEN = {
  solve: [...SHARED, "notation", "fast", "effort"],
  distance: SHARED,
  hint: [...SHARED, "notation"],
  grade: [...SHARED, "notation", "fast", "pattern", "lengths", "trace"],
  play: [...SHARED, "notation"],
  legalMoves: [...SHARED, "notation"],
  solvable: SHARED,
  randomBoard: [...SHARED, "depth", "walk", "split", "seed"],
  follow: [...SHARED, "notation", "effort", "solution"],
  "follower.play": OF_A_FOLLOWER,
  "follower.improve": OF_A_FOLLOWER,
  "follower.prove": OF_A_FOLLOWER,
};

/**
 * @param {string} caller
 * @param {any} options
 */
function checkOptions(caller, options) {
  // As a callback of `map`, a function is given an index here.
  if (Number.isInteger(options) && caller !== "randomBoard") return;
  if (typeof options !== "object" || !options || isList(options) || options[Symbol.iterator]) throw new TypeError("options: expected a plain object");
  for (const name in options) {
    const value = options[name] ?? null;
    const isUnset = value === null && Object.hasOwn(OPTIONS, name);
    if (isUnset) continue;
    if (!TAKEN[caller].includes(name)) throw new TypeError(`options: ${caller} has no option "${name}"`);
    const [expected, isGood] = OPTIONS[name];
    if (!isGood(value)) throw new RangeError(`${name}: expected ${expected}`);
  }
}

/**
 * @param {"order" | "metric" | "notation" | "split" | "timeout" | "measured"} name
 * @param {string | number} value
 */
function set(name, value) {
  if (settings[name] === value) return;
  call(name, c[`sb_set_${name}`], isText(value) ? placed(value) : value);
  settings[name] = value;
}

/**
 * Starts a call with these options.
 * @param {Options & { notation?: Notation }} options
 */
function prepare(options) {
  begin();
  set("order", options.order ?? "udlr");
  set("metric", options.metric ?? "single");
  set("notation", options.notation ?? "blank");
  set("timeout", options.timeout ?? 0);
  set("measured", options.timeout || options.counters ? 1 : 0);
  // This is the cost of a call that asks no table and makes no search.
  if (options.counters) Object.assign(options.counters, { estimate: null, nodes: 0, seconds: 0 });
}

/**
 * The number that the library takes for a cell. A string may hold one tile, as when a line has been split.
 * @param {string} name
 * @param {unknown} cell
 * @param {number} forNull
 */
function numberOf(name, cell, forNull) {
  if (isNumbered(cell)) return Number(cell);
  if (cell === null) return forNull;
  if (isText(cell)) {
    const word = cell.trim();
    if (word === "?" && name === "goal") return ANY;
    if (/^[xX_.*-]?$/.test(word)) return BLANK;
    if (/^-?\d+$/.test(word) && isNumbered(Number(word))) return Number(word);
  }
  throw new RangeError(`${name}: ${typeof cell === "object" ? "an object" : String(cell).slice(0, 24)} is not a tile`);
}

/**
 * The cells of a nested list.
 * @param {string} name
 * @param {ArrayLike<any>} rows
 */
function flattened(name, rows) {
  const cells = [];
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (!isList(row) || row.length !== rows[0].length) throw new RangeError(`${name}: its rows differ in length`);
    for (let col = 0; col < row.length && cells.length <= MOST_CELLS; col++) cells.push(row[col]);
  }
  return cells;
}

/**
 * Lays out a board, a goal or a size as a `Given`.
 * @param {string} name
 * @param {unknown} value
 */
function given(name, value) {
  if (!isText(value) && !isList(value)) throw new RangeError(`${name}: expected text, or a list of tiles or rows`);
  const list = isText(value) ? [] : value;
  const rows = isList(list[0]) ? list.length : 0;
  const cells = rows ? flattened(name, list) : list;
  if (cells.length > MOST_CELLS) throw new RangeError(`${name}: a board has at most ${MOST_CELLS} cells`);
  // In a goal, null is any tile, as in `query`'s JSON. Beside a "?" it is the blank.
  const forNull = name === "goal" && !Array.from(cells).includes("?") ? ANY : BLANK;
  const text = isText(value) ? placed(value) : 0;
  const pointer = room(GIVEN_BYTES);
  const first = pointer / 4;
  words[first] = text;
  words[first + 1] = rows;
  words[first + 2] = cells.length;
  for (let index = 0; index < cells.length; index++) words[first + CELLS_WORD + index] = numberOf(name, cells[index], forNull);
  return pointer;
}

/** @param {Options} options */
const goalOf = ({ goal }) => (goal === undefined || goal === null ? 0 : given("goal", goal));

/** @param {Options} options */
function sizeOf({ size }) {
  if (size === undefined || size === null) return 0;
  return given("size", isText(size) || isList(size) ? size : [size, size]);
}

/**
 * Starts a call, and makes the solver hold its puzzle.
 * @param {string} caller
 * @param {Board} board
 * @param {Options} options
 */
function hold(caller, board, options) {
  checkOptions(caller, options);
  prepare(options);
  call("board", c.sb_hold, given("board", board), goalOf(options), sizeOf(options));
}

/** @param {ArrayLike<any>} moves The letters for a list of numbers from 0 to 3, or null for any other list. */
function lettersOfCodes(moves) {
  let letters = "";
  for (let index = 0; index < moves.length; index++) {
    if (!isMoveCode(moves[index])) return null;
    letters += "udlr"[Number(moves[index])];
  }
  return letters;
}

/**
 * @param {string} name
 * @param {unknown} moves
 * @param {Notation | undefined} notation
 */
function textOfMoves(name, moves, notation) {
  if (isText(moves)) return moves;
  const list = isList(moves) ? moves : [moves];
  const namesTiles = notation === "numbers";
  const letters = namesTiles ? null : lettersOfCodes(list);
  if (letters !== null) return letters;
  const items = Array.from(list);
  if (!items.every((item) => isText(item) || (namesTiles && isTile(item)))) {
    throw new RangeError(`${name}: expected text, a list of words, or ${namesTiles ? "the numbers of tiles" : "numbers from 0 to 3"}`);
  }
  return items.join(items.every((item) => /^[udlr]$/.test(item)) ? "" : ", ");
}

/**
 * Each of a choice of moves, as the C interface writes them.
 * @param {string} text
 * @param {Notation | undefined} notation
 * @returns {string[]}
 */
const choicesIn = (text, notation) => text.match((notation ?? "blank") === "blank" ? /u+|d+|l+|r+/g : /[^,]+/g) ?? [];

/**
 * A board in the form that another was given in.
 * @template {Board} Given
 * @typedef {Given extends string ? string : Given extends ArrayLike<number | bigint> ? number[] : number[][]} Like
 */

/** @param {Board} board */
const formOf = (board) => (isText(board) ? "text" : isList(board[0]) ? "rows" : "flat");

/**
 * The board that the solver holds.
 * @param {ReturnType<typeof formOf>} form
 * @returns {any}
 */
function heldBoardAs(form) {
  const { tiles, cols } = heldBoard();
  if (form === "flat") return tiles;
  const rows = [];
  for (let first = 0; first < tiles.length; first += cols) rows.push(tiles.slice(first, first + cols));
  return form === "text" ? rows.map((row) => row.join(" ")).join("/") : rows;
}

/**
 * The grader reads what a model wrote, so messages and lists reach it as their JSON.
 * @param {unknown} answer
 * @param {string | undefined} notation
 */
function textOfAnswer(answer, notation) {
  if (isText(answer)) return answer;
  if (typeof answer !== "object" && !Number.isInteger(answer)) throw new RangeError("answer: expected text, a list or null");
  const letters = isList(answer) && notation !== "numbers" ? lettersOfCodes(answer) : null;
  return letters || JSON.stringify(answer, plainItem);
}

/** @type {(this: any, key: string, item: unknown) => unknown} */
function plainItem(key, item) {
  // By now, a Buffer's own `toJSON` has made an object of it.
  const original = this[key];
  if (typeof original === "bigint") return Number(original);
  return ArrayBuffer.isView(original) && isList(original) ? Array.from(original) : item;
}

// ---- Questions

/**
 * A shortest solution. `fast`, or an `effort` from 1 to 4, gives one at once that may not be the shortest.
 * @param {Board} board
 * @param {Options & { notation?: Notation, fast?: boolean, effort?: number }} [options]
 * @returns {string | null}
 */
export function solve(board, options = {}) {
  hold("solve", board, options);
  const effort = Number(options.effort ?? (options.fast ? USUAL_EFFORT : 0));
  if (effort) return textFrom((moves, length) => ask(options, "board", c.sb_solve_fast, HELD, effort, moves, length, 0));
  return textFrom((moves, length) => ask(options, "board", c.sb_solve, HELD, moves, length));
}

/**
 * The length of a shortest solution.
 * @param {Board} board
 * @param {Options} [options]
 * @returns {number | null}
 */
export function distance(board, options = {}) {
  hold("distance", board, options);
  const length = room(4);
  return ask(options, "board", c.sb_distance, HELD, length) ? numberAt(length) : null;
}

/**
 * The moves left, and every move that starts a shortest solution. A multi-tile move has a letter for each tile.
 * @param {Board} board
 * @param {Options & { notation?: Notation }} [options]
 * @returns {{ distance: number, next: string[] } | null}
 */
export function hint(board, options = {}) {
  hold("hint", board, options);
  const left = room(4);
  const next = textFrom((moves, length) => ask(options, "board", c.sb_hint, HELD, left, moves, length));
  return next === null ? null : { distance: numberAt(left), next: choicesIn(next, options.notation) };
}

/**
 * Grades a reply as `query check` does. Null is "unreadable". `fast` does not search.
 * In a list, 0 to 3 stand for u, d, l and r, unless the notation is "numbers". With `lengths`, the answer is
 * only a length. With a `pattern`, it is the first group of the pattern's last match.
 * @param {Board} board
 * @param {string | number | readonly (string | number | object)[] | object | null} answer Text, moves, or chat messages.
 * @param {Options & { notation?: Notation, pattern?: string, fast?: boolean, lengths?: boolean, trace?: boolean }} [options]
 * @returns {Grade}
 */
export function grade(board, answer, options = {}) {
  hold("grade", board, options);
  const { notation, pattern, fast, lengths, trace } = options;
  if (lengths && (fast || trace)) throw new RangeError("lengths: it cannot be used with fast or trace");
  const texts = [textOfAnswer(answer, lengths ? "numbers" : notation), pattern].map((text) => (isText(text) ? placed(text) : 0));
  const graded = room(44);
  ask(options, "answer", c.sb_grade_held, ...texts, ...[fast, lengths, trace].map((flag) => Number(Boolean(flag))), graded);
  const [distance, extra, firstMistake, remaining] = [16, 20, 24, 28].map((offset) => knownAt(graded + offset));
  const [reason, played, traced] = [32, 36, 40].map((offset) => (numberAt(graded + offset) ? textAt(numberAt(graded + offset)) : null));
  const [distances, mistakes] = traced ? JSON.parse(traced) : [[], []];
  const verdict = /** @type {Grade["verdict"]} */ (lettersAt(graded));
  return { verdict, distance, extra, firstMistake, remaining, played, reason, distances, mistakes };
}

/**
 * The board after the moves, in the form that it was given: text, rows or a flat list. An illegal move
 * throws a RangeError that gives its number.
 * @template {Board} Given
 * @param {Given} board
 * @param {Moves} moves
 * @param {Options & { notation?: Notation }} [options]
 * @returns {Like<Given>}
 */
export function play(board, moves, options = {}) {
  hold("play", board, options);
  call("moves", c.sb_play, HELD, placed(textOfMoves("moves", moves, options.notation)));
  return heldBoardAs(formOf(board));
}

/**
 * Each move of one tile that keeps the blank on the board, sorted by `order`.
 * @param {Board} board
 * @param {Options & { notation?: Notation }} [options]
 * @returns {string[]}
 */
export function legalMoves(board, options = {}) {
  hold("legalMoves", board, options);
  const legal = textFrom((moves, length) => call("board", c.sb_legal_moves, HELD, moves, length));
  return choicesIn(legal ?? "", options.notation);
}

/**
 * Whether the board can reach the goal. It needs no table.
 * @param {Board} board
 * @param {Options} [options]
 * @returns {boolean}
 */
export function solvable(board, options = {}) {
  hold("solvable", board, options);
  return call("board", c.sb_solvable, HELD);
}

/**
 * The tiles of the board that `query random` gives for a seed: `depth` moves from the goal, at the end of a
 * `walk` of so many moves, or any solvable one. With no size or goal it is 3x3.
 * @param {Options & { depth?: number, walk?: number, split?: "train" | "validation" | "test", seed?: number | bigint }} [options]
 * @returns {number[]}
 */
export function randomBoard(options = {}) {
  checkOptions("randomBoard", options);
  const [depth, walk] = [Number(options.depth ?? -1), Number(options.walk ?? -1)];
  if (depth >= 0 && walk >= 0) throw new RangeError("walk: it cannot be used with depth");
  prepare(options);
  set("split", options.split ?? 0);
  const blamed = walk >= 0 ? "walk" : depth < 0 && options.split ? "split" : "depth";
  const seed = BigInt(options.seed ?? Math.floor(Math.random() * 2 ** 53));
  if (!ask(options, blamed, c.sb_hold_random, goalOf(options), sizeOf(options), depth, walk, seed)) throw new RangeError("goal: there is no random board for this goal");
  return heldBoard().tiles;
}

/**
 * Copies the bytes of a .sbt file, to use for each goal that it fits and that has no table yet. A table
 * that was added before is not copied again.
 * @param {ArrayBuffer | Uint8Array} file
 * @returns {void}
 */
export function addTable(file) {
  if (typeof file?.byteLength !== "number") throw new TypeError("file: expected an ArrayBuffer or a Uint8Array");
  begin();
  const pointer = room(file.byteLength);
  bytes.set(ArrayBuffer.isView(file) ? new Uint8Array(file.buffer, file.byteOffset, file.byteLength) : new Uint8Array(file), pointer);
  call("file", c.sb_add_table, pointer, file.byteLength);
}

// ---- Hints that always reach the goal

/** @typedef {Pick<Options, "timeout" | "counters">} SearchOptions The timeout that `follow` was given is the default. */

/**
 * A board in play, with one solution that is kept up to date. Its hint shortens the solution by one move,
 * and any other move lengthens it by one at most. A method that throws leaves it as it was.
 * @template {Board} Given
 * @typedef {object} Follower
 * @property {Like<Given>} board As it stands now.
 * @property {string | null} hint The next move, or null at the goal.
 * @property {string} moves All the moves that are left.
 * @property {number} length Their number.
 * @property {number} lowerBound No solution is shorter than this.
 * @property {boolean} isShortest Whether the moves are proved to be a shortest solution.
 * @property {(moves: Moves, options?: SearchOptions) => void} play Makes the player's moves, and mends the solution if they leave it.
 * @property {(options?: SearchOptions) => void} improve Makes a short search, and takes its solution if that is shorter.
 * @property {(options?: SearchOptions) => void} prove Makes sure that the moves are a shortest solution.
 */

/** @type {FinalizationRegistry<{ owner: any, pointer: number }>} */
const followers = new FinalizationRegistry(({ owner, pointer }) => owner === c && c.sb_follower_free(pointer));

/**
 * Follows a short solution of the board, or the `solution` that it is given. Null where there is none.
 * @template {Board} Given
 * @param {Given} board
 * @param {Options & { notation?: Notation, effort?: number, solution?: Moves }} [options]
 * @returns {Readonly<Follower<Given>> | null}
 */
export function follow(board, options = {}) {
  hold("follow", board, options);
  const { order, timeout, notation, effort, solution = null } = options;
  const known = solution === null ? 0 : placed(textOfMoves("solution", solution, notation));
  const place = room(4);
  if (!ask(options, known ? "solution" : "board", c.sb_follow, HELD, known, Number(effort ?? USUAL_EFFORT), place)) return null;
  const form = formOf(board);
  const handle = { owner: c, pointer: numberAt(place) };
  followers.register(handle, { ...handle });

  /**
   * Starts a call about this follower, and gives its pointer.
   * @param {SearchOptions} [search]
   */
  function resume(search) {
    if (handle.owner !== c) throw new Error("the follower was lost when the engine failed; make a new one");
    prepare({ order, notation, timeout: search?.timeout ?? timeout, counters: search?.counters });
    return handle.pointer;
  }

  /** @param {"hint" | "moves"} name */
  function written(name) {
    const pointer = resume();
    return textFrom((moves, length) => call(name, c[`sb_follower_${name}`], pointer, moves, length)) ?? "";
  }

  function bounds() {
    const pointer = resume();
    const pair = room(8);
    call("length", c.sb_follower_length, pointer, pair, pair + 4);
    return { length: numberAt(pair), lowerBound: numberAt(pair + 4) };
  }

  /** @type {(name: "improve" | "prove", search: SearchOptions) => void} */
  function better(name, search) {
    checkOptions(`follower.${name}`, search);
    const pointer = resume(search);
    ask(search, "board", c[`sb_follower_${name}`], pointer);
  }

  return {
    get board() {
      const pointer = resume();
      call("board", c.sb_follower_puzzle, pointer, HELD);
      return heldBoardAs(form);
    },
    get hint() {
      return written("hint") || null;
    },
    get moves() {
      return written("moves");
    },
    get length() {
      return bounds().length;
    },
    get lowerBound() {
      return bounds().lowerBound;
    },
    get isShortest() {
      const { length, lowerBound } = bounds();
      return length === lowerBound;
    },
    play(moves, search = {}) {
      checkOptions("follower.play", search);
      const pointer = resume(search);
      ask(search, "moves", c.sb_follower_play, pointer, placed(textOfMoves("moves", moves, notation)));
    },
    improve: (search = {}) => better("improve", search),
    prove: (search = {}) => better("prove", search),
  };
}

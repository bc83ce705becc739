// Solves and shuffles, off the page's thread: the 8-puzzle from a compact table, and the rest with the engine.

import { Table } from "../readers/js/slidebase.mjs";
import { cellsOfGoal, isOrdinary, play } from "./board.js";
import { FAILED, Failure, NOT_LOADED } from "./failures.js";

/**
 * @typedef {import("./state.js").Request} Request
 * @typedef {import("./state.js").Reply} Reply
 * @typedef {import("./board.js").Board} Board
 * @typedef {typeof import("../../crates/ffi/js/slidebase.mjs")} Engine
 */

/** @type {Record<string, string>} */
const TABLES = { "blank-last": "../3x3-compact.sbt", "blank-first": "tables/blank-first.sbt", snail: "tables/snail.sbt" };
const ENGINE = "./engine/slidebase.mjs";
/** Beyond 16 cells, a proof is tried only for a short solution, and not for long. */
const SECONDS_TO_16_CELLS = 60;
const SECONDS_BEYOND = 3;
const MOST_MOVES_BEYOND = 50;
const SECONDS_TO_SHUFFLE = 20;
const MOST_STEPS_TO_CLIMB = 20_000;
/** With up to so many boards, the engine has a table at once. With more, the depths that are offered all exist. */
const MOST_BOARDS_IN_TABLE = 2 ** 22;
/** @type {Record<string, number>} The distance of the 8-puzzle's farthest boards. */
const DEEPEST_EIGHT = { "blank-last": 31, "blank-first": 31, snail: 30 };

/** @type {Map<string, Table>} */
const tables = new Map();
/** @type {Map<string, number[][]>} */
const levelsByGoal = new Map();
/** @type {Map<string, number>} */
const deepestByRules = new Map();

/** @type {<Item>(items: readonly Item[]) => Item} */
const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

/** @param {string} goal */
async function tableFor(goal) {
  try {
    const table = tables.get(goal) ?? new Table(await (await fetch(TABLES[goal])).arrayBuffer());
    tables.set(goal, table);
    return table;
  } catch (cause) {
    throw new Failure(NOT_LOADED, { cause: `${TABLES[goal]}: ${cause}` });
  }
}

/**
 * The 8-puzzle's boards by distance, each as a number in base 9, with its gap's cell before the tiles.
 * Listing them takes a moment, where trying random boards for a rare distance would take long.
 * @param {Board} goal
 */
function levelsOf(goal) {
  const powers = Array.from({ length: 10 }, (_, cell) => 9 ** cell);
  const levels = [[[...goal, goal.indexOf(0)].reduce((sum, digit, place) => sum + digit * powers[place], 0)]];
  for (;;) {
    const before = new Set(levels.at(-2));
    const next = new Set();
    for (const board of levels[levels.length - 1]) {
      const gap = Math.floor(board / powers[9]);
      for (const cell of [gap - 3, gap + 3, gap % 3 ? gap - 1 : -1, (gap + 1) % 3 ? gap + 1 : -1]) {
        if (cell < 0 || cell > 8) continue;
        const tile = Math.floor(board / powers[cell]) % 9;
        const moved = board + tile * (powers[gap] - powers[cell]) + (cell - gap) * powers[9];
        if (!before.has(moved)) next.add(moved);
      }
    }
    if (!next.size) return levels;
    levels.push([...next]);
  }
}

/** @type {(name: string, goal: Board, depth: number | undefined) => Board} */
function shuffledEight(name, goal, depth) {
  const levels = levelsByGoal.get(name) ?? levelsOf(goal);
  levelsByGoal.set(name, levels);
  const board = anyOf(depth ? levels[Math.min(depth, levels.length - 1)] : levels.slice(1).flat());
  return goal.map((_, cell) => Math.floor(board / 9 ** cell) % 9);
}

/** @returns {Promise<Engine>} */
const loadEngine = () =>
  import(ENGINE).catch((cause) => {
    throw new Failure(NOT_LOADED, { cause: `${cause}. To build the engine, run: cargo xtask page` });
  });

/**
 * Walks on from the goal until a search confirms the depth. Null where it does not get that far.
 * @type {(engine: Engine, size: Request["size"], depth: number, options: object) => Board | null}
 */
function climbed(engine, size, depth, options) {
  /** @type {Board} */
  let board = engine.randomBoard({ ...options, walk: depth });
  for (let step = 0; step < MOST_STEPS_TO_CLIMB; step++) {
    if (engine.distance(board, options) === depth) return board;
    board = play(board, anyOf(engine.legalMoves(board, options)), size) ?? board;
  }
  return null;
}

/** @type {(engine: Engine, request: Request, options: object) => Board} */
function shuffled(engine, { size, goal, depth, mayBeAnyDepth }, options) {
  const timed = { ...options, timeout: SECONDS_TO_SHUFFLE };
  // For these, the engine would build a table of up to 500 MB, which is too much for a page.
  const mayNeedLargeTable = size.rows * size.cols === 12 || (size.rows * size.cols > 12 && !isOrdinary(cellsOfGoal(goal, size)));
  try {
    const board = depth && mayNeedLargeTable ? climbed(engine, size, depth, timed) : null;
    return board ?? engine.randomBoard({ ...timed, depth });
  } catch (error) {
    if (mayBeAnyDepth) return engine.randomBoard(options);
    throw new Failure(`No board was found at ${depth} moves from this goal. Choose fewer.`, { cause: error });
  }
}

/**
 * The number of ways to lay out a goal's tiles, where alike ones are not told apart.
 * @param {import("./board.js").Cells} cells
 */
function boardCount(cells) {
  const kinds = cells.includes(0) ? cells : [0, ...cells.filter((_, cell) => cell !== cells.indexOf(null))];
  return kinds.reduce((/** @type {number} */ count, kind, cell) => (count * (cell + 1)) / kinds.slice(0, cell + 1).filter((other) => other === kind).length, 1);
}

/**
 * The most moves from solved to offer: the farthest board's, or as many as a shuffle can confirm soon.
 * @type {(engine: Engine, request: Request, options: object) => number}
 */
function deepest(engine, { size, goal, metric }, options) {
  const isSmall = boardCount(cellsOfGoal(goal, size)) <= MOST_BOARDS_IN_TABLE;
  if (!isSmall) return metric === "multi" ? 14 : size.rows === 4 && size.cols === 4 ? 45 : 30;
  let depth = 0;
  for (let step = 128; step >= 1; step /= 2) {
    try {
      engine.randomBoard({ ...options, depth: depth + step });
      depth += step;
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
  return depth;
}

/**
 * @param {Engine} engine
 * @param {import("./state.js").Search} search
 * @param {object} options
 * @returns {Generator<Reply>}
 */
function* solutions(engine, { from, solution, played }, options) {
  const follower = engine.follow(from, { ...options, solution });
  if (!follower) return yield { moves: null };
  follower.play(played);
  yield { moves: follower.moves, isShortest: follower.isShortest };
  if (follower.isShortest) return;
  if (from.length > 16 && follower.moves.length > MOST_MOVES_BEYOND) return yield { end: "too large" };
  try {
    follower.prove({ timeout: from.length <= 16 ? SECONDS_TO_16_CELLS : SECONDS_BEYOND });
    yield { moves: follower.moves, isShortest: true };
  } catch (error) {
    if (!(error instanceof engine.TimeoutError)) throw error;
  }
}

/**
 * @param {Request} request
 * @returns {AsyncGenerator<Reply>}
 */
async function* replies(request) {
  const { size, goal, metric, search, depth } = request;
  if (size.rows === 3 && size.cols === 3 && metric === "single" && typeof goal === "string" && TABLES[goal]) {
    const table = await tableFor(goal);
    yield { deepest: DEEPEST_EIGHT[goal] };
    yield search ? { moves: table.solve(play(search.from, search.played, size) ?? []), isShortest: true } : { board: shuffledEight(goal, table.goal, depth) };
    return;
  }
  const engine = await loadEngine();
  const options = { size: `${size.rows}x${size.cols}`, goal: cellsOfGoal(goal, size).map((tile) => tile ?? "?"), metric };
  const most = deepestByRules.get(JSON.stringify(options)) ?? deepest(engine, request, options);
  deepestByRules.set(JSON.stringify(options), most);
  yield { deepest: most };
  if (search) yield* solutions(engine, search, options);
  else yield { board: shuffled(engine, { ...request, depth: depth && Math.min(depth, most) }, options) };
}

onmessage = async ({ data }) => {
  try {
    for await (const reply of replies(data)) {
      postMessage(reply);
      if (reply.end) return;
    }
    postMessage({ end: "over" });
  } catch (error) {
    console.error(error instanceof Failure ? error.cause : error);
    postMessage({ error: error instanceof Failure ? error.message : FAILED });
  }
};

// Solves and shuffles, off the page's thread: 3x3 from a compact table, and the rest with the engine.

import { Table } from "../js/slidebase.mjs";

/** @type {Record<string, string>} */
const TABLES = { "blank-last": "../../3x3-compact.sbt", "blank-first": "tables/blank-first.sbt", snail: "tables/snail.sbt" };
const ENGINE = "./engine/slidebase.mjs";
/** Beyond 4x4, a proof is tried only for a short solution, and not for long. */
const [SECONDS_ON_4X4, SECONDS_BEYOND, MOST_MOVES_BEYOND] = [60, 3, 50];

/** @type {Map<string, Table>} */
const tables = new Map();

/** @param {string} goal */
async function tableFor(goal) {
  try {
    const table = tables.get(goal) ?? new Table(await (await fetch(TABLES[goal])).arrayBuffer());
    tables.set(goal, table);
    return table;
  } catch (cause) {
    throw new Error(`Cannot use ${TABLES[goal].split("/").pop()}: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}

/**
 * Any solvable board but the goal.
 * @param {Table} table
 * @returns {number[]}
 */
function mixed(table) {
  const unused = [...table.goal];
  const board = table.goal.flatMap(() => unused.splice(Math.floor(Math.random() * unused.length), 1));
  return table.distance(board) ? board : mixed(table);
}

/** @returns {Promise<typeof import("../../../crates/ffi/js/slidebase.mjs")>} */
const engine = () =>
  import(ENGINE).catch((cause) => {
    throw new Error("Boards above 3 × 3 need the engine, which did not load. To build it, run: cargo xtask page", { cause });
  });

/** @param {import("./solver.js").Request} request */
async function* answers({ side, goal, board, depth }) {
  if (side === 3) {
    const table = await tableFor(goal);
    yield board ? { moves: table.solve(board), isShortest: true } : { board: depth ? table.randomBoard(depth) : mixed(table) };
    return;
  }
  const slidebase = await engine();
  if (!board) {
    yield { board: slidebase.randomBoard({ size: side, goal, depth }) };
    return;
  }
  const moves = slidebase.solve(board, { goal, fast: true }) ?? "";
  yield { moves, isShortest: false };
  if (side > 4 && moves.length > MOST_MOVES_BEYOND) return;
  try {
    yield { moves: slidebase.solve(board, { goal, timeout: side === 4 ? SECONDS_ON_4X4 : SECONDS_BEYOND }), isShortest: true };
  } catch (error) {
    if (!(error instanceof slidebase.TimeoutError)) throw error;
  }
}

onmessage = async ({ data }) => {
  try {
    for await (const answer of answers(data)) postMessage(answer);
    postMessage({ isOver: true });
  } catch (error) {
    postMessage({ isOver: true, error: /** @type {Error} */ (error).message });
  }
};

// The npm package as its users meet it. PROJECT names a folder where it is installed, and RECORDS a
// file of `query`'s JSON.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { Worker } from "node:worker_threads";

import * as esbuild from "esbuild";
import { JSDOM } from "jsdom";
import { chromium } from "playwright-core";
import * as vite from "vite";

const project = process.env.PROJECT;
const required = createRequire(`${project}/`);
const slidebase = required("slidebase");
const GOOD = [1, 3, 0, 4, 2, 5, 7, 8, 6];

function write(name, text) {
  writeFileSync(`${project}/${name}`, text);
  return `${project}/${name}`;
}

test("boards may be text, lists or typed arrays", () => {
  assert.equal(slidebase.solve(Uint8Array.of(1, 2, 3, 0, 4, 5), { size: "2x3" }), "rr");
  assert.deepEqual(["130425786", GOOD].map(slidebase.distance), [4, 4]);
  assert.deepEqual(slidebase.randomBoard({ depth: 20, seed: 7 }), [0, 2, 8, 1, 4, 6, 5, 7, 3]);
  assert.equal(slidebase.grade([[1, 2], [0, 3]], [3], { notation: "numbers" }).extra, 0);
  const { played, distances, mistakes } = slidebase.grade("130425786", "= D\n= LL", { pattern: "= (.*)", trace: true });
  assert.deepEqual([played, distances, mistakes], ["ll", [4, 3, 4], [2]]);
  assert.equal(slidebase.grade("130425786", 4, { lengths: true }).verdict, "optimal");
  assert.match(slidebase.grade("213456780", null).reason, /no answer found/);
  assert.deepEqual(slidebase.hint([[0, 7, 7], [5, 9, 4]], { goal: [[7, 7, null], [null, null, null]], metric: "multi" }).next, ["rr"]);
});

test("values get the answers of query's JSON", () => {
  const records = readFileSync(process.env.RECORDS, "utf8").trim().split("\n").map((line) => JSON.parse(line));
  assert.ok(records.length > 100);
  for (const { board, goal, size, metric, solvable, length, moves } of records) {
    const [rows, cols] = size.split("x").map(Number);
    const options = { goal, metric, size: [rows, cols] };
    const nested = Array.from({ length: rows }, (_, row) => board.slice(row * cols, (row + 1) * cols));
    const found = [slidebase.solvable(board, options), slidebase.distance(nested, { goal, metric }), slidebase.solve(board, options)];
    assert.deepEqual(found, [solvable, length, moves], JSON.stringify([board, options]));
    if (moves === null) continue;
    const codes = [...moves].map((move) => "udlr".indexOf(move));
    const end = slidebase.play(board, codes, options);
    assert.deepEqual(end.toSorted(), board.toSorted());
    assert.equal(slidebase.distance(end, options), 0);
    assert.equal(slidebase.grade(board, codes, options).verdict, "optimal");
  }
});

test("every typed array is a board, a goal, a size or moves", () => {
  const kinds = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array, Buffer];
  const makers = kinds.map((kind) => (list) => kind.from(list));
  makers.push(...[BigInt64Array, BigUint64Array].map((kind) => (list) => kind.from(list, BigInt)));
  for (const make of makers) {
    assert.equal(slidebase.solve(make([1, 2, 3, 0, 4, 5]), { size: make([2, 3]), goal: make([1, 2, 3, 4, 5, 0]) }), "rr");
    assert.deepEqual(slidebase.play([make([1, 2]), make([0, 3])], make([3])), [[1, 2], [3, 0]]);
    assert.equal(slidebase.grade(GOOD, make([3, 2, 5, 6]), { notation: "numbers" }).verdict, "optimal");
  }
  assert.equal(slidebase.solve("1 2 3/4 0 5", { goal: [1, 2, 3, 4, 5, 0] }), "r");
  assert.deepEqual(slidebase.play([[700, 700], ["x", "9"]], 3, { goal: "700 700/9 0" }), [[700, 700], [9, 0]]);
});

test("no option is accepted and ignored", () => {
  const own = {
    fast: [true, "solve", "grade"], effort: [1, "solve", "follow"], notation: ["blank", "solve", "hint", "grade", "play", "legalMoves", "follow"],
    depth: [1, "randomBoard"], walk: [1, "randomBoard"], split: ["test", "randomBoard"], seed: [1, "randomBoard"], solution: ["ldrd", "follow"],
  };
  const calls = { solve: [GOOD], distance: [GOOD], hint: [GOOD], grade: [GOOD, "l"], play: [GOOD, "l"], legalMoves: [GOOD], solvable: [GOOD], randomBoard: [], follow: [GOOD] };
  for (const [name, values] of Object.entries(calls)) {
    for (const [option, [value, ...takers]] of Object.entries(own)) {
      const attempt = () => slidebase[name](...values, { [option]: value });
      if (takers.includes(name)) attempt();
      else assert.throws(attempt, { name: "TypeError", message: `options: ${name} has no option "${option}"` });
    }
  }
  assert.deepEqual(slidebase.legalMoves(GOOD, { order: "rldu" }), ["l", "d"]);
});

test("moves are written and read in a notation", () => {
  const [tile, numbers] = [{ notation: "tile" }, { notation: "numbers" }];
  assert.deepEqual([slidebase.solve("234150768", tile), slidebase.solve(GOOD, numbers), slidebase.solve(GOOD)], ["DR2U2LDLUR2DLULDRUL", "3 2 5 6", "ldrd"]);
  assert.deepEqual([slidebase.hint(GOOD, tile).next, slidebase.legalMoves(GOOD, numbers)], [["R"], ["5", "3"]]);
  assert.deepEqual(slidebase.hint("1 2 3/4 5 6/0 7 8", { ...numbers, metric: "multi" }).next, ["7 8"]);
  assert.deepEqual(slidebase.play(GOOD, [3, 2], numbers), slidebase.play(GOOD, "RU", tile));
  assert.equal(slidebase.solve([[700, 800], [0, 9]], { ...numbers, goal: "700 800/9 0" }), "9");
  const large = slidebase.randomBoard({ size: 6, seed: 1 });
  const solves = (error) => slidebase.distance(slidebase.play(large, error.best, numbers)) === 0;
  assert.throws(() => slidebase.solve(large, { ...numbers, timeout: 0.01 }), solves);
});

test("splits share no board, and a walk needs no search", () => {
  const drawn = (split) => new Set(Array.from({ length: 200 }, (_, seed) => String(slidebase.randomBoard({ size: "2x3", split, seed }))));
  const [train, validation, held, all] = ["train", "validation", "test", undefined].map(drawn);
  assert.equal(new Set([...train, ...validation, ...held]).size, train.size + validation.size + held.size);
  assert.ok([train, validation, held].every((part) => [...part].some((board) => all.has(board))));
  assert.equal(slidebase.distance(slidebase.randomBoard({ size: 9, walk: 5, seed: 1 })), 5);
  assert.equal(slidebase.distance(slidebase.randomBoard({ size: "3x4", depth: 16, seed: 1 }), { size: "3x4" }), 16);
});

test("a follower's hints reach the goal, whatever is played between them", () => {
  const games = [{ size: 3 }, { size: 6 }, { size: "4x5", metric: "multi" }, { goal: "7 7 7/12 12 ?/? ? ?" }];
  for (const [seed, rules] of games.entries()) {
    for (const notation of ["blank", "tile", "numbers"]) {
      const options = { ...rules, notation };
      const follower = slidebase.follow(slidebase.randomBoard({ ...rules, seed }), { ...options, effort: 1 });
      for (let turn = 0; follower.hint; turn++) {
        const before = follower.length;
        const strays = turn < 12 && turn % 3 === 0;
        follower.play(strays ? slidebase.legalMoves(follower.board, options).at(-(turn % 2)) : follower.hint);
        assert.ok(strays ? follower.length <= before + 1 : follower.length === before - 1, JSON.stringify([options, turn]));
      }
      assert.equal(slidebase.distance(follower.board, rules), 0);
    }
  }
});

test("a follower takes up a solution, and keeps its own options", () => {
  const follower = slidebase.follow("1 2/0 3", { solution: "urdlurdlurd" });
  slidebase.solve(GOOD, { metric: "multi", notation: "tile" });
  assert.deepEqual([follower.moves, follower.isShortest], ["urdlurdlurd", false]);
  assert.throws(() => follower.play("uu"), /moves: move 2/);
  assert.throws(() => follower.play("u", { metric: "multi" }), TypeError);
  follower.improve();
  assert.deepEqual([follower.board, follower.moves, follower.isShortest], ["1 2/0 3", "r", true]);
  assert.equal(slidebase.follow("213456780"), null);

  const large = slidebase.follow(slidebase.randomBoard({ size: 6, seed: 1 }), { effort: 1 });
  const { moves } = large;
  assert.throws(() => large.prove({ timeout: 0.05 }), slidebase.TimeoutError);
  assert.ok(large.moves === moves && large.lowerBound < large.length);
});

test("it loads under jsdom, and text keeps its characters", () => {
  const { window } = new JSDOM("", { runScripts: "outside-only" });
  window.module = {};
  window.eval(readFileSync(required.resolve("slidebase"), "utf8"));
  const loaded = window.module.exports;
  assert.equal(loaded.solve(Buffer.from(GOOD)), "ldrd");
  assert.equal(loaded.grade("130425786", "← ↓ → ↓").verdict, "optimal");
  assert.throws(() => loaded.solve(GOOD, { metric: "5% é😀" }), /5% é😀/);
});

test("boards are played in the form that they were given", () => {
  assert.equal(slidebase.play("130425786", "ldrd"), "1 2 3/4 5 6/7 8 0");
  assert.deepEqual(slidebase.play([[1, 2], [0, 3]], ["r"]), [[1, 2], [3, 0]]);
  assert.throws(() => slidebase.play(GOOD, "ldrr"), /move 4/);
  assert.deepEqual(slidebase.legalMoves(GOOD), ["d", "l"]);
  assert.deepEqual([GOOD, "213456780"].map(slidebase.solvable), [true, false]);
});

test("a bad argument is named", () => {
  const rest = GOOD.slice(1);
  const boards = [undefined, null, {}, 3, [1.5, ...rest], [-2, ...rest], [true, ...rest], [7, ...GOOD], new Set(GOOD), "1".repeat(1e6)];
  boards.push([[1, 3], [0, 4, 2, 5], [7, 8, 6]], [130, 425, 786], GOOD.with(2, NaN), GOOD.with(2, undefined));
  const options = {
    goal: [3, "x", Array(9).fill(1.5)], size: [3.5, 99, "x", [3], [3, 3, 3], [3, null]], metric: [1, "many"], order: [1, "u"], fast: ["no"], effort: [0, 2.5, "2"],
    timeout: [NaN, 0, "1"], counters: [1], timout: [1],
  };
  const table = [
    ...boards.map((board) => ["board", () => slidebase.solve(board)]),
    ...Object.entries(options).flatMap(([name, values]) => values.map((value) => [name, () => slidebase.solve(GOOD, { [name]: value })])),
    ...[-1, 1.5, 99].map((depth) => ["depth", () => slidebase.randomBoard({ depth })]),
    ...[-1, "1", 2 ** 64].map((seed) => ["seed", () => slidebase.randomBoard({ seed })]),
    ...[4, true, [2, "d"], [null]].map((moves) => ["moves", () => slidebase.play(GOOD, moves)]),
    ["notation", () => slidebase.grade(GOOD, "l", { notation: "x" })],
    ...[{ walk: -1 }, { walk: 2 ** 30 }, { walk: 1, depth: 1 }].map((options) => ["walk", () => slidebase.randomBoard(options)]),
    ["split", () => slidebase.randomBoard({ split: "dev" })],
    ...["l", "u", 7].map((solution) => ["solution", () => slidebase.follow(GOOD, { solution })]),
    ["pattern", () => slidebase.grade(GOOD, "l", { pattern: "(" })],
    ["options", () => slidebase.solve(GOOD, "snail")],
    ["options", () => slidebase.solve(GOOD, new Map([["goal", "snail"]]))],
    ["options", () => slidebase.randomBoard(4)],
    ["options", () => slidebase.randomBoard(null)],
    ["answer", () => slidebase.grade(GOOD)],
    ["moves", () => slidebase.play(GOOD)],
    ["file", () => slidebase.addTable("3x3.sbt")],
  ];
  for (const [index, [name, attempt]] of table.entries()) {
    assert.throws(attempt, (error) => (error instanceof RangeError || error instanceof TypeError) && error.message.includes(name), `${index}: ${name}`);
  }
});

test("a timeout has bounds and counters", () => {
  const board = slidebase.randomBoard({ size: 6, seed: 1 });
  const counters = {};
  assert.throws(() => slidebase.distance(board, { timeout: 0.1, counters }), (error) => {
    assert.ok(counters.estimate <= error.lowerBound && error.lowerBound < error.upperBound && counters.nodes > 0);
    return slidebase.distance(slidebase.play(board, error.best)) === 0;
  });
});

test("a table that is added again is not held again", () => {
  const file = readFileSync(new URL("../../3x3.sbt", import.meta.url));
  assert.throws(() => slidebase.addTable(new Uint8Array(99)), slidebase.TableError);
  slidebase.addTable(file);
  const before = process.memoryUsage().external;
  for (let again = 0; again < 100; again++) slidebase.addTable(file);
  assert.ok(process.memoryUsage().external - before < 10 * file.length);
  assert.ok(statSync(required.resolve("slidebase/slidebase.wasm")).size > 100_000);
});

test("esbuild bundles it as it is, for a browser or for Node", () => {
  const entry = write("entry.js", 'import { solve } from "slidebase"; console.log(solve("130425786"));');
  for (const platform of ["browser", "node"]) {
    const { warnings } = esbuild.buildSync({ entryPoints: [entry], bundle: true, platform, outfile: `${project}/bundle.cjs` });
    assert.deepEqual([warnings, execFileSync("node", [`${project}/bundle.cjs`], { encoding: "utf8" })], [[], "ldrd\n"]);
  }
});

test("a worker gets a message that was sent while it loaded", async () => {
  const code = 'import { parentPort as port } from "node:worker_threads"; import { solve } from "slidebase"; port.once("message", (board) => port.postMessage(solve(board)));';
  const worker = new Worker(write("node-worker.mjs", code));
  worker.postMessage(GOOD);
  assert.deepEqual(await once(worker, "message"), ["ldrd"]);
});

test("Vite builds a page and its worker as they are", async (context) => {
  write("index.html", '<script type="module" src="./main.js"></script>');
  write("worker.js", 'import { solve } from "slidebase"; onmessage = ({ data }) => postMessage(solve(data));');
  write("main.js", `import { distance } from "slidebase";
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => (document.body.textContent = distance("130425786") + data);
    worker.postMessage("130425786");`);
  await vite.build({ root: project, logLevel: "error" });
  const server = await vite.preview({ root: project, logLevel: "error", preview: { host: "127.0.0.1", port: 0 } });
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });
  context.after(() => Promise.all([browser.close(), server.close()]));
  const page = await browser.newPage();
  await page.goto(server.resolvedUrls.local[0]);
  await page.getByText("4ldrd").waitFor();
});

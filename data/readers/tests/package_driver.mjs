// The npm package, speaking the protocol of crates/ffi/examples/solve.c. It runs where that is installed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import * as slidebase from "slidebase";

const [question, goal, order] = process.argv.slice(2);
const options = { goal, order };
const questions = {
  solve: (board) => slidebase.solve(board, options),
  fast: (board) => slidebase.solve(board, { ...options, effort: 1 }),
  timeout: (board) => slidebase.solve(board, { ...options, timeout: 0.05 }),
  distance: (board) => slidebase.distance(board, options),
  grade: (board, reply) => slidebase.grade(board, reply, options).verdict,
  hint(board) {
    const hint = slidebase.hint(board, options);
    return hint && `${hint.distance} ${hint.next.join("")}`;
  },
};

function answer(line) {
  try {
    return questions[question](...line.split("\t")) ?? "unsolvable";
  } catch (error) {
    if (error instanceof slidebase.TimeoutError) return "timeout";
    if (error instanceof RangeError) return "invalid";
    throw error;
  }
}

assert.equal(slidebase.solve(Uint8Array.of(1, 2, 3, 0, 4, 5), { size: "2x3" }), "rr");
assert.deepEqual(slidebase.randomBoard({ depth: 20, seed: 7 }), [0, 2, 8, 1, 4, 6, 5, 7, 3]);
assert.equal(slidebase.grade([[1, 2], [0, 3]], [3], { notation: "numbers" }).extra, 0);
assert.throws(() => slidebase.addTable(new Uint8Array(99)), slidebase.TableError);
for (const bad of [undefined, null, {}, [1.5], "1".repeat(1e6)]) assert.throws(() => slidebase.solve(bad), RangeError);

console.log(readFileSync(0, "utf8").split("\n").slice(0, -1).map(answer).join("\n"));

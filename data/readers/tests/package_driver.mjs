// The npm package, speaking the protocol of crates/ffi/examples/solve.c. It runs where that is installed.
import { readFileSync } from "node:fs";

import * as slidebase from "slidebase";

const [question, goal, order, metric] = process.argv.slice(2);
const options = { goal, order, metric };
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

console.log(readFileSync(0, "utf8").split("\n").slice(0, -1).map(answer).join("\n"));

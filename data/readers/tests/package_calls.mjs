// For the benchmark: calls one function so many times, on each array in a file of boards in turn.
// It runs where the npm package is installed.
import { readFileSync } from "node:fs";

import * as slidebase from "slidebase";

const [name, count, path] = process.argv.slice(2);
const boards = readFileSync(path, "utf8").trim().split("\n").map((line) => line.split(" ").map(Number));
const cases = boards.map((board) => (name === "play" ? [board, slidebase.legalMoves(board)[0]] : [board]));
for (let call = 0; call < Number(count); call++) slidebase[name](...cases[call % cases.length]);

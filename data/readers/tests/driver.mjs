// The JavaScript reader, speaking the protocol of xtask/src/readers/conformance.rs.
import { readFileSync } from "node:fs";

import { Table, TableError } from "../js/slidebase.mjs";

function answer(table, line) {
  const words = line.split(" ").filter(Boolean);
  try {
    if (words[0] === "random") return table.randomBoard(Number(words[1])).join(" ");
    const board = words.map(Number);
    const moves = table.solve(board);
    return moves === null ? "unsolvable" : `${table.distance(board)},${table.nextMove(board)},${moves}`;
  } catch (error) {
    if (error instanceof RangeError) return "invalid";
    if (error instanceof TableError) return "damaged";
    throw error;
  }
}

try {
  const table = new Table(readFileSync(process.argv[2]));
  const lines = readFileSync(0, "utf8").split("\n").slice(0, -1);
  console.log(lines.map((line) => answer(table, line)).join("\n"));
} catch (error) {
  if (!(error instanceof TableError)) throw error;
  console.log("refused");
}

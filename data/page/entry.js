// Makes a game of what is typed in the boxes. Nothing of an earlier game counts, but how moves are counted.

import { cellsOfGoal, isOrdinary } from "./board.js";
import { begin, choiceOf } from "./state.js";
import { ShapeError, goalMisfit, misfit, readCells } from "./typed.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {import("./board.js").Size} Size
 * @typedef {import("./board.js").Cells} Cells
 * @typedef {{ label: string, size?: Size, goal?: string }} Remedy A shape or a goal that would settle a mistake.
 * @typedef {{ box: "board" | "goal", message: string, remedies?: Remedy[] }} Mistake
 * @typedef {{ board: string, goal: string, hasGoal: boolean, mistake: Mistake | null }} Typed
 *   The goal counts only while its box is open.
 */

/** @type {(state: State, change: Partial<Typed>) => State} */
export const type = (state, change) => ({ ...state, typed: { ...state.typed, mistake: null, ...change } });

/** @type {(box: Mistake["box"], error: unknown) => Mistake} */
function mistakeOf(box, error) {
  if (!(error instanceof RangeError)) throw error;
  const sizes = error instanceof ShapeError ? error.sizes : [];
  return { box, message: error.message, remedies: sizes.map((size) => ({ label: `${size.rows} × ${size.cols}`, size })) };
}

/**
 * Some puzzles number every place, and leave one tile out wherever the gap belongs.
 * @type {(cells: Cells, size: Size) => Mistake | undefined}
 */
function leftOutTile(cells, size) {
  const places = cells.map((_, cell) => cell + 1);
  const absent = places.filter((tile) => !cells.includes(tile));
  if (absent.length !== 1 || !cells.includes(0)) return undefined;
  const rows = Array.from({ length: size.rows }, (_, row) => places.slice(row * size.cols, (row + 1) * size.cols));
  const goal = rows.map((row) => row.map((tile) => (tile === absent[0] ? 0 : tile)).join(" ")).join("\n");
  const message = `There is a ${cells.length}, but no ${absent[0]}. Either one is mistyped, or the gap ends where ${absent[0]} would be.`;
  return { box: "board", message, remedies: [{ label: `The gap ends in place ${absent[0]}`, size, goal }] };
}

/** @type {(text: string, cells: Cells, size: Size) => Cells | Mistake} */
function readGoal(text, cells, size) {
  try {
    const goal = readCells(text, { size, takesAny: true });
    if (goal.size.rows !== size.rows || goal.size.cols !== size.cols) {
      throw new RangeError(`It is ${goal.size.rows} × ${goal.size.cols}, but your board is ${size.rows} × ${size.cols}.`);
    }
    const fault = misfit(cells, goal.cells);
    // Where only the board repeats a number or lacks its one gap, the mistake is the board's.
    const isBoardOdd = cells.filter((tile) => tile === 0).length !== 1 || (isOrdinary(goal.cells) && !isOrdinary(cells));
    const ofGoal = fault && !isBoardOdd && goalMisfit(cells, goal.cells);
    if (ofGoal) return { box: "goal", message: ofGoal };
    return fault ? { box: "board", message: fault } : goal.cells;
  } catch (error) {
    const message = error instanceof ShapeError ? "It has another number of places than your board." : mistakeOf("goal", error).message;
    return { box: "goal", message: `Check the finished board. ${message}` };
  }
}

/**
 * Begins the typed game, or notes the mistake.
 * @type {(state: State, shape?: Size) => State}
 */
export function submit(state, shape) {
  const { board, goal: goalText, hasGoal } = state.typed;
  let read;
  try {
    read = readCells(board, { size: shape });
  } catch (error) {
    return type(state, { mistake: mistakeOf("board", error) });
  }
  const { size, cells } = read;
  const own = hasGoal && goalText.trim() ? readGoal(goalText, cells, size) : undefined;
  if (own && "box" in own) return type(state, { mistake: own });
  const fault = !own && misfit(cells, cellsOfGoal("blank-last", size));
  if (fault) return type(state, { mistake: leftOutTile(cells, size) ?? { box: "board", message: fault } });
  const rules = { size, goal: own ?? "blank-last", metric: choiceOf(state).metric };
  return begin(type(state, {}), { ...rules, start: cells.map(Number), pushes: [], hasTypedGoal: Boolean(own) });
}

/** @type {(state: State, remedy: Remedy) => State} */
export const remedy = (state, { size, goal }) => submit(goal ? type(state, { goal, hasGoal: true }) : state, size);

/**
 * Once the goal's box is emptied or closed, the goal that came from it is no longer in force. Where the
 * board does not fit the usual goal, the game goes with it.
 * @type {(state: State) => State}
 */
export function dropGoal(state) {
  const { game } = state;
  if (!game?.hasTypedGoal) return state;
  const usual = { ...game, goal: "blank-last", hasTypedGoal: false };
  const fits = !misfit(game.start, cellsOfGoal(usual.goal, game.size));
  return fits ? begin(state, usual) : { ...begin(state, usual), game: null, failure: "This board needs its finished board. Type that, and press Set." };
}

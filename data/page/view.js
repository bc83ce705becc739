// Draws a state. Everything is set as text, never as markup.

import { sizeName } from "./address.js";
import { GOALS, cellsOfGoal, play, reachableGoal } from "./board.js";
import { boardOf, isSolved, movesLeft, offer, progress } from "./state.js";
import { counted, deepest, place, pushedCell, status } from "./words.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {import("./state.js").Game} Game
 */

/** @type {Record<string, string>} The way that the tiles go, by the gap's move. */
const ARROWS = { u: "↓", d: "↑", l: "→", r: "←" };

/** @param {string} id */
export const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {(tag: string, text: unknown) => HTMLElement} */
export const made = (tag, text) => Object.assign(document.createElement(tag), { textContent: String(text) });

/**
 * A screen reader repeats a live region whenever it is written, so it is written only when it changes.
 * @type {(id: string, text: string) => void}
 */
function say(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** @type {(game: Game, hinted: number) => void} */
function drawBoard(game, hinted) {
  const { rows, cols } = game.size;
  const tray = element("board");
  const board = boardOf(game);
  const goal = cellsOfGoal(game.goal, game.size);
  // Each tile keeps its button, so that it slides. Alike tiles are told apart by where they started.
  const first = game.start.map((tile, cell) => (tile ? cell + Number(cell < game.start.indexOf(0)) : 0));
  const buttons = play(first, game.pushes.join(""), game.size) ?? first;
  document.body.style.cssText = `--rows: ${rows}; --cols: ${cols}`;
  if (tray.dataset.start !== game.start.join()) tray.replaceChildren(...game.start.filter(Boolean).map((tile) => made("button", tile)));
  tray.dataset.start = game.start.join();
  for (const [cell, tile] of board.entries()) {
    const button = /** @type {HTMLElement | undefined} */ (tray.children[buttons[cell] - 1]);
    if (!button) continue;
    const row = Math.floor(cell / cols);
    button.tabIndex = -1;
    button.dataset.cell = String(cell);
    button.style.cssText = `--row: ${row}; --col: ${cell % cols}`;
    button.className = cell === hinted ? "hinted" : tile === goal[cell] ? "home" : goal.includes(tile) ? "" : "free";
    button.setAttribute("aria-label", `Tile ${tile}, row ${row + 1}, column ${(cell % cols) + 1}`);
  }
  element("target").replaceChildren(...goal.map((tile) => Object.assign(made("span", tile === 0 ? "" : (tile ?? "?")), { className: tile === null ? "free" : "" })));
  element("target").setAttribute("aria-label", `Goal: ${goal.map((tile) => (tile === 0 ? "gap" : (tile ?? "any"))).join(" ")}`);
  element("goal-picture").hidden = cols > 6 || rows > 6;
}

/** @type {(game: Game, plan: import("./state.js").Plan | null) => void} */
function drawSteps(game, plan) {
  const list = element("steps");
  const { steps, done } = progress(game, plan);
  const hasTwins = new Set(game.start).size < game.start.length;
  let board = plan?.from ?? game.start;
  const items = steps.map((step, index) => {
    const item = made("li", `${board[pushedCell(board, step, game)]}${hasTwins ? ARROWS[step[0]] : ""}`);
    item.classList.toggle("done", index < done);
    board = play(board, step, game.size) ?? board;
    return item;
  });
  list.replaceChildren(...items);
  const current = items[done];
  current?.setAttribute("aria-current", "step");
  list.scrollLeft = current ? current.offsetLeft - list.clientWidth / 3 : list.scrollWidth;
}

/** @param {import("./state.js").Rules} choice */
function drawChoice(choice) {
  const name = sizeName(choice.size);
  if (!element("size").querySelector(`[value="${name}"]`)) element("size").append(new Option(`${choice.size.rows} × ${choice.size.cols}`, name));
  element("size").value = name;
  element("own-goal").hidden = typeof choice.goal === "string";
  element("goal").value = typeof choice.goal === "string" ? choice.goal : "own";
  element("metric").checked = choice.metric === "multi";
  element("depth").max = String(deepest(choice));
  say("range", `Moves from solved, 1 to ${deepest(choice)}`);
}

/** @type {(id: string, text: string) => void} */
function drawOffer(id, text) {
  element(id).hidden = !text;
  say(id, text);
}

/** @param {State} state */
export function draw(state) {
  const { game, request } = state;
  const [headline, detail] = status(state);
  say("status", headline);
  say("made", detail);
  drawChoice(state.choice);
  element("retry").hidden = !state.failure;
  element("cancel").hidden = !game || !request || (game.start.length <= 9 && Boolean(request.board));
  if (!game) return;

  const plan = state.plan?.detour ? null : state.plan;
  const { steps, done } = progress(game, plan);
  const isOpen = !state.isUnsolvable && !isSolved(game);
  const isTold = isOpen && plan && (state.showsHint || state.showsSolution);
  drawBoard(game, isTold ? pushedCell(boardOf(game), steps[done], game) : -1);
  element("hint").disabled = !isOpen;
  element("reveal").disabled = !isOpen && !state.showsSolution;
  element("undo").disabled = !game.pushes.length && !state.replaced.length;
  element("restart").disabled = !game.pushes.length;
  element("share").disabled = false;

  const otherGoal = state.isUnsolvable && reachableGoal(boardOf(game), game.size);
  const shorter = offer(state);
  drawOffer("other-goal", otherGoal ? `Or use the goal it can reach: ${GOALS[otherGoal]}` : "");
  drawOffer("shorter", shorter ? `Switch to a shorter way: ${shorter.detour ? "at most " : ""}${counted(movesLeft(game, shorter))}` : "");

  element("reveal").setAttribute("aria-expanded", String(state.showsSolution));
  element("solution").hidden = !state.showsSolution || state.isUnsolvable;
  element("back").disabled = done < 1;
  element("forward").disabled = !plan || done === steps.length;
  element("watch").disabled = element("forward").disabled;
  say("watch", state.isWatching ? "Pause" : "Watch");
  say("place", place(state, game));
  drawSteps(game, state.showsSolution ? plan : null);
}

// Draws a state: the game and its forms.

import { sizeName } from "./address.js";
import { GOALS, cellsOfGoal, play, reachableGoal } from "./board.js";
import { children, element, made, say, sayOrHide, setVariables } from "./dom.js";
import { drawPicture, piece } from "./picture/view.js";
import { boardOf, byOrigin, isSolved, lengthOf, movesLeft, offer, progress, pushedCell } from "./plan.js";
import { choiceOf } from "./state.js";
import { WAYS, counted, place, status, whereIs } from "./words.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {import("./plan.js").Game} Game
 * @typedef {import("./plan.js").Plan} Plan
 */

/** @type {Record<string, string>} The way that the tiles go, by the gap's move. */
const ARROWS = { u: "↓", d: "↑", l: "→", r: "←" };

/**
 * What a tile shows: its number, or its piece of the picture. `origin` is the cell that it started in.
 * @type {(game: Game, origin: number) => HTMLElement}
 */
const face = (game, origin) => (game.picture ? piece(origin, game.size) : made("span", game.start[origin], "number"));

/** @type {(game: Game, step: string | undefined) => void} */
function drawBoard(game, step) {
  const { cols } = game.size;
  const goal = cellsOfGoal(game.goal, game.size);
  const origins = boardOf(byOrigin(game));
  const hinted = step ? pushedCell(origins, step, game) : -1;
  const tile = (/** @type {number} */ origin) => {
    const button = Object.assign(made("button"), { tabIndex: -1, hidden: !game.start[origin] });
    button.append(face(game, origin));
    return button;
  };
  const buttons = children("board", [game.start, game.size, Boolean(game.picture)], () => game.start.map((_, origin) => tile(origin)));
  for (const [cell, number] of boardOf(game).entries()) {
    const button = buttons[origins[cell] - 1];
    if (!button) continue;
    setVariables(button, { row: Math.floor(cell / cols), col: cell % cols });
    button.dataset.cell = String(cell);
    button.dataset.arrow = cell === hinted && step ? ARROWS[step[0]] : "";
    button.className = cell === hinted ? "hinted" : number === goal[cell] ? "home" : goal.includes(number) ? "" : "free";
    button.setAttribute("aria-label", `Tile ${number}, ${whereIs(cell, cols)}`);
  }
}

/** @param {Game} game */
function drawGoal({ goal, size, picture }) {
  const cells = cellsOfGoal(goal, size);
  const cell = (/** @type {number | null} */ tile, /** @type {number} */ place) => {
    if (tile === 0) return made("span", "", "gap");
    return picture ? piece(picture.order[place], size) : made("span", tile ?? "?", tile === null ? "free" : "");
  };
  children("target", [cells, size, picture?.order], () => cells.map(cell));
  element("target").setAttribute("aria-label", `Goal: ${cells.map((tile) => (tile === 0 ? "gap" : (tile ?? "any"))).join(" ")}`);
  element("goal-picture").hidden = !picture && Math.max(size.rows, size.cols) > 6;
}

/** @type {(game: Game, plan: Plan | undefined) => void} */
function drawSteps(game, plan) {
  const { steps, done } = progress(game, plan);
  const makeItems = () => {
    let origins = boardOf(byOrigin(game), plan?.after);
    return steps.map((step, index) => {
      const cell = pushedCell(origins, step, game);
      const tile = game.picture ? `the tile in ${whereIs(cell, game.size.cols)}` : game.start[origins[cell] - 1];
      const button = made("button");
      button.dataset.step = String(index);
      button.setAttribute("aria-label", `Step ${index + 1}: push ${tile} ${WAYS[step[0]]}`);
      button.append(made("small", index + 1), face(game, origins[cell] - 1), made("span", ARROWS[step[0]]));
      origins = play(origins, step, game.size) ?? origins;
      const item = made("li");
      item.append(button);
      return item;
    });
  };
  const items = children("steps", [game.start, game.size, Boolean(game.picture), plan?.after, steps], makeItems);
  for (const [index, item] of items.entries()) {
    const button = /** @type {HTMLElement} */ (item.firstChild);
    button.classList.toggle("done", index < done);
    button.tabIndex = index === Math.min(done, items.length - 1) ? 0 : -1;
    if (index === done) button.setAttribute("aria-current", "step");
    else button.removeAttribute("aria-current");
  }
  const list = element("steps");
  list.scrollLeft = items[done] ? items[done].offsetLeft - (list.clientWidth - items[done].offsetWidth) / 3 : list.scrollWidth;
}

/** @type {(state: State, game: Game) => void} */
function drawGame(state, game) {
  const plan = state.plans.at(-1);
  const { steps, done } = progress(game, plan);
  const isOpen = !state.isUnsolvable && !isSolved(game);
  setVariables(element("game"), game.size);
  drawBoard(game, isOpen && (state.showsHint || state.showsSolution) ? steps[done] : undefined);
  drawGoal(game);
  // None of these is of use then, and a phone needs their room for the remedies.
  element("actions").hidden = state.isUnsolvable && !game.pushes.length;
  element("hint").disabled = !isOpen;
  element("reveal").disabled = !isOpen && !state.showsSolution;
  element("undo").disabled = !game.pushes.length;
  element("restart").disabled = !game.pushes.length;

  const otherGoal = state.isUnsolvable && !game.picture && reachableGoal(boardOf(game), game.size);
  const shorter = isOpen && offer(game, plan);
  const isExact = shorter && progress(game, shorter).done >= 0;
  sayOrHide("other-goal", otherGoal ? `Or use the goal it can reach: ${GOALS[otherGoal]}` : "");
  sayOrHide("shorter", shorter ? `Switch to a shorter way: ${isExact ? "" : "at most "}${counted(lengthOf(movesLeft(game, shorter), game))}` : "");
  element("prove").hidden = !isOpen || done < 0 || Boolean(state.request || shorter || plan?.isShortest) || plan?.proof === "too large";

  element("reveal").setAttribute("aria-expanded", String(state.showsSolution));
  element("solution").hidden = !state.showsSolution || state.isUnsolvable;
  element("back").disabled = done < 1;
  element("forward").disabled = done < 0 || done === steps.length;
  element("watch").disabled = element("forward").disabled;
  say("watch", state.isWatching ? "Pause" : "Watch");
  say("place", place(state, game));
  drawSteps(game, state.showsSolution ? plan : undefined);
}

/** @param {State} state */
function drawChoice(state) {
  const { size, goal, metric } = choiceOf(state);
  const name = sizeName(size);
  if (!element("size").querySelector(`[value="${name}"]`)) element("size").append(new Option(`${size.rows} × ${size.cols}`, name));
  element("size").value = name;
  element("own-goal").hidden = typeof goal === "string";
  element("goal").value = typeof goal === "string" ? goal : "own";
  element("metric").checked = metric === "multi";
  element("depth").max = String(state.deepest ?? "");
  say("range", state.deepest ? `Moves from solved, 1 to ${state.deepest}` : "Moves from solved");
}

/** @param {State} state */
function drawTyped(state) {
  const { board, goal, hasGoal, mistake } = state.typed;
  const lines = (/** @type {string} */ text) => text.split("\n").length;
  for (const [id, text] of [["tiles", board], ["goal-tiles", goal]]) {
    if (element(id).value !== text) element(id).value = text;
    element(id).setAttribute("rows", String(Math.min(Math.max(3, choiceOf(state).size.rows, lines(board), lines(text)), 17)));
  }
  element("goal-box").toggleAttribute("open", hasGoal);
  sayOrHide("board-error", mistake?.box === "board" ? mistake.message : "");
  sayOrHide("goal-error", mistake?.box === "goal" ? mistake.message : "");
  const remedies = mistake?.remedies ?? [];
  const button = (/** @type {string} */ label, /** @type {number} */ index) => {
    const remedy = Object.assign(made("button", label), { type: "button" });
    remedy.dataset.remedy = String(index);
    return remedy;
  };
  children("remedies", remedies, () => remedies.map(({ label }, index) => button(label, index)));
}

/** @param {State} state */
export function draw(state) {
  const { game, request } = state;
  const focused = document.activeElement;
  const [headline, detail] = status(state);
  say("status", headline);
  say("made", detail);
  sayOrHide("retry", state.failure && (game || state.shuffle ? "Try again" : "Start a new puzzle"));
  element("cancel").hidden = !game || !request || (Boolean(request.search) && (game.start.length <= 9 || isSolved(game)));
  for (const id of ["board", "actions", "goal-picture", "share"]) element(id).hidden = !game;
  for (const part of /** @type {const} */ (["picture", "shuffle", "share", "storage"])) sayOrHide(`${part}-note`, state.notes[part] ?? "");
  drawPicture(state);
  drawChoice(state);
  drawTyped(state);
  for (const id of ["solution", "other-goal", "shorter", "prove"]) element(id).hidden ||= !game;
  if (game) drawGame(state, game);

  // A control that is hidden, disabled or made anew must not take the keyboard's place with it.
  const isLost = focused && focused !== document.body && (!focused.getClientRects().length || focused.matches(":disabled"));
  if (isLost) element(state.draft?.stage ? "stage" : game ? "board" : "status").focus({ preventScroll: true });
}

// Joins the controls, the solver and the view to the one state.

import { gameIn, rulesIn, sizeNamed, toAddress } from "./address.js";
import { cellsOfGoal, movesTo, play, reachableGoal } from "./board.js";
import { Solver } from "./solver.js";
import * as change from "./state.js";
import { ShapeError, misfit, needsMoreRows, readCells } from "./typed.js";
import { draw, element, made } from "./view.js";
import { deepest } from "./words.js";

/** @typedef {import("./state.js").State} State */

/**
 * An arrow or a swipe slides a tile its way, so the gap goes the other.
 * @type {Record<string, string | undefined>}
 */
const MOVES_BY_KEY = { ArrowUp: "d", ArrowDown: "u", ArrowLeft: "r", ArrowRight: "l" };
const SWIPE_PIXELS = 24;
const USUAL_DEPTH = 12;

const address = new URLSearchParams(location.search);
const solver = new Solver((request, reply) => update(change.receive(state, request, reply)));
let state = change.empty(rulesIn(address));
let timer = 0;

/** @param {State} next */
function update(next) {
  if (!next.isWatching || next.game !== state.game) clearTimeout(timer);
  if (next.isWatching && next.game !== state.game) timer = setTimeout(() => update(change.watch(state)), Number(element("speed").value));
  state = next;
  solver.follow(state.request);
  draw(state);
  try {
    // The address has the game. The history's entry also keeps, over a reload, what is not for sharing.
    const { replaced, plan, best, showsSolution } = state;
    if (state.game) history.replaceState({ replaced, plan, best, showsSolution }, "", `?${toAddress(state.game)}`);
  } catch {
    // A browser may refuse many changes in a short time; a later move will get through.
  }
}

/** @type {(id: string, kind: string, listen: (event: any) => void) => void} */
const on = (id, kind, listen) => element(id).addEventListener(kind, listen);

/** @type {(id: string, step: (state: State) => State) => void} */
const onClick = (id, step) => on(id, "click", () => update(step(state)));

function focusBoard() {
  element("board").focus({ preventScroll: true });
  scrollTo({ top: 0 });
}

/** @type {(id: string, message: string) => void} */
function complain(id, message) {
  element(id).textContent = message;
  if (message) element(id).scrollIntoView({ block: "nearest" });
}

// ---- The game's buttons

onClick("hint", (state) => change.show(state, { showsHint: true }));
onClick("reveal", (state) => change.show(state, { showsSolution: !state.showsSolution, isWatching: false }));
onClick("undo", change.undo);
onClick("restart", change.restart);
onClick("back", change.back);
onClick("forward", change.forward);
onClick("watch", (state) => (state.isWatching ? change.show(state, { isWatching: false }) : change.watch(state)));
onClick("shorter", change.takeOffer);
onClick("retry", change.retry);
onClick("cancel", change.stop);
onClick("other-goal", (state) => change.choose(state, { goal: reachableGoal(state.game?.start ?? [], state.choice.size) }, USUAL_DEPTH));
// These vanish once they are used, and the keyboard's place must not vanish with them.
for (const id of ["shorter", "retry", "cancel", "other-goal"]) on(id, "click", focusBoard);

on("share", "click", async () => {
  const link = new URL(`?${state.game ? toAddress(state.game) : ""}`, location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    element("shared").textContent = "Link copied.";
  } catch {
    element("shared").textContent = `Copy this link: ${link}`;
  }
});
on("share", "blur", () => element("shared").textContent === "Link copied." && (element("shared").textContent = ""));

// ---- A new puzzle

/** @param {Partial<import("./state.js").Rules>} choice */
function choose(choice) {
  const typed = Math.max(Math.round(Number(element("depth").value)) || USUAL_DEPTH, 1);
  update(change.choose(state, choice, Math.min(typed, deepest({ ...state.choice, ...choice }))));
}

/** @param {number | undefined} depth */
function shuffle(depth) {
  complain("shuffle-error", "");
  update(change.shuffle(state, depth));
  focusBoard();
}

on("size", "change", () => choose({ size: sizeNamed(element("size").value) }));
on("goal", "change", () => element("goal").value !== "own" && choose({ goal: element("goal").value }));
on("metric", "change", () => choose({ metric: element("metric").checked ? "multi" : "single" }));
on("mix", "click", () => shuffle(undefined));
on("shuffle", "submit", (event) => {
  event.preventDefault();
  const depth = Number(element("depth").value);
  if (Number.isInteger(depth) && depth >= 1 && depth <= deepest(state.choice)) shuffle(depth);
  else complain("shuffle-error", `Choose a whole number from 1 to ${deepest(state.choice)}.`);
});

// ---- A typed board

/**
 * @param {import("./board.js").Size} [chosen] The shape of a flat list.
 * @returns {import("./state.js").Game}
 */
function typedGame(chosen) {
  const goalText = element("goal-tiles").value.trim();
  const { size, cells } = readCells(element("tiles").value, { size: chosen });
  const own = goalText ? readCells(goalText, { size, takesAny: true }) : undefined;
  if (own && (own.size.rows !== size.rows || own.size.cols !== size.cols)) throw new RangeError("The goal has another shape than the board.");
  const keepsGoal = typeof state.choice.goal === "string" || (state.choice.size.cols === size.cols && state.choice.goal.length === cells.length);
  const goal = own?.cells ?? (keepsGoal ? state.choice.goal : "blank-last");
  const fault = misfit(cells, cellsOfGoal(goal, size));
  if (fault) throw new RangeError(fault);
  return { size, goal, metric: state.choice.metric, start: cells.map(Number), pushes: [] };
}

function forgetMistake() {
  complain("tiles-error", "");
  element("shapes").replaceChildren();
}

/** @param {import("./board.js").Size} [chosen] */
function setTyped(chosen) {
  forgetMistake();
  try {
    update(change.begin(state, typedGame(chosen)));
    focusBoard();
  } catch (error) {
    for (const size of error instanceof ShapeError ? error.sizes : []) {
      const button = Object.assign(made("button", `${size.rows} × ${size.cols}`), { type: "button", onclick: () => setTyped(size) });
      element("shapes").append(button);
    }
    complain("tiles-error", /** @type {Error} */ (error).message);
    element("shapes").querySelector("button")?.focus();
  }
}

on("type", "submit", (event) => {
  event.preventDefault();
  setTyped();
});
on("type", "input", forgetMistake);
// Phones' keyboards do not all send a key for Enter, but all say that a line break is coming.
on("tiles", "beforeinput", (event) => {
  if (event.inputType !== "insertLineBreak" || needsMoreRows(element("tiles").value)) return;
  event.preventDefault();
  setTyped();
});

// ---- Moving tiles

/** @param {Element} target */
function pushTile(target) {
  const cell = target.closest("button")?.dataset.cell;
  if (state.game && cell) update(change.push(state, movesTo(change.boardOf(state.game), Number(cell), state.game.size)));
}

// Outside the game's own part of the page, the arrows are left to scroll and to edit.
addEventListener("keydown", (event) => {
  const move = MOVES_BY_KEY[event.key];
  const isInGame = /** @type {Element} */ (event.target).matches("body, .play, .play button");
  if (!move || !state.game || !isInGame || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  let moves = move;
  while (event.shiftKey && play(change.boardOf(state.game), moves + move, state.game.size)) moves += move;
  update(change.push(state, moves));
});

/** @type {PointerEvent | undefined} */
let pressed;
on("board", "pointerdown", (event) => (pressed = event));
addEventListener("pointerup", (event) => {
  if (!pressed) return;
  const across = event.clientX - pressed.clientX;
  const down = event.clientY - pressed.clientY;
  if (Math.hypot(across, down) < SWIPE_PIXELS) pushTile(/** @type {Element} */ (pressed.target));
  else if (Math.abs(across) > Math.abs(down)) update(change.push(state, across > 0 ? "l" : "r"));
  else update(change.push(state, down > 0 ? "u" : "d"));
  pressed = undefined;
});
// A screen reader's or a keyboard's click comes with no pointer.
on("board", "click", ({ detail, target }) => detail === 0 && pushTile(target));

// ---- The first game

let game = null;
try {
  game = gameIn(address);
} catch (error) {
  complain("tiles-error", `The link's board cannot be used. ${/** @type {Error} */ (error).message}`);
}
update(game ? change.reload(state, game, history.state) : change.shuffle(state, USUAL_DEPTH, true));

// The game's buttons and forms, and the ways to push a tile.

import { sizeNamed, toAddress } from "./address.js";
import { movesTo, play, reachableGoal } from "./board.js";
import { element, numberAt, on } from "./dom.js";
import * as entry from "./entry.js";
import { boardOf } from "./plan.js";
import * as change from "./state.js";
import { note, state, update } from "./store.js";
import { isFinished } from "./typed.js";

/** @typedef {import("./state.js").State} State */

/**
 * An arrow or a swipe slides a tile its way, so the gap goes the other.
 * @type {Record<string, string | undefined>}
 */
const MOVES_BY_KEY = { ArrowUp: "d", ArrowDown: "u", ArrowLeft: "r", ArrowRight: "l" };
const SWIPE_PIXELS = 24;

/** @type {(id: string, step: (state: State) => State) => void} */
const onClick = (id, step) => on(id, "click", () => update(step(state)));

export function showBoard() {
  element("board").focus({ preventScroll: true });
  scrollTo({ top: 0 });
}

// ---- The game's buttons

onClick("hint", (state) => ({ ...state, showsHint: true }));
onClick("reveal", (state) => ({ ...state, showsSolution: !state.showsSolution, isWatching: false }));
onClick("undo", change.undo);
onClick("restart", change.restart);
onClick("back", change.back);
onClick("forward", change.forward);
onClick("watch", (state) => (state.isWatching ? { ...state, isWatching: false } : change.watch(state)));
onClick("shorter", change.takeOffer);
onClick("prove", change.prove);
onClick("retry", change.retry);
onClick("cancel", change.stop);
onClick("other-goal", (state) => (state.game ? change.choose(state, { goal: reachableGoal(boardOf(state.game), state.game.size) }, change.USUAL_DEPTH) : state));
on("steps", "click", (event) => update(change.goTo(state, () => numberAt(event, "step"))));
// What these show is at the top, where large text may have put it out of sight.
for (const id of ["hint", "reveal", "shorter"]) on(id, "click", () => scrollTo({ top: 0 }));

on("share", "click", async () => {
  if (!state.game) return;
  const link = new URL(`?${toAddress(state.game)}`, location.href).href;
  const aside = state.game.picture ? " It has numbered tiles, since your picture stays here." : "";
  try {
    await navigator.clipboard.writeText(link);
    note("share", `Link copied.${aside}`);
  } catch {
    note("share", `Copy this link: ${link}${aside}`);
  }
});

// ---- A new puzzle

/** @param {Partial<import("./plan.js").Rules>} choice */
function choose(choice) {
  update(change.choose(state, choice, Math.max(Math.round(Number(element("depth").value)) || change.USUAL_DEPTH, 1)));
}

/** @param {number | undefined} depth */
function shuffle(depth) {
  update(change.shuffle(state, { ...change.choiceOf(state), depth }));
  showBoard();
}

on("size", "change", () => choose({ size: sizeNamed(element("size").value) }));
on("goal", "change", () => element("goal").value !== "own" && choose({ goal: element("goal").value }));
on("metric", "change", () => choose({ metric: element("metric").checked ? "multi" : "single" }));
on("mix", "click", () => shuffle(undefined));
on("shuffle", "submit", (event) => {
  event.preventDefault();
  const depth = Number(element("depth").value);
  if (Number.isInteger(depth) && depth >= 1 && depth <= (state.deepest ?? depth)) return shuffle(depth);
  note("shuffle", `Choose a whole number from 1${state.deepest ? ` to ${state.deepest}` : " up"}.`);
  element("shuffle-note").scrollIntoView({ block: "nearest" });
});

// A list that kept the focus would take the next arrow key, which is meant for the tiles. So it gives the
// focus to the board, unless the keyboard is still going through its options.
let isBrowsing = false;
for (const id of ["size", "goal", "speed"]) {
  on(id, "keydown", (event) => (isBrowsing = event.key !== "Enter" && event.key !== "Tab"));
  on(id, "keyup", () => (isBrowsing = false));
  on(id, "change", () => isBrowsing || showBoard());
}

// ---- A typed board

/** @param {State} next */
function enter(next) {
  update(next);
  const { mistake } = state.typed;
  if (!mistake) return showBoard();
  element(`${mistake.box}-error`).scrollIntoView({ block: "nearest" });
  element("remedies").querySelector("button")?.focus();
}

on("tiles", "input", () => update(entry.type(state, { board: element("tiles").value })));
on("goal-tiles", "input", () => {
  const typed = entry.type(state, { goal: element("goal-tiles").value });
  update(typed.typed.goal.trim() ? typed : entry.dropGoal(typed));
});
on("goal-box", "toggle", () => {
  const typed = entry.type(state, { hasGoal: element("goal-box").hasAttribute("open") });
  if (typed.typed.hasGoal !== state.typed.hasGoal) update(typed.typed.hasGoal ? typed : entry.dropGoal(typed));
});
on("remedies", "click", (event) => {
  const remedy = state.typed.mistake?.remedies?.[numberAt(event, "remedy")];
  if (remedy) enter(entry.remedy(state, remedy));
});
on("type", "submit", (event) => {
  event.preventDefault();
  enter(entry.submit(state));
});
// Phones' keyboards do not all send a key for Enter, but all say that a line break is coming.
on("tiles", "beforeinput", (event) => {
  const { value, selectionStart } = element("tiles");
  if (event.inputType !== "insertLineBreak" || selectionStart !== value.length || !isFinished(value)) return;
  event.preventDefault();
  enter(entry.submit(state));
});

// ---- Moving tiles

/**
 * The moves that push the tile at which an event began. None where that is not in line with the gap.
 * @param {Event} event
 */
const movesOfTile = (event) => (state.game && numberAt(event, "cell") >= 0 ? movesTo(boardOf(state.game), numberAt(event, "cell"), state.game.size) : "");

addEventListener("keydown", (event) => {
  const move = MOVES_BY_KEY[event.key];
  const isInField = /** @type {Element} */ (event.target).matches("textarea, select, input[type=number]");
  if (!move || !state.game || state.draft?.stage || isInField || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  let moves = move;
  while (event.shiftKey && play(boardOf(state.game), moves + move, state.game.size)) moves += move;
  update(change.push(state, moves));
  element("board").scrollIntoView({ block: "nearest" });
});

/** @type {PointerEvent | undefined} */
let pressed;
on("board", "pointerdown", (event) => (pressed = event.button === 0 ? event : undefined));
addEventListener("pointercancel", () => (pressed = undefined));
addEventListener("pointerup", (event) => {
  if (!pressed) return;
  const across = event.clientX - pressed.clientX;
  const down = event.clientY - pressed.clientY;
  const swiped = Math.abs(across) > Math.abs(down) ? (across > 0 ? "l" : "r") : down > 0 ? "u" : "d";
  const moves = movesOfTile(pressed);
  // A swipe moves the tile that it starts on, and only the way that this tile can go.
  if (Math.hypot(across, down) < SWIPE_PIXELS || moves[0] === swiped) update(change.push(state, moves));
  pressed = undefined;
});
// A screen reader's or a keyboard's click comes with no pointer.
on("board", "click", (event) => event.detail === 0 && update(change.push(state, movesOfTile(event))));

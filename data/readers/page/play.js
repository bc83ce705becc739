// Joins the controls to the game.

import { GOALS, SIDES, pushedTile, sideOf } from "./board.js";
import { Game } from "./game.js";
import { Solver } from "./solver.js";
import { needsMoreRows, readBoard } from "./typed.js";
import { draw, element, reachableGoal } from "./view.js";

/**
 * An arrow or a swipe slides a tile its way, so the gap goes the other.
 * @type {Record<string, string | undefined>}
 */
const MOVES_BY_KEY = { ArrowUp: "d", ArrowDown: "u", ArrowLeft: "r", ArrowRight: "l" };
const SWIPE_PIXELS = 24;

const solver = new Solver();
const mode = { showsHint: false, showsSolution: false, isWatching: false, notice: "" };
/** @type {Game | null} */
let game = null;
let timer = 0;

/** On 3x3 these are the farthest boards. Beyond, a deeper shuffle takes too long to confirm. */
function deepest() {
  const side = Number(element("size").value);
  return side === 3 ? (element("goal").value === "snail" ? 30 : 31) : side === 4 ? 45 : 30;
}

function show() {
  element("range").textContent = `Moves from solved, 1 to ${deepest()}`;
  element("depth").max = String(deepest());
  draw(game, { ...mode, isBusy: solver.isBusy });
}

/** @param {Game} asked */
function think(asked, board = asked.board) {
  solver.ask({ side: sideOf(board), goal: asked.goal, board }, ({ moves, isShortest = false, error }) => {
    if (moves !== undefined) asked.learn(board, { moves, isShortest });
    if (error) mode.notice = error;
    show();
  });
}

/** Follows up any change of the board. */
function moved() {
  if (!game) return;
  Object.assign(mode, { showsHint: false, notice: "" });
  const plan = game.planFrom();
  if (game.isSolvable && !plan) think(game);
  // After a reload in mid-game, the start's solution is still to be found.
  else if (plan?.moves === "" && !game.planFrom(game.start)) think(game, game.start);
  show();
  try {
    history.replaceState(null, "", `?${game.toAddress()}`);
  } catch {
    // A browser may refuse many changes in a short time; a later move will get through.
  }
}

function pause() {
  clearTimeout(timer);
  mode.isWatching = false;
}

/** @param {Game} next */
function begin(next) {
  pause();
  game = next;
  [element("size").value, element("goal").value] = [String(sideOf(next.board)), next.goal];
  element("tiles-error").textContent = element("shuffle-error").textContent = "";
  moved();
}

/** @param {string | undefined} move */
function play(move) {
  pause();
  if (move) game?.play(move);
  moved();
}

function watch() {
  play(game?.planFrom()?.moves[0]);
  mode.isWatching = Boolean(game?.planFrom()?.moves);
  if (mode.isWatching) timer = setTimeout(watch, Number(element("speed").value));
  show();
}

function undo() {
  pause();
  game?.undo();
  moved();
}

/** @param {Partial<typeof mode>} change */
function reveal(change) {
  Object.assign(mode, change, { notice: "" });
  if (game && !game.planFrom() && !solver.isBusy) think(game);
  show();
}

function focusBoard() {
  element("board").focus({ preventScroll: true });
  scrollTo({ top: 0 });
}

/** @type {(id: string, message: string) => void} */
function complain(id, message) {
  element(id).textContent = message;
  element(id).scrollIntoView({ block: "nearest" });
}

/** @type {(depth: number | undefined, then?: () => void) => void} */
function shuffle(depth, then = focusBoard) {
  pause();
  mode.notice = game ? "Shuffling…" : "";
  const goal = element("goal").value;
  solver.ask({ side: Number(element("size").value), goal, depth }, ({ board, error }) => {
    if (board) {
      begin(new Game(board, goal));
      then();
    } else if (error && game) {
      begin(game);
      complain("shuffle-error", error);
    } else if (error) {
      mode.notice = error;
    }
    show();
  });
  show();
}

const chosenDepth = () => Math.min(Math.max(Math.round(Number(element("depth").value)) || 12, 1), deepest());

/** @type {(id: string, kind: string, listen: (event: any) => void) => void} */
const on = (id, kind, listen) => element(id).addEventListener(kind, listen);

on("hint", "click", () => reveal({ showsHint: true }));
on("reveal", "click", () => {
  reveal({ showsSolution: !mode.showsSolution });
  element("solution").scrollIntoView({ block: "nearest" });
});
on("undo", "click", undo);
on("back", "click", undo);
on("forward", "click", () => play(game?.planFrom()?.moves[0]));
on("watch", "click", () => (mode.isWatching ? play(undefined) : watch()));
on("offer", "click", () => game && begin(new Game(game.board, reachableGoal(game) ?? game.goal)));
on("cancel", "click", () => {
  solver.cancel();
  mode.notice = "";
  show();
});
on("size", "change", () => shuffle(chosenDepth(), () => {}));
on("goal", "change", () => game && begin(new Game(game.board, element("goal").value)));
on("mix", "click", () => shuffle(undefined));
on("shuffle", "submit", (event) => {
  event.preventDefault();
  if (String(chosenDepth()) === element("depth").value) shuffle(chosenDepth());
  else complain("shuffle-error", `Choose a whole number from 1 to ${deepest()}.`);
});

on("type", "submit", (event) => {
  event.preventDefault();
  try {
    begin(new Game(readBoard(element("tiles").value), element("goal").value));
    focusBoard();
  } catch (error) {
    complain("tiles-error", /** @type {Error} */ (error).message);
  }
});
on("tiles", "input", () => (element("tiles-error").textContent = ""));
// Phones' keyboards do not all send a key for Enter, but all say that a line break is coming.
on("tiles", "beforeinput", (event) => {
  if (event.inputType !== "insertLineBreak" || needsMoreRows(element("tiles").value)) return;
  event.preventDefault();
  element("tiles").form?.requestSubmit();
});

// Outside the game's own part of the page, the arrows are left to scroll and to edit.
addEventListener("keydown", (event) => {
  const [move, target] = [MOVES_BY_KEY[event.key], /** @type {Element} */ (event.target)];
  if (!move || event.altKey || event.ctrlKey || event.metaKey || !target.matches("body, .play, .play button")) return;
  event.preventDefault();
  play(move);
});

/** @type {PointerEvent | undefined} */
let pressed;
on("board", "pointerdown", (event) => (pressed = event));
addEventListener("pointerup", (event) => {
  if (!pressed || !game) return;
  const [across, down] = [event.clientX - pressed.clientX, event.clientY - pressed.clientY];
  const [board, tile] = [game.board, Number(/** @type {Element} */ (pressed.target).closest("button")?.textContent)];
  pressed = undefined;
  if (Math.hypot(across, down) < SWIPE_PIXELS) play([..."udlr"].find((move) => pushedTile(board, move) === tile));
  else if (Math.abs(across) > Math.abs(down)) play(across > 0 ? "l" : "r");
  else play(down > 0 ? "u" : "d");
});
// A screen reader's or a keyboard's click comes with no pointer.
on("board", "click", ({ detail, target }) => {
  const board = game?.board;
  if (detail === 0 && board) play([..."udlr"].find((move) => pushedTile(board, move) === Number(target.textContent)));
});

const address = new URLSearchParams(location.search);
let fault = "";
try {
  game = Game.fromAddress(address);
} catch (error) {
  fault = `The link's board cannot be used. ${/** @type {Error} */ (error).message}`;
}
if (game) {
  begin(game);
} else {
  const [side, goal] = [Number(address.get("size")), address.get("goal") ?? ""];
  element("size").value = String(SIDES.includes(side) ? side : 3);
  element("goal").value = Object.hasOwn(GOALS, goal) ? goal : "blank-last";
  shuffle(12, () => fault && complain("tiles-error", fault));
}

// Draws a game. Everything is set as text, never as markup.

import { GOALS, canReach, pushedTile, sideOf } from "./board.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {{ showsHint: boolean, showsSolution: boolean, isWatching: boolean, isBusy: boolean, notice: string }} Mode
 */

/** @param {string} id */
export const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {number} count */
const counted = (count) => `${count} move${count === 1 ? "" : "s"}`;

/** @type {(tag: string, text: unknown) => HTMLElement} */
const made = (tag, text) => Object.assign(document.createElement(tag), { textContent: String(text || "") });

/** @param {Game} game */
export const reachableGoal = (game) => Object.keys(GOALS).find((goal) => canReach(game.board, goal));

/** @type {(game: Game, mode: Mode) => [string, string]} */
function words(game, mode) {
  const [plan, count] = [game.planFrom(), game.made.length];
  if (!game.isSolvable) {
    const advice = reachableGoal(game) ? "Does yours have another goal?" : "Are two tiles swapped?";
    return ["This board cannot reach this goal", advice];
  }
  if (!plan) return [mode.isBusy ? "Thinking…" : "Ask for a hint to go on", `${counted(count)} made`];
  if (!plan.moves && !count) return ["Solved!", "Shuffle it, or type your own board."];
  if (!plan.moves) {
    const best = game.planFrom(game.start);
    if (!best) return ["Solved!", `You took ${counted(count)}.`];
    if (!best.isShortest) return ["Solved!", `You took ${counted(count)}. The shortest is at most ${Math.min(count, best.moves.length)}.`];
    const extra = count - best.moves.length;
    return ["Solved!", `You took ${counted(count)}${extra ? `, ${extra} more than the shortest.` : ": the shortest there is."}`];
  }
  const left = plan.isShortest ? `${counted(plan.moves.length)} left` : `At most ${counted(plan.moves.length)} left`;
  const push = mode.showsHint || mode.showsSolution ? `: push ${pushedTile(game.board, plan.moves[0])}` : "";
  const proof = plan.isShortest ? "by the shortest way · " : mode.isBusy ? "looking for a shorter way… · " : "";
  return [left + push, `${proof}${counted(count)} made`];
}

/** @type {(game: Game, hinted: number | undefined) => void} */
function drawBoards(game, hinted) {
  const [side, board] = [sideOf(game.board), element("board")];
  document.body.style.setProperty("--side", String(side));
  if (board.children.length !== side * side - 1) {
    board.replaceChildren(...Array.from({ length: side * side - 1 }, (_, index) => made("button", index + 1)));
  }
  game.board.forEach((tile, cell) => {
    const [button, row, col] = [/** @type {HTMLElement} */ (board.children[tile - 1]), Math.floor(cell / side), cell % side];
    if (!button) return;
    button.tabIndex = -1;
    button.style.cssText = `--row: ${row}; --col: ${col}`;
    button.className = tile === hinted ? "hinted" : tile === game.target[cell] ? "home" : "";
    button.setAttribute("aria-label", `Tile ${tile}, row ${row + 1}, column ${col + 1}`);
  });
  element("target").replaceChildren(...game.target.map((tile) => made("span", tile)));
  element("target").setAttribute("aria-label", `Goal: ${game.target.map((tile) => tile || "gap").join(" ")}`);
}

/** @param {Game} game */
function drawSteps(game) {
  const [list, items] = [element("steps"), game.tiles().map((tile) => made("li", tile))];
  items.slice(0, game.made.length).forEach((item) => item.classList.add("done"));
  list.replaceChildren(...items);
  const current = items[game.made.length];
  current?.setAttribute("aria-current", "step");
  list.scrollLeft = current ? current.offsetLeft - list.clientWidth / 3 : list.scrollWidth;
}

/** @type {(game: Game | null, mode: Mode) => void} */
export function draw(game, mode) {
  element("cancel").hidden = !mode.isBusy || (mode.notice === "" && game?.board.length === 9) || !game;
  const [status, detail] = game ? words(game, mode) : ["Loading…", ""];
  element("status").textContent = mode.notice || status;
  element("made").textContent = mode.notice ? "" : detail;
  if (!game) return;
  const [next, offer] = [game.planFrom()?.moves, game.isSolvable ? undefined : reachableGoal(game)];
  drawBoards(game, next && (mode.showsHint || mode.showsSolution) ? pushedTile(game.board, next[0]) : undefined);
  element("hint").disabled = element("reveal").disabled = !game.isSolvable || next === "";
  element("forward").disabled = element("watch").disabled = !next;
  element("undo").disabled = element("back").disabled = !game.made;
  element("offer").hidden = !offer;
  element("offer").textContent = offer ? `Use the goal it can reach: ${GOALS[offer]}` : "";
  element("watch").textContent = mode.isWatching ? "Pause" : "Watch";
  element("reveal").setAttribute("aria-expanded", String(mode.showsSolution));
  element("solution").hidden = !mode.showsSolution || !game.isSolvable;
  if (mode.showsSolution) drawSteps(game);
}

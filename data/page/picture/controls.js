// The ways to give the page a picture, and to set it up.

import { showBoard } from "../controls.js";
import { element, numberAt, on } from "../dom.js";
import { begin, choiceOf } from "../state.js";
import { note, state, update } from "../store.js";
import * as edit from "./draft.js";
import { looksOf, matched, twins } from "./likeness.js";
import { load, sheetOf } from "./photos.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** @type {Record<string, [number, number] | undefined>} Across and down. */
const OFFSETS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
/** An arrow key moves a corner by this share of the photo, and ten times as far with Shift. */
const NUDGE = 0.004;
const STAGE_BEFORE = /** @type {const} */ ({ gap: "frame", goal: "gap", finished: "goal", alike: "goal" });
const STAGE_AFTER = /** @type {const} */ ({ frame: "gap", gap: "goal", goal: "alike" });

/** @type {(step: (draft: Draft) => Draft) => void} */
function change(step) {
  if (state.draft) update({ ...state, draft: step(state.draft) });
}

/**
 * Opens a stage, or with none goes back to the game.
 * @param {Draft} draft
 */
function open(draft) {
  update({ ...state, draft, isWatching: false, notes: {} });
  if (!draft.stage) return showBoard();
  element("stage").focus();
  scrollTo({ top: 0 });
}

/** @param {Draft} draft */
function solve(draft) {
  const game = edit.gameOf(draft.picture, choiceOf(state).metric);
  // Looking the set-up over again must not lose the moves that were made.
  const isSame = JSON.stringify(draft.picture) === JSON.stringify(state.game?.picture);
  update({ ...(isSame ? state : begin(state, game)), draft: edit.goTo(draft, null), showsSolution: true });
  showBoard();
}

// ---- Getting a picture

/** @type {(file: File | undefined, isFinished: boolean) => Promise<void>} */
async function take(file, isFinished) {
  if (!file) return;
  try {
    const photo = await load(file);
    open(isFinished && state.draft ? edit.frameFinished(state.draft, photo) : edit.start(photo, { rows: 3, cols: 3 }));
  } catch (error) {
    note("picture", /** @type {Error} */ (error).message);
    element("picture-note").scrollIntoView({ block: "nearest" });
  }
}

for (const id of ["file", "camera", "finished"]) {
  on(`pick-${id}`, "click", () => element(id).click());
  on(id, "change", () => {
    take(element(id).files?.[0], id === "finished");
    // Otherwise the same file could not be chosen again.
    element(id).value = "";
  });
}

/**
 * A picture that comes once the tiles are cut is the finished one.
 * @type {(event: Event, data: DataTransfer | null) => void}
 */
function receive(event, data) {
  if (!data?.files.length) return;
  event.preventDefault();
  take(data.files[0], ["goal", "finished", "alike"].includes(state.draft?.stage ?? ""));
}

// Cells that are copied from a spreadsheet come with a picture of themselves, and are meant as text.
addEventListener("paste", (event) => (event.target instanceof HTMLTextAreaElement && event.clipboardData?.getData("text")) || receive(event, event.clipboardData));
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => receive(event, event.dataTransfer));

// ---- The frame

for (const id of ["rows", "cols"]) {
  for (let count = 2; count <= edit.MOST_IN_LINE; count++) element(id).append(new Option(String(count)));
  on(id, "change", () => change((draft) => edit.resize(draft, { ...draft.picture.size, [id]: Number(element(id).value) })));
}

/**
 * A drag that starts anywhere on the photo moves the nearest corner, so a finger need not hide it.
 * @type {{ corner: number, from: import("./frame.js").Point, event: PointerEvent } | undefined}
 */
let drag;
on("framing", "pointerdown", (event) => {
  if (!state.draft) return;
  const { left, top, width, height } = element("framing").getBoundingClientRect();
  const { corners } = edit.framedIn(state.draft);
  const distances = corners.map(([x, y]) => Math.hypot(left + x * width - event.clientX, top + y * height - event.clientY));
  const corner = distances.indexOf(Math.min(...distances));
  drag = { corner, from: corners[corner], event };
  element("framing").setPointerCapture(event.pointerId);
});
on("framing", "pointermove", ({ clientX, clientY, pointerId }) => {
  if (!drag || pointerId !== drag.event.pointerId) return;
  const { corner, from, event } = drag;
  const { width, height } = element("framing").getBoundingClientRect();
  change((draft) => edit.moveCorner(draft, corner, [from[0] + (clientX - event.clientX) / width, from[1] + (clientY - event.clientY) / height]));
});
on("framing", "lostpointercapture", () => {
  element(`corner-${drag?.corner}`)?.focus({ preventScroll: true });
  drag = undefined;
});
on("framing", "keydown", (event) => {
  const offset = OFFSETS[event.key];
  if (!offset || !state.draft) return;
  event.preventDefault();
  const corner = numberAt(event, "corner");
  const [x, y] = edit.framedIn(state.draft).corners[corner];
  const step = event.shiftKey ? 10 * NUDGE : NUDGE;
  change((draft) => edit.moveCorner(draft, corner, [x + offset[0] * step, y + offset[1] * step]));
});

// ---- The pieces

on("pieces", "click", (event) => numberAt(event, "cell") >= 0 && change((draft) => edit.tap(draft, numberAt(event, "cell"))));
on("pieces", "keydown", (event) => {
  const offset = OFFSETS[event.key];
  if (!offset || !state.draft) return;
  event.preventDefault();
  const next = element("pieces").children[numberAt(event, "cell") + offset[0] + offset[1] * state.draft.picture.size.cols];
  if (next instanceof HTMLElement) next.focus();
});
on("new-group", "click", () => change(edit.newGroup));

// ---- From stage to stage

on("stage-back", "click", () => {
  const { draft, game } = state;
  if (!draft?.stage) return;
  open(draft.stage === "frame" ? edit.cancel(draft, game?.picture) : edit.goTo(draft, STAGE_BEFORE[draft.stage]));
});
on("stage-next", "click", () => {
  const { draft } = state;
  if (!draft?.stage) return;
  if (draft.stage === "alike") return solve(draft);
  if (draft.stage !== "finished") return open(edit.goTo(draft, STAGE_AFTER[draft.stage]));
  const { size, gap } = draft.picture;
  const [pieces, finished] = [draft.picture, edit.framedIn(draft)].map((framed) => looksOf(sheetOf(framed).pixels, size));
  open(edit.takeMatch(draft, matched(pieces, finished, gap), twins(pieces, gap)));
});
on("reopen", "click", () => state.draft && open(edit.reopen(state.draft)));
on("pairs", "click", (event) => {
  const picture = state.game?.picture;
  if (state.draft && picture && numberAt(event, "one") >= 0) solve(edit.swap({ ...state.draft, picture }, numberAt(event, "one"), numberAt(event, "other")));
});

// Draws the setting up of a picture puzzle, and gives the game its picture.

import { children, element, made, say, setVariables } from "../dom.js";
import { whereIs } from "../words.js";
import { framedIn, laidOut } from "./draft.js";
import { isConvex, perspective } from "./frame.js";
import { looksOf, mostAlike } from "./likeness.js";
import { photoNamed, sheetOf } from "./photos.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {import("./draft.js").Picture} Picture
 * @typedef {import("../board.js").Size} Size
 */

const PAIRS_OFFERED = 3;
/** Each stage's title, what it asks for, and the button that ends it. */
const STAGES = {
  frame: ["1 of 4: Fit the frame", "Drag each corner to a corner of the tiles, until the lines run between them.", "Next"],
  gap: ["2 of 4: Mark the gap", "Tap the empty place.", "Next"],
  goal: ["3 of 4: Make the picture", "Tap two tiles to swap them, until this is the finished picture. The gap can move too.", "Next"],
  finished: ["3 of 4: Frame the finished picture", "Drag each corner to a corner of the finished picture.", "Match the tiles"],
  alike: ["4 of 4: Tiles that look the same", "If some look the same, such as plain sky, mark them all with a tap. Tiles with one mark may end in each other's places.", "Solve"],
};
const FOLDED = "Now move the other corners, until the frame goes round the tiles.";
const MATCHED = "The tiles are matched. If any is wrong, tap two tiles to swap them.";

/**
 * One piece of the picture that the element around it has.
 * @type {(cell: number, size: Size) => HTMLElement}
 */
export function piece(cell, { cols }) {
  const span = made("span", "", "piece");
  setVariables(span, { x: cell % cols, y: Math.floor(cell / cols) });
  return span;
}

/**
 * Gives an element the picture that its pieces show. Its address is long, so it is set only when it changes.
 * @type {(id: string, picture: Picture | undefined) => void}
 */
function setSheet(id, picture) {
  const target = element(id);
  const key = JSON.stringify(picture ? [picture.photo, picture.corners, picture.size] : null);
  if (target.dataset.sheet === key) return;
  target.dataset.sheet = key;
  target.classList.toggle("pictured", Boolean(picture));
  for (const name of ["--sheet", "--aspect"]) target.style.removeProperty(name);
  if (!picture) return;
  const { url, pixels } = sheetOf(picture);
  setVariables(target, { ...picture.size, sheet: `url("${url}")`, aspect: pixels.width / pixels.height });
}

/**
 * The lines between the tiles, as an SVG path. A folded frame has only its outline.
 * @type {(corners: import("./frame.js").Corners, size: Size) => string}
 */
function gridPath(corners, { rows, cols }) {
  if (!isConvex(corners)) return `M${corners.join("L")}Z`;
  const inPhoto = perspective(corners);
  const across = Array.from({ length: rows + 1 }, (_, row) => `M${inPhoto(0, row / rows)}L${inPhoto(1, row / rows)}`);
  const down = Array.from({ length: cols + 1 }, (_, col) => `M${inPhoto(col / cols, 0)}L${inPhoto(col / cols, 1)}`);
  return [...across, ...down].join("");
}

/** @param {Draft} draft */
function drawFrame(draft) {
  const { photo, corners } = framedIn(draft);
  const { url, pixels } = photoNamed(photo);
  const { rows, cols } = draft.picture.size;
  children("photo", photo, () => [Object.assign(new Image(), { src: url, alt: "Your picture", draggable: false })]);
  setVariables(element("framing"), { aspect: pixels.width / pixels.height });
  element("lines").setAttribute("d", gridPath(corners, draft.picture.size));
  for (const [corner, [x, y]] of corners.entries()) setVariables(element(`corner-${corner}`), { x, y });
  element("rows").value = String(rows);
  element("cols").value = String(cols);
}

/** @param {Draft} draft */
function drawPieces(draft) {
  const { size, gap, groups } = draft.picture;
  setSheet("pieces", draft.picture);
  const pieces = laidOut(draft);
  const buttons = children("pieces", size, () => pieces.map(() => made("button")));
  for (const [cell, button] of buttons.entries()) {
    const group = draft.stage === "alike" ? groups[pieces[cell]] : 0;
    const isGap = pieces[cell] === gap;
    button.dataset.cell = String(cell);
    button.dataset.mark = isGap ? "Gap" : group ? String(group) : "";
    button.className = isGap ? "piece gap" : "piece";
    button.tabIndex = cell === 0 ? 0 : -1;
    setVariables(button, { x: pieces[cell] % size.cols, y: Math.floor(pieces[cell] / size.cols) });
    button.setAttribute("aria-label", `${isGap ? "Gap" : `Piece ${pieces[cell] + 1}`}, ${whereIs(cell, size.cols)}${group ? `, group ${group}` : ""}`);
    button.setAttribute("aria-pressed", String(draft.stage === "gap" ? isGap : cell === draft.picked || group > 0));
  }
}

/**
 * The pairs of tiles whose swap is likeliest to make an unsolvable picture right.
 * @param {Picture} picture
 */
function pairButtons(picture) {
  const { size, gap, order } = picture;
  return mostAlike(looksOf(sheetOf(picture).pixels, size), gap, PAIRS_OFFERED).map(([one, other]) => {
    const button = made("button");
    Object.assign(button.dataset, { one, other });
    button.setAttribute("aria-label", `Swap ${whereIs(order.indexOf(one), size.cols)} and ${whereIs(order.indexOf(other), size.cols)}`);
    button.append(piece(one, size), piece(other, size), made("span", "Swap"));
    return button;
  });
}

/** @param {import("../state.js").State} state */
export function drawPicture({ draft, game, isUnsolvable }) {
  const stage = draft?.stage;
  const stuck = isUnsolvable ? game?.picture : undefined;
  element("game").hidden = Boolean(stage);
  element("editor").hidden = !stage;
  element("reopen").hidden = !draft;
  // Its messages must be seen whichever of the two is shown.
  const home = element(stage ? "stage-notes" : "upload-notes");
  if (element("picture-note").parentNode !== home) home.append(element("picture-note"));
  setSheet("game", game?.picture);
  children("pairs", stuck ?? null, () => (stuck ? pairButtons(stuck) : []));
  if (!draft || !stage) return;

  const [title, task, next] = STAGES[stage];
  const isFraming = stage === "frame" || stage === "finished";
  const isFolded = !isConvex(framedIn(draft).corners);
  say("stage", title);
  say("task", isFolded ? FOLDED : stage === "goal" && draft.isMatched ? MATCHED : task);
  say("stage-next", next);
  say("stage-back", stage === "frame" ? "Cancel" : "Back");
  element("stage-next").disabled = isFolded || (stage === "gap" && draft.picture.gap < 0);
  element("framing").hidden = !isFraming;
  element("pieces").hidden = isFraming;
  element("cuts").hidden = stage !== "frame";
  element("pick-finished").hidden = stage !== "goal";
  element("new-group").hidden = stage !== "alike" || !draft.picture.groups.includes(draft.group);
  if (isFraming) drawFrame(draft);
  else drawPieces(draft);
}

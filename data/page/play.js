// Joins the solver, the view and the storage to the one state, and opens the first game.

import { readAddress } from "./address.js";
import "./controls.js";
import { element } from "./dom.js";
import "./picture/controls.js";
import { photosIn } from "./picture/draft.js";
import { keepOnly, restore } from "./picture/photos.js";
import { Solver } from "./solver.js";
import * as change from "./state.js";
import { save, saved } from "./storage.js";
import { note, state, subscribe, update } from "./store.js";
import { draw } from "./view.js";

/** @typedef {import("./state.js").State} State */

const solver = new Solver((request, reply) => update(change.receive(state, request, reply)));
let timer = 0;

subscribe((before) => {
  const hasMoved = state.game !== before.game;
  if (!state.isWatching || hasMoved) clearTimeout(timer);
  if (state.isWatching && hasMoved) timer = setTimeout(() => update(change.watch(state)), Number(element("speed").value));
  solver.follow(state.request);
  draw(state);
  const isKept = keepOnly(photosIn(state)) && save(state);
  if (!isKept && !state.notes.storage) note("storage", "This browser will not keep your work, so a reload would lose it.");
});

/** @returns {State} */
function opened() {
  try {
    const linked = readAddress(new URLSearchParams(location.search));
    return "start" in linked ? change.begin(state, linked) : change.shuffle(state, { ...linked, depth: change.USUAL_DEPTH, mayBeAnyDepth: true });
  } catch (error) {
    return { ...state, failure: `This link is damaged. ${/** @type {Error} */ (error).message}` };
  }
}

const earlier = saved();
update(earlier && (await restore(photosIn(earlier))) ? earlier : opened());

// The one state, and the one place where it changes.

import { EMPTY, settled } from "./state.js";

/** @typedef {import("./state.js").State} State */

export let state = EMPTY;

/** @type {(before: State) => void} */
let listen = () => {};

/** @param {(before: State) => void} listener It is called after each change. */
export function subscribe(listener) {
  listen = listener;
}

/** @param {State} next */
export function update(next) {
  const before = state;
  state = settled(next);
  listen(before);
}

/** @type {(part: keyof State["notes"], text: string) => void} */
export const note = (part, text) => update({ ...state, notes: { ...state.notes, [part]: text } });

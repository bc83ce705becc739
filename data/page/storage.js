// Keeps the state over a reload. It is the tab's own storage, so each tab has its own puzzle.

import { toAddress } from "./address.js";

/** @typedef {import("./state.js").State} State */

/** Its number must change with the shape of the state. */
const KEY = "slidebase-state-1";

/**
 * Saves the state, and puts its puzzle in the address. False where the browser will not keep it.
 * @param {State} state
 */
export function save(state) {
  try {
    if (state.game && location.search !== `?${toAddress(state.game)}`) history.replaceState(null, "", `?${toAddress(state.game)}`);
  } catch {
    // A browser may refuse many changes of address in a short time. The state is saved beside the one that stays.
  }
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ address: location.search, state }));
    return true;
  } catch {
    return false;
  }
}

/**
 * The saved state, unless the page was opened by a link.
 * @returns {State | undefined}
 */
export function saved() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  try {
    const { address, state } = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    return visit?.type !== "navigate" && address === location.search ? { ...state, request: null, isWatching: false, notes: {} } : undefined;
  } catch {
    return undefined;
  }
}

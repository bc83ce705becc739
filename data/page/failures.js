// What the player is told when the solver fails. The cause goes to the browser's console.

export const NOT_LOADED = "The solver could not be loaded. Check your connection, and try again.";
export const FAILED = "The solver could not finish. Try again, or choose a smaller puzzle.";

/** An error whose message is written for the player. */
export class Failure extends Error {}

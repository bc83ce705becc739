// The page's side of the worker. Only the latest request matters.

import { NOT_LOADED } from "./failures.js";

/**
 * @typedef {import("./state.js").Request} Request
 * @typedef {import("./state.js").Reply} Reply
 */

/** Ending the worker also ends its tables, so a request first gets this long to end by itself. */
const GRACE_MILLISECONDS = 400;

export class Solver {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Request | null} */
  #running = null;
  /** @type {Request | null} */
  #wanted = null;
  #timer = 0;
  #listen;

  /** @param {(request: Request, reply: Reply) => void} listen */
  constructor(listen) {
    this.#listen = listen;
  }

  /**
   * Makes this the one request to work on.
   * @param {Request | null} request
   */
  follow(request) {
    if (request === this.#wanted) return;
    this.#wanted = request;
    if (!this.#running) this.#start();
    else this.#timer ||= setTimeout(() => this.#end(true), GRACE_MILLISECONDS);
  }

  /** @param {boolean} replacesWorker */
  #end(replacesWorker) {
    const ended = this.#running;
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#running = null;
    if (replacesWorker) {
      this.#worker?.terminate();
      this.#worker = undefined;
    }
    if (this.#wanted !== ended) this.#start();
  }

  #start() {
    const request = this.#wanted;
    if (!request) return;
    this.#running = request;
    const receive = (/** @type {Reply} */ reply) => {
      if (request !== this.#running) return;
      // A worker remembers that a download failed, so trying again takes a new one.
      if (reply.end || reply.error) this.#end(Boolean(reply.error));
      this.#listen(request, reply);
    };
    this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => receive(data);
    this.#worker.onerror = () => receive({ error: NOT_LOADED });
    this.#worker.postMessage(request);
  }
}

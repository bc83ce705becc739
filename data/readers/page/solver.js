// The page's side of the worker. Only the latest request matters.

/**
 * With a board it asks for solutions, each better than the last; without, for a new board.
 * @typedef {{ side: number, goal: string, board?: readonly number[], depth?: number }} Request
 * @typedef {{ moves?: string, isShortest?: boolean, board?: number[], isOver?: boolean, error?: string }} Reply
 * @typedef {{ request: Request, listen: (reply: Reply) => void }} Job
 */

/** Ending the worker also ends its tables, so a search first gets this long to end by itself. */
const GRACE_MILLISECONDS = 2500;

export class Solver {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Job | undefined} */
  #running;
  /** @type {Job | undefined} */
  #waiting;
  #timer = 0;

  get isBusy() {
    return this.#running !== undefined;
  }

  /**
   * @param {Request} request
   * @param {Job["listen"]} listen
   */
  ask(request, listen) {
    if (this.#running && !this.#waiting) this.#timer = setTimeout(() => this.#replaceWorker(), GRACE_MILLISECONDS);
    this.#waiting = { request, listen };
    if (!this.#running) this.#startNext();
  }

  cancel() {
    this.#waiting = undefined;
    this.#replaceWorker();
  }

  #replaceWorker() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#startNext();
  }

  #startNext() {
    clearTimeout(this.#timer);
    const job = (this.#running = this.#waiting);
    this.#waiting = undefined;
    if (!job) return;
    this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => {
      if (data.isOver) this.#startNext();
      job.listen(data);
    };
    this.#worker.onerror = () => {
      this.cancel();
      job.listen({ isOver: true, error: "The solver did not load. Check the connection, and reload." });
    };
    this.#worker.postMessage(job.request);
  }
}

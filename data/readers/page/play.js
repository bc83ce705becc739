import { Table } from "../js/slidebase.mjs";

const STEP_MILLISECONDS = 350;

/**
 * An arrow slides a tile its way, so the blank goes the other.
 * @type {Record<string, string | undefined>}
 */
const MOVES_BY_KEY = { ArrowUp: "d", ArrowDown: "u", ArrowLeft: "r", ArrowRight: "l" };

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (element(id));

class Game {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.board = [...table.goal];
    /** @type {number | undefined} */
    this.timer = undefined;
    this.buttons = new Map(table.goal.filter(Boolean).map((tile) => [tile, this.addTile(tile)]));
  }

  /** @param {number} tile */
  addTile(tile) {
    const button = element("board").appendChild(document.createElement("button"));
    button.textContent = String(tile);
    button.addEventListener("click", () => this.play([..."udlr"].find((move) => this.pushed(move) === tile)));
    return button;
  }

  /**
   * The tile that a move would push.
   * @param {string} move
   */
  pushed(move) {
    return this.table.step(this.board, move)?.[this.board.indexOf(0)];
  }

  /**
   * The player's move, if it is one.
   * @param {string | undefined} move
   */
  play(move) {
    const next = move && this.table.step(this.board, move);
    if (next) this.set(next);
  }

  /** @param {number[]} board */
  set(board) {
    this.stop();
    this.show(board);
  }

  /** @param {number[]} board */
  show(board, withHint = false) {
    const { cols, goal } = this.table;
    const moves = this.table.solve(board);
    this.board = board;
    const hinted = withHint && moves ? this.pushed(moves[0]) : undefined;
    const movable = [..."udlr"].map((move) => this.pushed(move));
    for (const [tile, button] of this.buttons) {
      const cell = board.indexOf(tile);
      const [row, col] = [Math.floor(cell / cols), cell % cols];
      button.style.translate = `${100 * col}% ${100 * row}%`;
      button.className = tile === hinted ? "hint" : goal[cell] === tile ? "home" : "";
      button.setAttribute("aria-label", `Tile ${tile}, row ${row + 1}, column ${col + 1}`);
      button.setAttribute("aria-disabled", String(!movable.includes(tile)));
    }
    element("status").textContent = describe(moves) + (hinted ? `: push ${hinted}` : "");
    element("error").textContent = "";
  }

  watch() {
    const advance = () => {
      const move = this.table.nextMove(this.board);
      const next = move && this.table.step(this.board, move);
      if (next) this.show(next);
      if (!this.table.distance(this.board)) this.stop();
    };
    element("watch").textContent = "Stop";
    this.timer = window.setInterval(advance, STEP_MILLISECONDS);
    advance();
  }

  stop() {
    window.clearInterval(this.timer);
    this.timer = undefined;
    element("watch").textContent = "Watch the solution";
  }
}

/** @param {string | null} moves */
function describe(moves) {
  if (moves === null) return "Unsolvable: two tiles must be swapped";
  return moves ? `${moves.length} ${moves.length === 1 ? "move" : "moves"} left` : "Solved!";
}

/**
 * Every digit is a tile. Whatever is neither a digit, a blank nor a separator makes it no board.
 * @param {string} text
 */
function readBoard(text) {
  const marks = text.normalize("NFKC").replace(/-1(?![\d-])|[x_]/gi, "0").replace(/[\s,;/|[\](){}"']/g, "");
  return [...marks].map(Number);
}

/**
 * @param {string} id
 * @param {() => void} action
 */
function onSubmit(id, action) {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    try {
      action();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      element("error").textContent = "A board is the tiles 1 to 8, once each, with 0 or x for the gap.";
    }
  });
}

async function start() {
  const response = await fetch("../../3x3.sbt");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const table = new Table(await response.arrayBuffer());
  const game = new Game(table);
  const shuffle = () => game.set(table.randomBoard(input("distance").valueAsNumber));

  onSubmit("shuffle", shuffle);
  onSubmit("type", () => game.set(readBoard(input("tiles").value)));
  element("hint").addEventListener("click", () => {
    game.stop();
    game.show(game.board, true);
  });
  element("watch").addEventListener("click", () => (game.timer ? game.stop() : game.watch()));
  document.addEventListener("keydown", (event) => {
    const move = MOVES_BY_KEY[event.key];
    if (!move || event.target instanceof HTMLInputElement || event.altKey || event.metaKey) return;
    event.preventDefault();
    game.play(move);
  });
  input("distance").max = String(table.greatestDistance);
  element("game").removeAttribute("disabled");
  shuffle();
}

start().catch((/** @type {Error} */ error) => {
  element("status").textContent = `Cannot use 3x3.sbt: ${error.message}`;
});

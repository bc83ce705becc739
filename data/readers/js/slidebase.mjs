/**
 * Reads Slidebase's full and compact tables: shortest solutions of sliding-tile puzzles of up to 12
 * cells. For Node and browsers. MIT OR Apache-2.0.
 *
 *     const table = new Table(await (await fetch("3x3.sbt")).arrayBuffer());
 *     table.solve([2, 3, 4, 1, 5, 0, 7, 6, 8]); // "ullddrurdllurdruldr"
 *
 * A board is its tiles in reading order, with 0 for the blank. A move is the way the blank goes:
 * u, d, l or r. An unsolvable board gives null, an invalid one throws RangeError, and a file that
 * cannot be used throws TableError.
 */

const TRAILER = 64;
const WRAP = 63;

/** The bytes are not a whole full or compact table, or they are damaged. */
export class TableError extends Error {
  name = "TableError";
}

export class Table {
  /** @type {Uint8Array} */
  #entries;
  /** @type {boolean} */
  #isCompact;
  /** @type {number} The number of boards, solvable or not. */
  #count;

  /** @param {ArrayBufferLike | ArrayBufferView} file The bytes of a .sbt file; they are not copied. */
  constructor(file) {
    const bytes = ArrayBuffer.isView(file)
      ? new Uint8Array(file.buffer, file.byteOffset, file.byteLength)
      : new Uint8Array(file);
    if (bytes.length < TRAILER || String.fromCharCode(...bytes.subarray(-8)) !== "SLIDETBL") {
      throw new TableError("not a Slidebase table, or cut short");
    }
    const trailer = bytes.slice(-TRAILER);
    const fields = new DataView(trailer.buffer);
    const [kind, rows, cols, greatestDistance] = trailer;
    const [cells, version] = [rows * cols, fields.getUint16(54, true)];
    if (version > 1) throw new TableError(`format version ${version} needs a later reader`);
    if (fields.getUint32(48, true) !== crc32(trailer.fill(0, 48, 52))) {
      throw new TableError("the trailer is damaged");
    }
    const isKnown = (kind === 1 || kind === 3) && version === 1 && fields.getUint16(52, true) === TRAILER;
    if (!isKnown || Math.min(rows, cols) < 2 || cells > 12) throw new TableError("not a full or compact table");

    /** @readonly */
    this.rows = rows;
    /** @readonly */
    this.cols = cols;
    /** @readonly */
    this.greatestDistance = greatestDistance;
    /** @readonly @type {readonly number[]} */
    this.goal = Object.freeze([...trailer.subarray(16, 16 + cells)]);
    this.#entries = bytes.subarray(0, -TRAILER);

    if (!isBoard(this.goal, cells) || trailer.subarray(16 + cells, 48).some(Boolean)) {
      throw new TableError("the trailer's goal is no board");
    }
    this.#isCompact = kind === 3;
    this.#count = this.goal.reduce((product, tile) => product * (tile + 1), 1);
    const count = this.#isCompact ? Math.ceil(this.#count / 16) : this.#count;
    if (this.#entries.length !== count || fields.getBigUint64(8, true) !== BigInt(count)) {
      throw new TableError("the file has the wrong length");
    }
    if (count <= 4 << 20 && crc32(this.#entries) !== fields.getUint32(4, true)) {
      throw new TableError("the entries are damaged");
    }
  }

  /**
   * The shortest solution that sorts first when u < d < l < r.
   * @param {ArrayLike<number>} board
   * @returns {string | null}
   */
  solve(board) {
    let tiles = this.#checked(board);
    if (!this.#isSolvable(tiles)) return null;
    if (this.#isCompact) return this.#walkCompact(tiles);
    let [distance, move] = this.#claim(tiles);
    let moves = "";
    while (distance-- > 0) {
      const next = this.#slide(tiles, move);
      const [claimed, nextMove] = next ? this.#claim(next) : [NaN, ""];
      if (!next || claimed !== distance) throw new TableError("damaged: a move leads no nearer");
      [moves, tiles, move] = [moves + move, next, nextMove];
    }
    return moves;
  }

  /**
   * The moves left.
   * @param {ArrayLike<number>} board
   * @returns {number | null}
   */
  distance(board) {
    return this.solve(board)?.length ?? null;
  }

  /**
   * The solution's first letter, or an empty string at the goal.
   * @param {ArrayLike<number>} board
   * @returns {string | null}
   */
  nextMove(board) {
    return this.solve(board)?.slice(0, 1) ?? null;
  }

  /**
   * The board after a move, or null where the blank would leave the board.
   * @param {ArrayLike<number>} board
   * @param {string} move
   * @returns {number[] | null}
   */
  step(board, move) {
    if (!/^[udlr]$/.test(move)) throw new RangeError("a move is u, d, l or r");
    return this.#slide(this.#checked(board), move);
  }

  /**
   * One of the boards at this distance, all equally likely. It scans a full table. In a compact one it solves
   * random boards until one fits, which for a rare distance is slow beyond 3x3.
   * @param {number} distance
   * @param {() => number} random Gives a number from 0 up to 1.
   * @returns {number[]}
   */
  randomBoard(distance, random = Math.random) {
    if (!Number.isInteger(distance) || distance < 0 || distance > this.greatestDistance) {
      throw new RangeError(`the distances are 0 to ${this.greatestDistance}`);
    }
    if (this.#isCompact) return this.#drawCompact(distance, random);
    const [entries, cells, stored] = [this.#entries, this.goal.length, distance % WRAP];
    const mayWrap = stored + WRAP <= this.greatestDistance;
    let [chosen, found] = [0, 0];
    for (let rank = 0; rank < entries.length; rank++) {
      if (entries[rank] >> 2 !== stored) continue;
      if (mayWrap && this.#oddness(unrank(rank, cells)) !== distance % 2) continue;
      if (random() * ++found < 1) chosen = rank;
    }
    const board = unrank(chosen, cells);
    if (this.distance(board) !== distance) throw new TableError("damaged: a distance is wrong");
    return board;
  }

  /** @param {number[]} tiles */
  #isSolvable(tiles) {
    return (inversions(tiles) + inversions(this.goal) + this.#oddness(tiles)) % 2 === 0;
  }

  /**
   * A solvable board's distance modulo 4, from a compact table.
   * @param {number[]} tiles
   */
  #modulo(tiles) {
    const index = (tiles.indexOf(0) * (this.#count / tiles.length) + rankOf(tiles.filter(Boolean))) >> 1;
    return ((this.#entries[index >> 3] >> (index & 7)) & 1) * 2 + this.#oddness(tiles);
  }

  /**
   * The solution; or, where it proves longer than `most`, its first moves.
   * @param {number[]} tiles
   */
  #walkCompact(tiles, most = Infinity) {
    let [moves, modulo] = ["", this.#modulo(tiles)];
    while (tiles.some((tile, cell) => tile !== this.goal[cell])) {
      if (moves.length > most) return moves;
      modulo = (modulo + 3) % 4;
      const before = moves.length;
      for (const move of "udlr") {
        const next = this.#slide(tiles, move);
        if (!next || this.#modulo(next) !== modulo) continue;
        [tiles, moves] = [next, moves + move];
        break;
      }
      if (moves.length === before || moves.length > this.greatestDistance) break;
    }
    if (modulo !== 0 || moves.length > this.greatestDistance || rankOf(tiles) !== rankOf(this.goal)) {
      throw new TableError("damaged: the bits do not lead to the goal");
    }
    return moves;
  }

  /**
   * @param {number} distance
   * @param {() => number} random
   */
  #drawCompact(distance, random) {
    // So many tries miss even a single board less than once in 10^17.
    for (let tries = 40 * this.#count; tries > 0; tries--) {
      const board = unrank(Math.floor(random() * this.#count), this.goal.length);
      if (!this.#isSolvable(board) || this.#modulo(board) !== distance % 4) continue;
      if (this.#walkCompact(board, distance).length === distance) return board;
    }
    throw new TableError("damaged: no board is at that distance");
  }

  /** @param {ArrayLike<number>} board */
  #checked(board) {
    const cells = this.goal.length;
    const tiles = board?.length === cells ? Array.from(board) : [];
    if (isBoard(tiles, cells)) return tiles;
    throw new RangeError(`a board is the integers 0 to ${cells - 1}, each once`);
  }

  /**
   * 1 where the blank's place makes the distance odd.
   * @param {number[]} tiles
   */
  #oddness(tiles) {
    const colour = (/** @type {number} */ cell) => Math.floor(cell / this.cols) + (cell % this.cols);
    return (colour(tiles.indexOf(0)) + colour(this.goal.indexOf(0))) % 2;
  }

  /**
   * The distance and move in a solvable board's entry.
   * @param {number[]} tiles
   * @returns {[number, string]}
   */
  #claim(tiles) {
    const rank = rankOf(tiles);
    const stored = this.#entries[rank] >> 2;
    const distance = stored + WRAP * ((stored + this.#oddness(tiles)) % 2);
    const isFalseGoal = distance === 0 && tiles.some((tile, cell) => tile !== this.goal[cell]);
    if (stored === WRAP || distance > this.greatestDistance || isFalseGoal) {
      throw new TableError("damaged: an entry is no distance");
    }
    return [distance, "udlr"[this.#entries[rank] & 3]];
  }

  /**
   * @param {number[]} tiles
   * @param {string} move
   */
  #slide(tiles, move) {
    const blank = tiles.indexOf(0);
    const row = Math.floor(blank / this.cols) + Number(move === "d") - Number(move === "u");
    const col = (blank % this.cols) + Number(move === "r") - Number(move === "l");
    if (row < 0 || row >= this.rows || col < 0 || col >= this.cols) return null;
    const pushed = tiles[row * this.cols + col];
    return tiles.map((tile) => (tile === 0 ? pushed : tile === pushed ? 0 : tile));
  }
}

/** @type {(tiles: readonly number[], cells: number) => boolean} */
const isBoard = (tiles, cells) =>
  new Set(tiles.filter((tile) => Number.isInteger(tile) && tile >= 0 && tile < cells)).size === cells;

/**
 * The number of smaller tiles after this cell's.
 * @type {(tiles: readonly number[], cell: number) => number}
 */
const digit = (tiles, cell) =>
  tiles.reduce((count, tile, later) => count + Number(later > cell && tile < tiles[cell]), 0);

/** @type {(tiles: readonly number[]) => number} */
const rankOf = (tiles) => tiles.reduce((sum, _, cell) => sum * (tiles.length - cell) + digit(tiles, cell), 0);

/** @type {(tiles: readonly number[]) => number} */
const inversions = (tiles) => tiles.reduce((sum, _, cell) => sum + digit(tiles, cell), 0);

/** @type {(rank: number, cells: number) => number[]} */
function unrank(rank, cells) {
  /** @type {number[]} */
  let tiles = [];
  for (let radix = 1; radix <= cells; rank = Math.floor(rank / radix++)) {
    const first = rank % radix;
    tiles = [first, ...tiles.map((tile) => tile + Number(tile >= first))];
  }
  return tiles;
}

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
  }
  return ~crc >>> 0;
}

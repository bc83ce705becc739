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

/** The length of a full or compact table's trailer, by format version. Versions 2 and 3 hold other kinds. */
const TRAILERS = new Map([[1, 64], [4, 66]]);
const LATEST_VERSION = 4;
/** Every trailer ends in its checksum, its length, the version and the magic. */
const ENDING = 16;
const WRAP = 63;

/** The bytes are not a whole full or compact table, or they are damaged. */
export class TableError extends Error {
  name = "TableError";
}

/** A table's entries, of which none is given out before its checksum has held. */
class Entries {
  #bytes;
  #checksums;
  #shift;
  /** By block, 1 once its checksum has held. */
  #held;

  /**
   * @param {Uint8Array} bytes
   * @param {Uint8Array} checksums Four bytes for each block.
   * @param {number} shift A block has 2 to this power of bytes.
   */
  constructor(bytes, checksums, shift) {
    this.#bytes = bytes;
    this.#checksums = viewOf(checksums);
    this.#shift = shift;
    this.#held = new Uint8Array(checksums.length / 4);
  }

  /** @param {number} index */
  get(index) {
    this.#check(index >> this.#shift);
    return this.#bytes[index];
  }

  all() {
    for (let block = 0; block < this.#held.length; block++) this.#check(block);
    return this.#bytes;
  }

  /** @param {number} block */
  #check(block) {
    if (this.#held[block]) return;
    const start = block << this.#shift;
    const bytes = this.#bytes.subarray(start, start + 2 ** this.#shift);
    if (crc32(bytes) !== this.#checksums.getUint32(4 * block, true)) {
      throw new TableError(`damaged: bytes ${start} to ${start + bytes.length - 1} do not match their checksum`);
    }
    this.#held[block] = 1;
  }
}

export class Table {
  /** @type {Entries} */
  #entries;
  /** @type {boolean} */
  #isCompact;
  /** @type {number} The number of boards, solvable or not. */
  #count;

  /**
   * A file of format version 1 is checked whole, now. In version 4, each block is checked on its first use.
   * @param {ArrayBufferLike | ArrayBufferView} file The bytes of a .sbt file. They are not copied, and must not change.
   */
  constructor(file) {
    const bytes = ArrayBuffer.isView(file)
      ? new Uint8Array(file.buffer, file.byteOffset, file.byteLength)
      : new Uint8Array(file);
    const { trailer, version } = trailerOf(bytes);
    const [kind, rows, cols, greatestDistance] = trailer;
    const cells = rows * cols;
    // Version 1's one checksum is that of a block so large that it has all the entries.
    const [fieldsVersion, shift] = version === 4 ? trailer.subarray(48) : [1, 30];
    const isKnown = (kind === 1 || kind === 3) && fieldsVersion === 1 && shift <= 30;
    if (!isKnown || Math.min(rows, cols) < 2 || cells > 12) throw new TableError("not a full or compact table");

    /** @readonly */
    this.rows = rows;
    /** @readonly */
    this.cols = cols;
    /** @readonly */
    this.greatestDistance = greatestDistance;
    /** @readonly @type {readonly number[]} */
    this.goal = Object.freeze([...trailer.subarray(16, 16 + cells)]);

    if (!isBoard(this.goal, cells) || trailer.subarray(16 + cells, 48).some(Boolean)) {
      throw new TableError("the trailer's goal is no board");
    }
    this.#isCompact = kind === 3;
    this.#count = this.goal.reduce((product, tile) => product * (tile + 1), 1);
    const count = this.#isCompact ? Math.ceil(this.#count / 16) : this.#count;
    const start = count + (version === 4 ? 4 * Math.ceil(count / 2 ** shift) : 0);
    if (bytes.length !== start + trailer.length || viewOf(trailer).getBigUint64(8, true) !== BigInt(count)) {
      throw new TableError("the file has the wrong length");
    }
    const checksums = version === 4 ? bytes.subarray(count, start) : trailer.subarray(4, 8);
    this.#entries = new Entries(bytes.subarray(0, count), checksums, shift);
    if (version === 1) this.#entries.all();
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
    const [entries, cells, stored] = [this.#entries.all(), this.goal.length, distance % WRAP];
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
    return ((this.#entries.get(index >> 3) >> (index & 7)) & 1) * 2 + this.#oddness(tiles);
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
    const entry = this.#entries.get(rankOf(tiles));
    const stored = entry >> 2;
    const distance = stored + WRAP * ((stored + this.#oddness(tiles)) % 2);
    const isFalseGoal = distance === 0 && tiles.some((tile, cell) => tile !== this.goal[cell]);
    if (stored === WRAP || distance > this.greatestDistance || isFalseGoal) {
      throw new TableError("damaged: an entry is no distance");
    }
    return [distance, "udlr"[entry & 3]];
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

/**
 * A file's trailer, once its checksum has held, and its format version.
 * @param {Uint8Array} bytes
 */
function trailerOf(bytes) {
  if (bytes.length < ENDING || String.fromCharCode(...bytes.subarray(-8)) !== "SLIDETBL") {
    throw new TableError("not a Slidebase table, or cut short");
  }
  const ending = viewOf(bytes.subarray(-ENDING));
  const [length, version] = [ending.getUint16(4, true), ending.getUint16(6, true)];
  if (version > LATEST_VERSION) throw new TableError(`format version ${version} needs a later reader`);
  const trailer = bytes.slice(-length);
  if (trailer.length !== length || crc32(trailer.fill(0, -ENDING, 4 - ENDING)) !== ending.getUint32(0, true)) {
    throw new TableError("the trailer is damaged");
  }
  if (length !== TRAILERS.get(version)) throw new TableError("not a full or compact table");
  return { trailer, version };
}

/** @type {(bytes: Uint8Array) => DataView} */
const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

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

/** What each value of its low byte adds to a CRC-32. */
const CRC_STEPS = Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
  return crc;
});

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = -1;
  for (let index = 0; index < bytes.length; index++) crc = (crc >>> 8) ^ CRC_STEPS[(crc ^ bytes[index]) & 0xff];
  return ~crc >>> 0;
}

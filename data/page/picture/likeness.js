// How alike tiles look. A tile's *look* is the mean colour of each of a few patches of it.

/**
 * @typedef {import("../board.js").Size} Size
 * @typedef {{ data: ArrayLike<number>, width: number, height: number }} Pixels
 */

/** Few patches are enough to tell tiles apart, and they forgive a frame that is a little off. */
const PATCHES = 6;
/** This share of each edge is left out, since a tile's rim and its shadow are not in the picture. */
const RIM = 0.1;
/** Colours, from 0 to 255, that differ by no more than this look the same. */
const NOISE = 2;

/** @type {(pixels: Pixels, left: number, top: number, width: number, height: number) => number[]} */
function meanColour({ data, width: stride }, left, top, width, height) {
  const sums = [0, 0, 0];
  let count = 0;
  for (let y = Math.floor(top); y < top + height; y++) {
    for (let x = Math.floor(left); x < left + width; x++) {
      for (let channel = 0; channel < 3; channel++) sums[channel] += data[4 * (y * stride + x) + channel];
      count++;
    }
  }
  return sums.map((sum) => sum / count);
}

/**
 * Each cell's look, as red, green and blue for one patch after another.
 * @type {(pixels: Pixels, size: Size) => number[][]}
 */
export function looksOf(pixels, { rows, cols }) {
  const [width, height] = [pixels.width / cols, pixels.height / rows];
  const share = (1 - 2 * RIM) / PATCHES;
  const patches = [...Array(PATCHES * PATCHES).keys()];
  return Array.from({ length: rows * cols }, (_, cell) =>
    patches.flatMap((patch) => {
      const left = (cell % cols) + RIM + (patch % PATCHES) * share;
      const top = Math.floor(cell / cols) + RIM + Math.floor(patch / PATCHES) * share;
      return meanColour(pixels, left * width, top * height, share * width, share * height);
    }),
  );
}

/** @type {(one: number[], other: number[]) => number} */
const unlikeness = (one, other) => one.reduce((sum, value, place) => sum + (value - other[place]) ** 2, 0);

/**
 * Takes out a photo's own light: over the counted cells, each colour gets the same mean and spread.
 * @type {(looks: number[][], gap: number) => number[][]}
 */
function evened(looks, gap) {
  const counted = looks.filter((_, cell) => cell !== gap).flat();
  const lights = [0, 1, 2].map((channel) => {
    const values = counted.filter((_, place) => place % 3 === channel);
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    const spread = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length);
    // A colour that hardly varies is mostly noise, which must not be blown up.
    return { mean, spread: Math.max(spread, 8) };
  });
  return looks.map((look) => look.map((value, place) => (value - lights[place % 3].mean) / lights[place % 3].spread));
}

/**
 * For each cell, the piece that suits it, by `costs[piece][cell]`. The cheapest pairs are taken first, and
 * then two pieces are swapped wherever that helps. The gap suits any cell, and gets the one that is left.
 * @type {(costs: number[][], gap: number) => number[]}
 */
function assigned(costs, gap) {
  const pairs = costs.flatMap((row, piece) => (piece === gap ? [] : row.map((cost, cell) => ({ cost, piece, cell }))));
  const order = costs.map(() => gap);
  const placed = new Set();
  for (const { piece, cell } of pairs.sort((one, other) => one.cost - other.cost)) {
    if (order[cell] !== gap || placed.has(piece)) continue;
    order[cell] = piece;
    placed.add(piece);
  }
  const cost = (/** @type {number} */ from, /** @type {number} */ to) => (order[from] === gap ? 0 : costs[order[from]][to]);
  for (let hasSwapped = true; hasSwapped; ) {
    hasSwapped = false;
    for (let one = 0; one < order.length; one++) {
      for (let other = 0; other < one; other++) {
        if (cost(one, other) + cost(other, one) >= cost(one, one) + cost(other, other) - 1e-6) continue;
        [order[one], order[other]] = [order[other], order[one]];
        hasSwapped = true;
      }
    }
  }
  return order;
}

/**
 * For each cell of the finished picture, the piece that looks most like it.
 * @type {(pieces: number[][], finished: number[][], gap: number) => number[]}
 */
export function matched(pieces, finished, gap) {
  const own = evened(pieces, gap);
  const match = (/** @type {number} */ leftOut) => {
    const cells = evened(finished, leftOut);
    return assigned(own.map((piece) => cells.map((cell) => unlikeness(piece, cell))), gap);
  };
  // The cell that no piece shows would upset the light, so a first match finds it.
  return match(match(-1).indexOf(gap));
}

/**
 * So many pairs of pieces, the most alike first.
 * @type {(looks: number[][], gap: number, count: number) => [number, number][]}
 */
export function mostAlike(looks, gap, count) {
  const pieces = [...looks.keys()].filter((piece) => piece !== gap);
  const pairs = pieces.flatMap((one) => pieces.filter((other) => other > one).map((other) => ({ one, other, cost: unlikeness(looks[one], looks[other]) })));
  return pairs.sort((first, second) => first.cost - second.cost).slice(0, count).map(({ one, other }) => [one, other]);
}

/**
 * Each piece's group of those that no patch tells apart, from 1; or 0 where it has no twin.
 * @type {(looks: number[][], gap: number) => number[]}
 */
export function twins(looks, gap) {
  const areTwins = (/** @type {number} */ one, /** @type {number} */ other) => other !== gap && looks[one].every((value, place) => Math.abs(value - looks[other][place]) <= NOISE);
  const firsts = looks.map((_, piece) => (piece === gap ? -1 : looks.findIndex((_, other) => areTwins(piece, other))));
  const shared = [...new Set(firsts.filter((first, piece) => firsts.indexOf(first) !== piece))];
  return firsts.map((first) => shared.indexOf(first) + 1);
}

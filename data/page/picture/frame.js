// The frame around a puzzle in a photo, and the perspective that its four corners give.

/**
 * @typedef {readonly [number, number]} Point From 0 to 1, across and down the photo.
 * @typedef {readonly Point[]} Corners Clockwise from the top left.
 */

/** @type {Corners} */
export const WHOLE = [[0, 0], [1, 0], [1, 1], [0, 1]];

/**
 * Whether each corner turns the same way, as those of any view of a rectangle do.
 * @param {Corners} corners
 */
export function isConvex(corners) {
  return corners.every(([x, y], index) => {
    const [nextX, nextY] = corners[(index + 1) % 4];
    const [lastX, lastY] = corners[(index + 3) % 4];
    return (nextX - x) * (lastY - y) - (nextY - y) * (lastX - x) > 0.001;
  });
}

/**
 * The map from a point of the flat puzzle to its place in the photo. Straight lines stay straight under it.
 * @type {(corners: Corners) => (across: number, down: number) => Point}
 */
export function perspective([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  // These say how much smaller the puzzle looks along its width and along its height.
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const wide = (skewX * (y3 - y2) - skewY * (x3 - x2)) / area;
  const high = (skewY * (x1 - x2) - skewX * (y1 - y2)) / area;
  return (across, down) => {
    const depth = 1 + wide * across + high * down;
    const x = x0 + (x1 - x0 + wide * x1) * across + (x3 - x0 + high * x3) * down;
    const y = y0 + (y1 - y0 + wide * y1) * across + (y3 - y0 + high * y3) * down;
    return [x / depth, y / depth];
  };
}

/**
 * What lies within the frame, made flat.
 * @type {(photo: ImageData, corners: Corners, longestSide: number) => ImageData}
 */
export function flattened(photo, corners, longestSide) {
  const edges = corners.map(([x, y], index) => Math.hypot((corners[(index + 1) % 4][0] - x) * photo.width, (corners[(index + 1) % 4][1] - y) * photo.height));
  const aspect = Math.min(Math.max((edges[0] + edges[2]) / (edges[1] + edges[3]), 1 / 8), 8);
  const flat = new ImageData(Math.round(longestSide * Math.min(aspect, 1)), Math.round(longestSide / Math.max(aspect, 1)));
  const inPhoto = perspective(corners);
  for (let row = 0; row < flat.height; row++) {
    for (let col = 0; col < flat.width; col++) {
      const [x, y] = inPhoto((col + 0.5) / flat.width, (row + 0.5) / flat.height);
      blend(photo, x * photo.width - 0.5, y * photo.height - 0.5, flat.data, 4 * (row * flat.width + col));
    }
  }
  return flat;
}

/**
 * Writes the colour at a point that lies between four pixels.
 * @type {(photo: ImageData, x: number, y: number, target: Uint8ClampedArray, place: number) => void}
 */
function blend({ data, width, height }, x, y, target, place) {
  const left = Math.min(Math.max(Math.floor(x), 0), width - 2);
  const top = Math.min(Math.max(Math.floor(y), 0), height - 2);
  for (let channel = 0; channel < 4; channel++) {
    const above = 4 * (top * width + left) + channel;
    const below = above + 4 * width;
    const upper = data[above] + (data[above + 4] - data[above]) * (x - left);
    const lower = data[below] + (data[below + 4] - data[below]) * (x - left);
    target[place + channel] = upper + (lower - upper) * (y - top);
  }
}

// The user's photos. They are made small, and are kept in the tab's own storage and nowhere else.

import { flattened } from "./frame.js";

/**
 * @typedef {import("./draft.js").Framed} Framed
 * @typedef {{ pixels: ImageData, url: string }} Bitmap
 */

const KEY = "slidebase-photo-";
/** In pixels. Three photos of this size fit in the storage that browsers allow. */
const LONGEST_PHOTO = 1400;
const LONGEST_SHEET = 840;
const SHORTEST_SIDE = 16;
const QUALITY = 0.88;

/** @type {Map<string, Bitmap>} */
const photos = new Map();
/** @type {Map<string, Bitmap>} */
const sheets = new Map();

/** @type {(width: number, height: number) => CanvasRenderingContext2D} */
const canvas = (width, height) => /** @type {CanvasRenderingContext2D} */ (Object.assign(document.createElement("canvas"), { width, height }).getContext("2d"));

/**
 * The browser decodes the file, and turns it as its EXIF data says.
 * @type {(url: string) => Promise<CanvasRenderingContext2D>}
 */
async function drawn(url) {
  const image = new Image();
  await new Promise((resolve, reject) => Object.assign(image, { onload: resolve, onerror: reject, src: url }));
  const scale = Math.min(LONGEST_PHOTO / Math.max(image.width, image.height), 1);
  const context = canvas(Math.round(image.width * scale), Math.round(image.height * scale));
  const { width, height } = context.canvas;
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  return context;
}

/** @param {CanvasRenderingContext2D} context */
const pixelsOf = (context) => context.getImageData(0, 0, context.canvas.width, context.canvas.height);

/**
 * Takes a file, and gives the photo's name. It throws a RangeError whose message is for the user.
 * @type {(file: Blob) => Promise<string>}
 */
export async function load(file) {
  const url = URL.createObjectURL(file);
  const context = await drawn(url).catch(() => undefined);
  URL.revokeObjectURL(url);
  if (!context) throw new RangeError("That file is not a picture that this browser can open. Choose a JPEG or PNG, or take a screenshot.");
  if (Math.min(context.canvas.width, context.canvas.height) < SHORTEST_SIDE) throw new RangeError("That picture is too small or too narrow to cut into tiles.");
  const name = Math.random().toString(36).slice(2);
  photos.set(name, { pixels: pixelsOf(context), url: context.canvas.toDataURL("image/jpeg", QUALITY) });
  return name;
}

/**
 * Reads these photos back from the storage. False where one is not there.
 * @type {(names: string[]) => Promise<boolean>}
 */
export async function restore(names) {
  try {
    for (const name of names) {
      const url = sessionStorage.getItem(KEY + name) ?? "";
      photos.set(name, { pixels: pixelsOf(await drawn(url)), url });
    }
    return true;
  } catch {
    return false;
  }
}

/**
 * Has the storage hold these photos, and forgets all others. False where the browser will not keep them.
 * @type {(names: string[]) => boolean}
 */
export function keepOnly(names) {
  for (const name of photos.keys()) if (!names.includes(name)) photos.delete(name);
  try {
    const stored = Object.keys(sessionStorage).filter((key) => key.startsWith(KEY));
    for (const key of stored) if (!names.includes(key.slice(KEY.length))) sessionStorage.removeItem(key);
    for (const name of names) if (!stored.includes(KEY + name)) sessionStorage.setItem(KEY + name, photoNamed(name).url);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} name */
export const photoNamed = (name) => /** @type {Bitmap} */ (photos.get(name));

/**
 * The part of a photo that lies within its frame, made flat. The last few are remembered.
 * @type {(framed: Framed) => Bitmap}
 */
export function sheetOf({ photo, corners }) {
  const key = JSON.stringify([photo, corners]);
  const known = sheets.get(key);
  if (known) return known;
  if (sheets.size >= 4) sheets.clear();
  const pixels = flattened(photoNamed(photo).pixels, corners, LONGEST_SHEET);
  const context = canvas(pixels.width, pixels.height);
  context.putImageData(pixels, 0, 0);
  const sheet = { pixels, url: context.canvas.toDataURL("image/jpeg", QUALITY) };
  sheets.set(key, sheet);
  return sheet;
}

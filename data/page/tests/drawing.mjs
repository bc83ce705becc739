// Draws the pictures that the tests give to the page. `draw` runs in the browser.

/**
 * A landscape as a puzzle: `cells` has, for each cell, the part of the landscape that is there, or -1 for the gap.
 * The tiles fill the quadrilateral `corners` of a photo, in perspective. With `plainSky`, the top row is one colour.
 */
function draw({ rows, cols, cells, width = 600, height = 600, corners, light = 1, plainSky, type = "image/png", isSideways }) {
  const { OffscreenCanvas } = globalThis;
  const scene = new OffscreenCanvas(600, 600).getContext("2d");
  const fill = (colour, path) => ((scene.fillStyle = colour), scene.fill(new globalThis.Path2D(path)));
  const sky = scene.createLinearGradient(0, 0, 500, 380);
  ["#2a62c9", "#8fd0f5", "#ffd9a0"].forEach((colour, stop) => sky.addColorStop(stop / 2, colour));
  fill(sky, "M0 0H600V600H0Z");
  fill("#ffcf33", "M460 40a75 75 0 1 0 1 0Z");
  fill("#fff", "M60 130a35 35 0 0 1 50-40a45 45 0 0 1 85 5a30 30 0 0 1 10 50H80Z");
  fill("#5d5a8c", "M0 400L150 190L260 330L350 240L600 430V600H0Z");
  fill("#f4f4ff", "M150 190L195 248L160 238L140 262L112 243Z");
  fill("#3f9b4f", "M0 450Q200 350 380 440T600 420V600H0Z");
  fill("#2f7fc1", "M200 600Q330 520 290 470Q420 500 400 600Z");
  fill("#c8412f", "M50 470L110 410L170 470Z");
  fill("#f6e7c8", "M62 470H158V550H62Z");
  fill("#6b4226", "M98 500H122V550H98ZM502 470H520V560H502Z");
  fill("#1f6b35", "M511 350L570 490H452Z");
  if (plainSky) fill("#6fb3f0", `M0 0H600V${600 / rows}H0Z`);

  const photo = new OffscreenCanvas(isSideways ? height : width, isSideways ? width : height).getContext("2d");
  if (isSideways) photo.setTransform(0, -1, 1, 0, 0, width);
  photo.fillStyle = "#8a6a4a";
  photo.fillRect(0, 0, width, height);
  // A pinhole camera: each corner's nearness follows from where the two diagonals cross.
  const [a, b, c, d] = corners ?? [[0, 0], [1, 0], [1, 1], [0, 1]];
  const cross = (p, q, r, s) => (q[0] - p[0]) * (s[1] - r[1]) - (q[1] - p[1]) * (s[0] - r[0]);
  const [alongAc, alongBd] = [cross(a, b, b, d) / cross(a, c, b, d), cross(a, b, a, c) / cross(a, c, b, d)];
  const depths = [1 - alongAc, 1 - alongBd, alongAc, alongBd];
  const seen = (u, v) => {
    const weights = [(1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v].map((weight, corner) => weight * depths[corner]);
    const along = (axis) => [a, b, c, d].reduce((sum, point, corner) => sum + point[axis] * weights[corner], 0) / weights.reduce((x, y) => x + y);
    return [along(0) * width, along(1) * height];
  };
  const colours = scene.getImageData(0, 0, 600, 600).data;
  const dots = 300;
  for (let dot = 0; dot < dots * dots; dot++) {
    const [u, v] = [(dot % dots) / dots, Math.floor(dot / dots) / dots];
    const part = cells[Math.floor(v * rows + 1e-9) * cols + Math.floor(u * cols + 1e-9)];
    const x = Math.floor((((part % cols) + ((u * cols + 1e-9) % 1)) * 600) / cols);
    const y = Math.floor(((Math.floor(part / cols) + ((v * rows + 1e-9) % 1)) * 600) / rows);
    const colour = part < 0 ? [30, 30, 30] : [...colours.subarray(4 * (y * 600 + x), 4 * (y * 600 + x) + 3)];
    const [[left, top], [right, bottom]] = [seen(u, v), seen(u + 1 / dots, v + 1 / dots)];
    photo.fillStyle = `rgb(${colour.map((value) => value * light)})`;
    photo.fillRect(left, top, right - left + 1.5, bottom - top + 1.5);
  }
  return photo.canvas.convertToBlob({ type }).then(async (blob) => {
    const reader = new globalThis.FileReader();
    await new Promise((resolve) => ((reader.onload = resolve), reader.readAsDataURL(blob)));
    return reader.result.split(",")[1];
  });
}

/** An EXIF segment whose only tag says that the photo must be turned a quarter clockwise. */
const TURNED = Buffer.from("ffe1 0022 457869660000 4d4d002a00000008 0001 0112 0003 00000001 00060000 00000000".replaceAll(" ", ""), "hex");

/** A file for the page. A sideways one is a JPEG that only its EXIF data sets upright. */
export async function picture(page, options) {
  const type = options.isSideways ? "image/jpeg" : "image/png";
  const bytes = Buffer.from(await page.evaluate(draw, { ...options, type }), "base64");
  const buffer = options.isSideways ? Buffer.concat([bytes.subarray(0, 2), TURNED, bytes.subarray(2)]) : bytes;
  return { name: "puzzle", mimeType: type, buffer };
}

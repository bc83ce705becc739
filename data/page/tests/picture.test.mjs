// Solves picture puzzles on the page, from pictures that the tests draw.
import assert from "node:assert/strict";
import { test } from "node:test";

import * as engine from "../engine/slidebase.mjs";
import { LAPTOP, PHONE, assertInView, board, button, focused, open, says, shoot, shows, tiles } from "./browser.mjs";
import { picture } from "./drawing.mjs";

const EIGHT = [1, 3, 0, 4, 2, 5, 7, 8, 6];
const FIFTEEN = [1, 2, 4, 8, 3, 0, 6, 12, 5, 10, 7, 15, 9, 13, 11, 14];
const SLANTED = [[0.22, 0.12], [0.8, 0.2], [0.93, 0.9], [0.08, 0.8]];

/** A board of numbers as a picture, where tile n shows the landscape's nth part. */
const puzzle = (numbers, side, options) => ({ rows: side, cols: side, cells: numbers.map((tile) => tile - 1), ...options });
const finished = (side, options) => ({ rows: side, cols: side, cells: [...Array(side * side).keys()], ...options });
const cell = (page, number) => page.locator("#pieces button").nth(number);
const next = (page) => page.locator("#stage-next").click();

async function choose(page, name, file) {
  const chooser = page.waitForEvent("filechooser");
  await button(page, name).click();
  await (await chooser).setFiles(file);
}

/** Pastes or drops a file. */
const send = (page, kind, { buffer, mimeType }) =>
  page.evaluate(
    async ([kind, url]) => {
      const data = new globalThis.DataTransfer();
      data.items.add(new File([await (await fetch(url)).blob()], "puzzle"));
      const event = new Event(kind, { bubbles: true, cancelable: true });
      globalThis.document.body.dispatchEvent(Object.assign(event, { clipboardData: data, dataTransfer: data }));
    },
    [kind, `data:${mimeType};base64,${buffer.toString("base64")}`],
  );

async function fit(page, corners) {
  const { x, y, width, height } = await page.locator("#photo img").boundingBox();
  for (const [corner, [across, down]] of corners.entries()) {
    await page.locator(`#corner-${corner}`).hover();
    await page.mouse.down();
    await page.mouse.move(x + across * width, y + down * height, { steps: 2 });
    await page.mouse.up();
  }
}

/** Swaps pieces by `tap` until they stand as `wanted` says, where `numbers` is how they stand now. */
async function assemble(numbers, wanted, tap) {
  const order = [...numbers];
  for (const [place, tile] of wanted.entries()) {
    const from = order.indexOf(tile);
    if (from === place) continue;
    await tap(place);
    await tap(from);
    [order[place], order[from]] = [order[from], order[place]];
  }
}

async function fitsOnScreen(page, name) {
  await assertInView(page, page.locator("#stage"), page.locator("#editor .stage"), page.locator("#stage-next"));
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), page.viewportSize().width);
  await shoot(page, name);
}

for (const [name, viewport, colorScheme] of [["phone", PHONE, "dark"], ["laptop", LAPTOP, "light"]]) {
  test(`on a ${name}, a slanted photo is matched to the finished picture, with a reload at each stage`, async (context) => {
    const page = await open(context, viewport, { colorScheme });
    await says(page, /Your picture never leaves this browser, and is kept only with this tab/);
    await assertInView(page, button(page, "Choose a picture"));
    await choose(page, "Choose a picture", await picture(page, puzzle(FIFTEEN, 4, { width: 800, height: 700, corners: SLANTED, light: 0.7 })));
    await page.getByLabel("Rows").selectOption("4");
    await page.getByLabel("Columns").selectOption("4");
    await fit(page, SLANTED);
    await page.reload();
    await fitsOnScreen(page, `frame-${name}`);
    await next(page);
    assert.ok(await page.locator("#stage-next").isDisabled());
    await cell(page, FIFTEEN.indexOf(0)).click();
    await page.reload();
    await fitsOnScreen(page, `gap-${name}`);
    await next(page);
    await choose(page, "I have the finished picture", await picture(page, finished(4)));
    await says(page, "Frame the finished picture");
    await page.reload();
    await button(page, "Match the tiles").click();
    await fitsOnScreen(page, `matched-${name}`);
    await next(page);
    await next(page);
    await shows(page, /^20 moves left: push the marked tile (up|down|left|right)$/);
    assert.deepEqual(await tiles(page), FIFTEEN);
    for (let step = 0; step < 3; step++) await button(page, "Next").click();
    await page.reload();
    await says(page, "Step 4 of 20");
    await assertInView(page, board(page), page.locator("[aria-current]"), button(page, "Next"));
    await shoot(page, `picture-${name}`);
    for (let step = 3; step < 20; step++) await page.locator("#board .hinted").click();
    await says(page, "You took 20 moves: the shortest there is.");
  });
}

test("by keyboard alone, a pasted screenshot is framed, put together and solved", async (context) => {
  const page = await open(context, PHONE, { colorScheme: "light" });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (selector) => {
    for (let tabs = 0; !(await page.evaluate(`document.activeElement.matches("${selector}")`)); tabs++) {
      assert.ok(tabs < 40, `Tab does not reach ${selector}`);
      await press("Tab");
    }
  };
  let at = 0;
  const tap = async (place) => {
    await press(...Array(Math.abs(place - at)).fill(place > at ? "ArrowRight" : "ArrowLeft"), "Enter");
    at = place;
  };
  await send(page, "paste", await picture(page, puzzle(EIGHT, 3, { corners: [[0.08, 0], [1, 0], [1, 1], [0, 1]] })));
  await says(page, "Fit the frame");
  await tabTo("#corner-0");
  await press("Shift+ArrowRight", "Shift+ArrowRight");
  assert.match(await page.locator("#corner-0").getAttribute("style"), /--x: 0.08/);
  for (const work of [() => tap(2), () => assemble(EIGHT, [1, 2, 3, 4, 5, 6, 7, 8, 0], tap), () => {}]) {
    await tabTo("#stage-next");
    await press("Enter");
    await tabTo("#pieces button");
    at = 0;
    await work();
  }
  await tabTo("#stage-next");
  await press("Enter");
  await shows(page, "4 moves left: push the marked tile right");
  assert.equal(await focused(page), "board");
  await shoot(page, "picture-light");
  await press("ArrowRight", "ArrowUp", "ArrowLeft", "ArrowUp");
  await shows(page, "Solved!");
});

test("two swapped pieces of sky are offered as a pair, or can be marked alike", async (context) => {
  const page = await open(context, PHONE, { hasTouch: true, isMobile: true });
  await send(page, "drop", await picture(page, puzzle(EIGHT, 3, { plainSky: true })));
  await next(page);
  await cell(page, 2).tap();
  await next(page);
  await assemble(EIGHT, [2, 1, 3, 4, 5, 6, 7, 8, 0], (place) => cell(page, place).tap());
  await next(page);
  await next(page);
  await shows(page, "No moves lead to this picture");
  await says(page, /two similar tiles are swapped/);
  await assertInView(page, page.locator("#pairs"));
  await shoot(page, "pairs");
  const offered = await page.locator("#pairs button").evaluateAll((buttons) => buttons.map((button) => button.ariaLabel));
  assert.ok(offered.length === 3 && offered.every((label) => /^Swap row 1, .* and row 1, /.test(label)), String(offered));
  await button(page, "Swap row 1, column 2 and row 1, column 1").tap();
  await shows(page, /^4 moves left/);

  await button(page, "Change your picture puzzle").tap();
  for (const place of [0, 1]) await cell(page, place).tap();
  await next(page);
  for (const place of [0, 1, 2]) await cell(page, place).tap();
  await fitsOnScreen(page, "alike");
  await next(page);
  const alike = EIGHT.map((tile) => (tile === 2 || tile === 3 ? 1 : tile));
  await shows(page, new RegExp(`^${engine.distance(alike, { goal: [1, 1, 1, 4, 5, 6, 7, 8, 0] })} moves left`));
  assert.deepEqual(await tiles(page), alike);
});

test("a photo of 50 megapixels that EXIF turns is taken upright", async (context) => {
  const page = await open(context);
  await choose(page, "Take a photo", await picture(page, puzzle(EIGHT, 3, { width: 6144, height: 8192, isSideways: true })));
  await next(page);
  await page.reload();
  await cell(page, 2).click();
  await next(page);
  await send(page, "paste", await picture(page, finished(3)));
  await button(page, "Match the tiles").click();
  await next(page);
  await next(page);
  await shows(page, /^4 moves left/);
  assert.deepEqual(await tiles(page), EIGHT);
  assert.ok(await page.locator("#storage-note").isHidden());
});

test("a file that is no picture gets a message, and changes nothing", async (context) => {
  const page = await open(context, PHONE);
  const text = { name: "puzzle.png", mimeType: "image/png", buffer: Buffer.from("1 2 3") };
  await choose(page, "Choose a picture", text);
  await says(page, /That file is not a picture/);
  await assertInView(page, page.getByRole("alert"));
  await shows(page, "12 moves left");
  await choose(page, "Choose a picture", await picture(page, puzzle(EIGHT, 3)));
  await says(page, "Fit the frame");
  await send(page, "drop", text);
  await says(page, /That file is not a picture/);
  await button(page, "Cancel").click();
  await shows(page, "12 moves left");
});

test("a stray picture that is cancelled leaves the puzzle, its moves and its set-up", async (context) => {
  const page = await open(context, PHONE);
  await send(page, "paste", await picture(page, puzzle(EIGHT, 3)));
  await next(page);
  await cell(page, 2).click();
  await next(page);
  await assemble(EIGHT, [1, 2, 3, 4, 5, 6, 7, 8, 0], (place) => cell(page, place).click());
  await next(page);
  await next(page);
  await button(page, "Next").click();
  await send(page, "paste", await picture(page, finished(3)));
  await button(page, "Cancel").click();
  await button(page, "Change your picture puzzle").click();
  assert.equal(await page.locator("#stage").textContent(), "3 of 4: Make the picture");
  await next(page);
  await next(page);
  await says(page, "Step 2 of 4");
});

const ONE_MOVE = "1 move left: push the marked tile left";
// At 12x12 many tiles are plain grass, which no match can tell apart, so the number of moves is not known.
for (const [rows, cols, told] of [[2, 2, ONE_MOVE], [3, 5, ONE_MOVE], [12, 12, /left: push the marked tile|No moves lead/]]) {
  test(`a ${rows}x${cols} puzzle in a corner of a large screenshot is framed and matched`, async (context) => {
    const page = await open(context, PHONE);
    const corners = [[0.6, 0.5], [0.9, 0.5], [0.9, 0.95], [0.6, 0.95]];
    const parts = [...Array(rows * cols).keys()];
    const cells = [...parts.slice(0, -2), -1, parts.at(-2)];
    await send(page, "paste", await picture(page, { rows, cols, cells, corners, width: 1920, height: 1080 }));
    await page.getByLabel("Rows").selectOption(String(rows));
    await page.getByLabel("Columns").selectOption(String(cols));
    await fit(page, corners.slice(0, 1));
    await says(page, "Now move the other corners");
    assert.ok(await page.locator("#stage-next").isDisabled());
    await fit(page, corners);
    await fitsOnScreen(page, `frame-${rows}x${cols}`);
    await next(page);
    await cell(page, cells.indexOf(-1)).click();
    await next(page);
    await send(page, "paste", await picture(page, { rows, cols, cells: parts, light: 0.6 }));
    await button(page, "Match the tiles").click();
    await fitsOnScreen(page, `matched-${rows}x${cols}`);
    await next(page);
    await next(page);
    await shows(page, told);
    await shoot(page, `steps-${rows}x${cols}`);
  });
}

test("the match marks tiles that it cannot tell apart", async (context) => {
  const page = await open(context);
  await send(page, "drop", await picture(page, puzzle(EIGHT, 3, { plainSky: true })));
  await next(page);
  await cell(page, 2).click();
  await next(page);
  await send(page, "drop", await picture(page, finished(3, { plainSky: true })));
  await button(page, "Match the tiles").click();
  await next(page);
  await next(page);
  await shows(page, /moves left/);
  assert.deepEqual(await tiles(page), [1, 1, 0, 4, 1, 5, 7, 8, 6]);
});

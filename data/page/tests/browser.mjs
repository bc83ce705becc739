// Opens the page in headless Chromium, with its engine built. Screenshots go to the folder that SCREENSHOTS names.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";

import { chromium } from "playwright-core";

import { origin } from "./server.mjs";

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(() => browser.close());

export const [PHONE, LAPTOP] = [{ width: 360, height: 640 }, { width: 1366, height: 657 }];

export async function open(context, viewport = LAPTOP, { address = "", first = /^12 moves left$/, ...options } = {}) {
  const page = await browser.newPage({ reducedMotion: "reduce", viewport, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.context().on("request", (request) => (request.method() === "GET" && request.url().replace("blob:", "").startsWith(origin)) || faults.push(request.url()));
  context.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(`${origin}/page/${address}`);
  await shows(page, first);
  return page;
}

export const shows = (page, text) => page.getByRole("status").getByText(text, { exact: true }).waitFor({ timeout: 60_000 });
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const tile = (page, number) => page.getByRole("button", { name: `Tile ${number},` });
export const shoot = (page, name) => process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });

export async function assertInView(page, ...locators) {
  const { width, height } = page.viewportSize();
  for (const locator of locators) {
    const box = await locator.boundingBox();
    assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height + 0.5, `${locator}`);
  }
}

export async function type(page, board) {
  await page.getByLabel("Your numbered puzzle").fill(board);
  await button(page, "Set").click();
}

export const says = (page, text) => page.getByText(text).waitFor({ timeout: 60_000 });
export const steps = (page) => page.locator("#steps button").evaluateAll((buttons) => buttons.map((button) => button.ariaLabel));
export const focused = (page) => page.evaluate("document.activeElement.id");
export const board = (page) => page.getByRole("group", { name: "Board" });

/** The numbers that the page shows, in reading order, with 0 for the gap. */
export const tiles = (page) =>
  page.locator("#board button").evaluateAll((buttons) => {
    const numbers = buttons.map(() => 0);
    for (const button of buttons.filter(({ hidden }) => !hidden)) numbers[button.dataset.cell] = Number(/\d+/.exec(button.ariaLabel));
    return numbers;
  });

/** The same numbers below a limit in every run. */
export const seeded = (seed) => (limit) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * limit);

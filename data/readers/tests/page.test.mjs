// Plays the page in headless Chromium. Screenshots go to the folder that SCREENSHOTS names.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const data = fileURLToPath(new URL("../..", import.meta.url));
const server = spawn("python3", ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", data, "0"], {
  stdio: ["ignore", "pipe", "ignore"],
});
process.on("exit", () => server.kill());
const origin = `http://127.0.0.1:${/port (\d+)/.exec(await once(server.stdout, "data"))[1]}`;
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(async () => {
  await browser.close();
  server.kill();
});

async function open(context, options = {}) {
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(origin) || faults.push(request.url()));
  context.after(() => assert.deepEqual(faults, []));
  await page.goto(`${origin}/readers/page/`);
  await shows(page, "12 moves left");
  return page;
}

const shows = (page, text) => page.getByRole("status").getByText(text, { exact: true }).waitFor({ timeout: 20_000 });
const tile = (page, number) => page.getByRole("button", { name: `Tile ${number},` });
const shoot = (page, name) => process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });

async function type(page, board) {
  await page.getByLabel("Your own board").fill(board);
  await page.keyboard.press("Enter");
}

test("with a mouse: type, hint, move and watch", async (context) => {
  const page = await open(context, { viewport: { width: 900, height: 720 } });
  await type(page, "1 3 x/4 2 5/7 8 6");
  await shows(page, "4 moves left");
  await tile(page, 7).click({ force: true });
  await page.getByRole("button", { name: "Hint" }).click();
  await shows(page, "4 moves left: push 3");
  await shoot(page, "desktop");
  await tile(page, 5).click();
  await shows(page, "5 moves left");
  await page.getByRole("button", { name: "Watch the solution" }).click();
  await shows(page, "Solved!");
  await page.getByRole("button", { name: "Watch the solution" }).waitFor();
});

test("with a keyboard alone", async (context) => {
  const page = await open(context);
  for (let stop = 0; stop < 11; stop++) await page.keyboard.press("Tab");
  await page.keyboard.type("31\n");
  await shows(page, "31 moves left");
  for (const key of ["Tab", "Tab"]) await page.keyboard.press(key);
  await page.keyboard.type("130425786\n");
  for (const key of ["ArrowRight", "Tab", "ArrowRight", "ArrowUp", "ArrowLeft"]) await page.keyboard.press(key);
  await shows(page, "1 move left");
});

test("on a phone", async (context) => {
  const phone = { viewport: { width: 320, height: 680 }, hasTouch: true, isMobile: true, colorScheme: "dark" };
  const page = await open(context, phone);
  await type(page, "130425786");
  await tile(page, 3).tap();
  await shows(page, "3 moves left");
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320);
  await shoot(page, "phone");
});

test("bad boards are explained, and change nothing", async (context) => {
  const page = await open(context);
  for (const board of ["12345678", "123456788", "<img src=1 onerror=alert(234567)>"]) {
    await type(page, board);
    assert.match(await page.getByRole("alert").textContent(), /once each/);
    await shows(page, "12 moves left");
  }
  await type(page, "213456780");
  await shows(page, "Unsolvable: two tiles must be swapped");
});

test("a damaged table is reported", async () => {
  const page = await browser.newPage();
  await page.route("**/3x3.sbt", (route) => route.fulfill({ body: "nothing like a table" }));
  await page.goto(`${origin}/readers/page/`);
  await shows(page, "Cannot use 3x3.sbt: not a Slidebase table, or cut short");
});

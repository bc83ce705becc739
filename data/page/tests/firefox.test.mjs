// The page's main path in Firefox. Playwright drives only its own build of that, so this uses Puppeteer.
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { origin } from "./server.mjs";

test("in Firefox, a 15-puzzle is typed and watched to the end", async (context) => {
  const found = execFileSync("sh", ["-c", "command -v firefox-esr || command -v firefox"], { encoding: "utf8" });
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: found.trim() });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const says = (text) => page.waitForFunction(`document.body.innerText.includes("${text}")`, { timeout: 90_000 });
  await page.goto(`${origin}/page/`);
  await says("12 moves left");
  await page.type("#tiles", "1 2 4 8\n3 0 6 12\n5 10 7 15\n9 13 11 14\n");
  await says("by the shortest way");
  await page.click("#reveal");
  await page.select("#speed", "90");
  await page.click("#watch");
  await says("You took 20 moves: the shortest there is.");
});

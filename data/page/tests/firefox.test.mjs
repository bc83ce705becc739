// The page's main path in Firefox. Playwright drives only its own build of that, so this uses Puppeteer.
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { origin } from "./server.mjs";

test("in Firefox, a 15-puzzle is typed, played fast, reloaded, and watched to the end", async (context) => {
  const found = execFileSync("sh", ["-c", "command -v firefox-esr || command -v firefox"], { encoding: "utf8" });
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: found.trim() });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const says = (text) => page.waitForFunction(`document.body.innerText.includes("${text}")`, { timeout: 90_000 });
  await page.goto(`${origin}/page/`);
  await says("12 moves left");
  await page.type("#tiles", "1 2 4 8\n3 0 6 12\n5 10 7 15\n9 13 11 14\n\n");
  await says("This is the shortest way");
  // Firefox refuses more than 200 changes of address in ten seconds.
  await page.evaluate(`for (let press = 0; press < 400; press++) {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: press % 2 ? "ArrowUp" : "ArrowDown", bubbles: true }));
  }`);
  await page.reload();
  await says("400 moves made");
  await page.click("#restart");
  await page.click("#reveal");
  await page.select("#speed", "90");
  await page.click("#watch");
  await says("You took 20 moves: the shortest there is.");
});

// Makes random taps, undos, steps and reloads, and holds the page to the engine after each.
import assert from "node:assert/strict";
import { test } from "node:test";

import { movesTo } from "../board.js";
import * as engine from "../engine/slidebase.mjs";
import { LAPTOP, button, open, seeded, steps, tiles } from "./browser.mjs";

const ACTIONS = 45;
const MOVES_BY_WAY = { down: "u", up: "d", right: "l", left: "r" };

for (const [seed, rows, cols, goal, metric] of [
  [1, 3, 3, "blank-last", "single"],
  [2, 2, 4, "blank-first", "multi"],
  [3, 3, 3, [1, 1, 2, 2, 0, 3, 3, 4, 5], "single"],
]) {
  test(`the page agrees with the engine on ${rows}x${cols}, ${goal}, ${metric}`, async (context) => {
    const below = seeded(seed * 7919);
    const rules = { size: [rows, cols], goal, metric };
    const start = [...engine.randomBoard({ ...rules, depth: 7, seed })];
    const address = `?size=${rows}x${cols}&goal=${[goal].flat().join("-")}&metric=${metric}&board=${start.join("-")}`;
    const page = await open(context, LAPTOP, { address, first: "7 moves left" });
    await button(page, "Solution").click();
    const current = () => page.locator("#steps [aria-current]").evaluateAll(([step]) => Number(step?.dataset.step ?? -1));
    const lengthOf = (moves) => (moves.match(metric === "multi" ? /u+|d+|l+|r+/g : /./g) ?? []).length;
    // The moves of each tap, as a player would count them.
    let pushes = [];
    const now = () => [...engine.play(start, pushes.join(""), rules)];

    const actions = [
      async function tap() {
        const cells = [...start.keys()].filter((cell) => now()[cell]);
        const cell = cells[below(cells.length)];
        await page.locator(`#board [data-cell="${cell}"]`).click();
        pushes = [...pushes, movesTo(now(), cell, { rows, cols })].filter(Boolean);
      },
      async function undo() {
        assert.equal(await button(page, "Undo").isDisabled(), !pushes.length);
        if (pushes.pop()) await button(page, "Undo").click();
      },
      async function next() {
        if ((await current()) < 0) return;
        const way = MOVES_BY_WAY[(await steps(page))[await current()].split(" ").pop()];
        const [before, gap] = [engine.distance(now(), rules), now().indexOf(0)];
        await button(page, "Next").click();
        const moves = movesTo(now(), (await tiles(page)).indexOf(0), { rows, cols });
        assert.ok(moves[0] === way && gap !== (await tiles(page)).indexOf(0));
        pushes.push(moves);
        assert.equal(engine.distance(now(), rules), before - 1);
      },
      async function back() {
        if (await button(page, "Back").isDisabled()) return;
        const before = engine.distance(now(), rules);
        await button(page, "Back").click();
        const shown = String(await tiles(page));
        do pushes = [...pushes.slice(0, -1), pushes.at(-1).slice(0, -1)].filter(Boolean);
        while (String(now()) !== shown);
        assert.equal(engine.distance(now(), rules), before + 1);
      },
      async function reload() {
        await page.getByText(/Planning/).waitFor({ state: "hidden" });
        const before = [await steps(page), await current()];
        await page.reload();
        await page.locator("#board button").first().waitFor({ state: "attached" });
        assert.deepEqual([await steps(page), await current()], before);
      },
    ];
    for (let turn = 0; turn < ACTIONS; turn++) {
      await actions[[0, 0, 0, 1, 1, 2, 2, 2, 3, 4][below(10)]]();
      const left = engine.distance(now(), rules);
      const made = lengthOf(pushes.join(""));
      const headline = left ? `^${left} moves? left: push` : made ? "^Solved!" : "^Nothing to move";
      await page.getByRole("status").getByText(new RegExp(headline)).waitFor();
      assert.deepEqual(await tiles(page), now());
      assert.match(await page.locator("#made").textContent(), new RegExp(left ? `^${made} moves? made` : `took ${made} move`));
    }
  });
}

// The rule and the wiring are worked out from a game that the test plays beside the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, click, giveGame, named, page, press, saved, sees, solveMine, type } from "./harness.js";

const PLUS = (down, right) => Math.abs(down) + Math.abs(right) <= 1;

async function begin(side, wrap = false) {
  await solveMine("Lights on a grid");
  if (side !== 5) for (const line of ["Rows", "Columns"]) await type(line, String(side));
  if (wrap) await press("Wrap around the edges");
  await click("I don't know the rule");
  await click("Next");
}

async function copyPress(side, reaches, [row, column]) {
  for (let down = 1; down <= side; down += 1)
    for (let right = 1; right <= side; right += 1)
      if (reaches(down - row, right - column, row, column)) await press(`Board ${down} ${right}`);
}

/** Copies each press that is asked for, and gives their number. */
async function teach(side, reaches) {
  let presses = 0;
  for (; await page.locator(".asked").count(); presses += 1) {
    await copyPress(side, reaches, (await page.locator(".asked").getAttribute("name")).split(" ").slice(1));
    await click("Next");
    await page.locator(".caption", { hasText: `Press ${presses + 1}.` }).waitFor({ state: "detached" });
  }
  return presses;
}

test("a middle press on 3x3 is not taken for the rook rule", async () => {
  await begin(3);
  await page.locator('[name="Board 2 2"].asked').waitFor();
  assert.equal(await teach(3, PLUS), 2);
  await sees(".caption", /That is the plus rule\. Tap the tiles/);
  await click("Solve this");
  await giveGame(undefined);
  await sees("#result", "2 presses");
});

test("a ticked wrap stays, and long diagonals stay long", async () => {
  await begin(3, true);
  await page.locator(".asked").waitFor();
  await teach(3, (down, right) => !down || !right);
  assert.equal((await saved()).puzzle.wrap, true);
  await begin(5);
  await page.locator(".asked").waitFor();
  await teach(5, (down, right) => Math.abs(down) === Math.abs(right));
  const { rule } = (await saved()).puzzle;
  assert.deepEqual([rule.length, rule.flat().filter(Boolean).length], [9, 17]);
});

test("an unchanged board gets a question, another tile can be picked, and a misfit is told", async () => {
  await begin(3);
  await click("Next");
  await sees(".caption .error", "Did nothing change in your game?");
  for (const cell of ["1 2", "2 2"]) {
    await click("Other tile");
    await sees(".caption", "Tap the tile that you press");
    await click(`Board ${cell}`);
    await page.locator(`[name="Board ${cell}"].asked`).waitFor();
  }
  await teach(3, (down, right, row) => (row === "2" ? PLUS(down, right) : down < 2 && right < 2));
  await sees(".caption", "No rule fits");
  await click("Tile by tile");
  await sees(".caption", "1/9 In your game, pull 1,1 once");
  await click("Stop");
  await click("Solve this");
  await choose("Goal", "1");
  await click("Continue");
  await sees("dialog", "It is not known what levers");
});

test("a double tap on Next skips no lever and does not end the teaching", async () => {
  await solveMine("Levers and dials", ["false", "false", "0"]);
  await click("Work out the wiring");
  for (const [asked, dial] of [["pull A", 1], ["pull B", 2], ["pull C", 3], ["That is the wiring"]]) {
    await page.locator(".bar .primary").dblclick({ delay: 80 });
    await page.waitForTimeout(400);
    await sees(".table.Edit .caption", asked);
    assert.equal(await page.locator(".caption .error").count(), 0);
    if (dial) await press(`Board 1 ${dial}`);
  }
  assert.ok(await named("Solve this").isVisible());
});

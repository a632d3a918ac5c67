// Walls, patterns that must fit, lit-only presses and walks, at the size of a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  board,
  changing,
  choose,
  click,
  enter,
  followHints,
  made,
  named,
  page,
  paste,
  press,
  saved,
  sees,
  solveMine,
  violations,
  visit,
} from "./harness.js";

const onPhone = () => page.setViewportSize({ width: 375, height: 667 });
const check = (name) => changing(() => named(name).click());

test("a floor is entered, asks where the player stands, and is solved as a numbered path", async () => {
  await onPhone();
  await solveMine("A floor to walk");
  await press("Board 2 3");
  await click("Solve this");
  await choose("Goal", "0");
  await click("Continue");
  await sees("dialog", "where you stand");
  await click("Choose the tile");
  await press("Board 2 1");
  await click("Exit");
  await press("Board 2 2");
  await click("Solve this");
  await sees("#result", "3 presses, the fewest");
  assert.deepEqual(
    await page.locator(".numbered").evaluateAll((all) => all.map((badge) => badge.dataset.text)),
    ["1,3", "2"],
  );
  assert.equal(
    (await page.locator(".path polyline").getAttribute("points")).split(" ").filter(Boolean).length,
    4,
  );
  await click("Board 2 3");
  await page.locator('.walker[name="Board 2 3"]').waitFor();
  assert.deepEqual(await violations(), []);
});

test("a floor is walked by keys and by taps, and a far tile is refused", async () => {
  await visit(board([[1]], "011/001", { walk_from: [1, 1], walk_to: [2, 3] }));
  await click("Board 2 3");
  await sees("#status", "not next to (1, 1)");
  for (const key of ["ArrowUp", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await made(2);
  await press("Board 2 3");
  await sees("#status", "Solved in 3");
});

test("a hole in a rook's line asks whether the line stops there", async () => {
  await onPhone();
  for (const [rule, presses] of [
    ["rook-blocked", "2 presses"],
    ["rook", "1 press"],
  ]) {
    await paste("1_1");
    await press("Solve it");
    await choose("Rule", "rook");
    await choose("Goal", "0");
    assert.equal(await named("Continue").getAttribute("aria-disabled"), "true");
    await choose("A line meets a hole", rule);
    await click("Continue");
    await sees("#result", presses);
  }
});

test("the settings offer lit-only presses and patterns that must fit", async () => {
  await visit(board("plus", "100/011/000"));
  await enter("Edit");
  await choose("I can press", "1");
  await enter("Solve");
  await sees("#result", "4 presses");
  await enter("Play");
  await click("Board 3 3");
  await sees("#status", "only while it is 1");
  await followHints();
  await enter("Edit");
  await check("The whole pattern must fit on the board");
  assert.equal((await saved()).puzzle.fit, true);
  await choose("Rule", "rook");
  assert.equal((await saved()).puzzle.fit, undefined);
});

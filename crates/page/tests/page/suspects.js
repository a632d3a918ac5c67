// An impossible puzzle leads to the mistake.

import assert from "node:assert/strict";
import { test } from "node:test";
import { board, click, enter, named, page, press, sees, visit } from "./harness.js";

const marked = () =>
  page.locator(".tile.suspect").evaluateAll((tiles) => tiles.map(({ name }) => name.slice(6)));

test("all suspects are marked and in view on a phone, and stay marked in Edit", async () => {
  await page.setViewportSize({ width: 375, height: 667 });
  await visit(board("plus", "01000/00000/00000/00000/00000"));
  await click("See why");
  await sees("#result", "any one of the 8 tiles marked");
  const suspects = ["1 2", "1 4", "3 1", "3 2", "3 4", "3 5", "5 2", "5 4"];
  assert.deepEqual(await marked(), suspects);
  for (const part of [named("Board 1 2"), named("Board 5 4"), page.locator("#result")]) {
    const { y, height } = await part.boundingBox();
    assert.ok(y >= 0 && y + height <= 667);
  }
  await click("Proof");
  await sees("#result", "even number of these");
  await click("Check my puzzle");
  await page.locator(".table.Edit").waitFor();
  assert.deepEqual(await marked(), suspects);
  await press("Board 1 1");
  await sees(".caption", "marked ?");
  assert.notDeepEqual(await marked(), suspects);
  await press("Board 1 1");
  await enter("Solve");
  await page.locator('[name="Board 3 4"].suspect').waitFor();
  await press("Board 3 4");
  await sees("#result", "the fewest possible");
});

test("another setting is offered, and brings the board back into view", async () => {
  await page.setViewportSize({ width: 375, height: 667 });
  await press("One light");
  await click("See why");
  await press("Use the knight rule");
  await sees("#result", "the fewest possible");
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test("an impossible wiring or lock names the dials and levers to check", async () => {
  const buttons = { A: [1, 2], B: [3] };
  for (const [fields, words] of [
    [{}, "Check where dial 1 or 2 stands, and what lever A or B moves."],
    [{ stops: true, two_way: true }, "Check where slider 1 or 2 stands, and what lever A moves."],
  ]) {
    await visit({ kind: "wired", modulus: 3, start: [1, 0, fields.stops ? 0 : 1], buttons, ...fields });
    await enter("Solve");
    await sees("#result", words);
    await enter("Edit");
    await sees(".caption", words);
    assert.ok(await page.locator(".line.suspect").count());
  }
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { click, enter, named, page, press, sees } from "./harness.js";

test("the fridge has handles, and keeps them in a new level", async () => {
  await press("Fridge");
  await sees("#game", "A handle flips its row and its column. Goal: all are open.");
  assert.equal(await page.locator(".stage .fridge-handle.on").count(), 2);
  await press("New level");
  assert.equal(await page.locator(".stage .fridge-handle").count(), 16);
  assert.match(await named("Board 1 1").getAttribute("aria-label"), /: (open|closed)/);
});

test("breadth-first search has a lesson of its own, for Tartan too", async () => {
  await press("Tartan");
  await enter("Learn");
  await sees(".caption", "This is the start");
  await named("Method").selectOption("bfs");
  await sees("#summary", "7 strokes");
  await click("Step");
  await click("Step");
  await sees(".caption", "Layer 0 is the start");
});

test("Print puts a worksheet and its key in place of the page, until the user is back", async () => {
  await page.evaluate(() => (window.print = () => (document.body.dataset.printed = "")));
  const pageCount = async () => String(await page.pdf()).match(/\/Type \/Page\b/g).length;
  for (const [title, label, pages] of [
    ["Lights Out", "Print 12 like it", 3],
    ["Chips", "Print", 2],
  ]) {
    await press(title);
    await enter("Learn");
    await click(label);
    await page.locator("body[data-printed]").waitFor();
    assert.equal(await page.locator("#worksheet img").count(), pages);
    assert.equal(await pageCount(), pages);
    await page.keyboard.press("Shift");
    assert.equal(await page.locator("#worksheet").count(), 0);
    await page.evaluate(() => delete document.body.dataset.printed);
  }
});

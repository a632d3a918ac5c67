import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { board, click, enter, named, page, press, sees, visit } from "./harness.js";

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

test("twelve like a level take as many presses as it does", async () => {
  await visit(board("plus", "11000/10000/00000/00001/00011"));
  await page.evaluate(() => (window.print = () => {}));
  await enter("Learn");
  await click("Print 12 like it");
  const key = decodeURIComponent(await page.locator("#worksheet img").last().getAttribute("src"));
  assert.deepEqual(key.match(/\d+ press/g), Array(12).fill("2 press"));
});

test("a lock's lesson says left and right, and is saved as a page that plays alone", async () => {
  await press("Slider lock");
  await enter("Learn");
  const [download] = await Promise.all([page.waitForEvent("download"), click("Save as a page")]);
  const html = readFileSync(await download.path(), "utf8");
  assert.match(html, /[Pp]ress [A-D] left/);
  assert.doesNotMatch(html, /[A-D] backwards/);
  const replay = await page.context().newPage();
  await replay.setContent(html);
  await replay.locator('[name="Step"]').click();
  await replay.locator(".position", { hasText: /^2 / }).waitFor();
  const frames = Number((await replay.locator(".position").textContent()).split("/")[1]);
  for (const printed of [replay, page]) {
    const pdf = (await printed.pdf()).toString("latin1");
    assert.equal(pdf.match(/\/Type \/Page\b/g).length, frames, "each step is printed on a page of its own");
  }
});

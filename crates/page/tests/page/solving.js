import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ROOKWISE } from "../browser.js";
import { click, enter, named, page, press, sees, visit } from "./harness.js";

test("the answer comes first, and is ticked off, copied and downloaded", async () => {
  await press("Fridge");
  await enter("Solve");
  await sees("#result", "6 presses, the fewest possible");
  assert.equal(await page.locator(".badge").count(), 6);
  assert.equal(await named("Presses it should take").count(), 0);
  await click("Board 1 1");
  await page.locator(".badge.done").waitFor();
  await page.reload();
  assert.ok(await named("Press (1, 1)").isChecked());
  await click("Copy");
  await sees("button", "Copied");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied.match(/^Press/gm).length, 6);
  const [download] = await Promise.all([page.waitForEvent("download"), click("Download")]);
  assert.equal(readFileSync(await download.path(), "utf8"), copied);
  await click("Why it works");
  await sees(".caption", "The goal: open every handle");
});

test("a proof for dials can be checked by hand", async () => {
  await visit({ kind: "wired", modulus: 4, start: [1, 0], buttons: { A: [1, 2] } });
  await enter("Solve");
  await click("Proof");
  await sees(
    "#result",
    /the sum (3 × light 1 \+ light 2|light 1 \+ 3 × light 2).*division by 4.*must be 0 at the goal/,
  );
});

test("a long solve can be cancelled", async () => {
  const puzzle = JSON.parse(
    execFileSync(ROOKWISE, ["gen", "fridge", "--size", "61x61", "--format", "json", "--time-limit", "0"]),
  ).puzzle;
  await visit(puzzle);
  await enter("Solve");
  await page.locator('[name="Solve again"]', { hasText: "Cancel" }).click();
  await sees("#result", "Cancelled");
});

test("Copy works where the browser has no clipboard object", async () => {
  await page.evaluate(() => {
    window.realClipboard = navigator.clipboard;
    delete Navigator.prototype.clipboard;
  });
  await press("Board 1 1");
  await click("Copy link");
  await sees("button", "Copied");
  assert.equal(await page.evaluate(() => window.realClipboard.readText()), page.url());
});

test("the answer for paint and chips has a picture that follows the ticks", async () => {
  for (const [title, count] of Object.entries({ Tartan: 25, Chips: 6 })) {
    await press(title);
    await enter("Solve");
    await page.locator(".steps input").last().click();
    await page.waitForFunction((count) => {
      const faces = [...document.querySelectorAll(".beside .face")].map((face) => face.textContent);
      return faces.length === 2 * count && String(faces.slice(0, count)) === String(faces.slice(count));
    }, count);
  }
});

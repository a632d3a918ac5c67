// Every screen fits a phone, and passes axe in both themes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { EXAMPLES } from "../../web/state/examples.js";
import { ROOKWISE } from "../browser.js";
import { click, enter, page, press, sees, violations } from "./harness.js";

const PHONE = { width: 375, height: 667 };

/** The parts of the table that lie outside the screen or the stage. */
const outOfView = () =>
  page.evaluate(() => {
    const inside = (box, outer) =>
      box.left >= outer.left &&
      box.right <= outer.right &&
      box.top >= outer.top &&
      box.bottom <= outer.bottom;
    const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    const parts = [
      ...document.querySelectorAll(".table :is(.tile:not(.hole), .track, button, input, .caption)"),
    ];
    const isLost = (part) =>
      ![screen, part.closest(".stage")?.getBoundingClientRect() ?? screen].every((outer) =>
        inside(part.getBoundingClientRect(), outer),
      );
    return parts.filter(isLost).map((part) => part.outerHTML.slice(0, 80));
  });

test("all that a move needs is in view on a phone", async () => {
  await page.setViewportSize(PHONE);
  for (const { title } of EXAMPLES) {
    await press(title);
    for (const mode of ["Edit", "Learn", "Play"]) {
      await enter(mode);
      if (mode === "Learn") await sees(".caption", "How it works");
      await page.evaluate(() => scrollTo(0, 0));
      assert.deepEqual(await outOfView(), [], `${title}, ${mode}`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
    }
  }
});

test("axe finds nothing on any screen", async () => {
  for (const title of ["Alien Tiles", "Three rings", "Slider lock", "Tartan", "Chips", "One light"]) {
    await press(title);
    for (const [mode, ready] of Object.entries({
      Edit: "#verdict",
      Solve: "#result:not(:text('Solving'))",
      Learn: ".long",
      Play: "#made",
    })) {
      await enter(mode);
      await page.locator(ready).waitFor();
      assert.deepEqual(await violations(), [], `${title}, ${mode}`);
    }
  }
  await page.getByText("Solve my puzzle").click();
  assert.deepEqual(await violations(), []);
  await click("I have it as text, or in a file");
  await page.keyboard.type("01/11");
  await sees("#reading", "2x2");
  assert.deepEqual(await violations(), []);
});

test("an exported replay fits a phone, plays offline, and keeps names as text", async (context) => {
  const name = "</script><b id=x>&";
  const input = JSON.stringify({ start: [1], buttons: { [name]: [1] } });
  const folder = mkdtempSync(join(tmpdir(), "replay-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "replay.html");
  writeFileSync(file, execFileSync(ROOKWISE, ["show", "wired", "--format", "html"], { input }));
  await page.setViewportSize(PHONE);
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(file).href);
  await click("Step");
  await sees(".caption", `press ${name}`);
  assert.deepEqual([await page.locator("#x").count(), await outOfView(), await violations()], [0, [], []]);
  await click("Play or pause");
  await sees(".caption", "Solved in 1 press");
});

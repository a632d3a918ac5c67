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
import { board, click, enter, named, page, press, sees, violations, visit } from "./harness.js";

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

for (const screen of [PHONE, { width: 667, height: 375 }, { width: 320, height: 568 }])
  test(`all that a move needs is in view at ${screen.width}x${screen.height}`, async () => {
    await page.setViewportSize(screen);
    // The smallest screen scrolls a wiring within its stage.
    for (const { title } of EXAMPLES.filter(({ puzzle }) => screen === PHONE || puzzle.kind === "board")) {
      await press(title);
      for (const mode of ["Edit", "Learn", "Play"]) {
        await enter(mode);
        if (mode === "Learn") await sees(".caption", "How it works");
        await page.evaluate(() => scrollTo(0, 0));
        assert.deepEqual(await outOfView(), [], `${title}, ${mode}`);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), screen.width);
      }
    }
  });

test("letters and row numbers can be read on a phone, and a long caption says that it scrolls", async () => {
  await page.setViewportSize(PHONE);
  const smallest = (selector) =>
    page
      .locator(selector)
      .evaluateAll((all) => Math.min(...all.map((part) => parseFloat(getComputedStyle(part).fontSize))));
  for (const [title, letters] of Object.entries({ Tartan: ".face", Chips: ".queue i" })) {
    await press(title);
    await named("Difficulty").selectOption("Hard");
    await press("New level");
    assert.ok((await smallest(letters)) >= 10, title);
  }
  await visit(board("plus", Array(14).fill("0".repeat(14)).with(0, "1".padEnd(14, "0")).join("/")));
  const isCut = (labels) => labels.some((label) => label.scrollWidth > label.clientWidth);
  assert.ok(!(await page.locator(".heading > span").evaluateAll(isCut)));
  await page.setViewportSize({ width: 320, height: 290 });
  await press("One light");
  await enter("Solve");
  await click("Proof");
  await page.locator("#result[data-more]").waitFor();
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
  await click("Your game");
  assert.deepEqual(await violations(), []);
  await click("Close");
  await page.getByText("Solve my puzzle").click();
  assert.deepEqual(await violations(), []);
  await click("I have it as text, or in a file");
  await page.keyboard.type("01/11");
  await sees("#reading", "2x2");
  assert.deepEqual(await violations(), []);
});

/** The address of a file that `show` writes. */
function exported(context, format, flags, input) {
  const folder = mkdtempSync(join(tmpdir(), "replay-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, `replay.${format}`);
  writeFileSync(file, execFileSync(ROOKWISE, ["show", ...flags, "--format", format], { input }));
  return pathToFileURL(file).href;
}

test("exports open at full size on a phone, and without scripts", async (context) => {
  const phone = await page
    .context()
    .browser()
    .newPage({ viewport: PHONE, isMobile: true, javaScriptEnabled: false });
  context.after(() => phone.close());
  await phone.goto(exported(context, "svg", ["lights-out", "--width", "375"], "010/111/010"));
  assert.ok((await phone.evaluate(() => visualViewport.scale)) >= 1);
  await phone.goto(exported(context, "html", ["lights-out"], "010/111/010"));
  assert.ok(await phone.locator("svg").isVisible());
});

test("a replay follows a move that lies beyond the edge of the screen", async (context) => {
  await page.setViewportSize(PHONE);
  const rows = ["0".repeat(28) + "01", "0".repeat(28) + "11", "0".repeat(28) + "01"];
  await page.goto(exported(context, "html", ["lights-out"], rows.join("/")));
  await click("Step");
  const { x, width } = await page.locator(".acted").boundingBox();
  assert.ok(x > 0 && x + width <= PHONE.width);
});

test("an exported replay fits a phone, plays offline, and keeps names as text", async (context) => {
  const name = "</script><b id=x>&";
  const input = JSON.stringify({ start: [1], buttons: { [name]: [1] } });
  await page.setViewportSize(PHONE);
  await page.context().setOffline(true);
  await page.goto(exported(context, "html", ["wired"], input));
  await click("Step");
  await sees(".caption", `press ${name}`);
  assert.deepEqual([await page.locator("#x").count(), await outOfView(), await violations()], [0, [], []]);
  await click("Play or pause");
  await sees(".caption", "Solved in 1 press");
});

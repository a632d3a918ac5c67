import assert from "node:assert/strict";
import { test } from "node:test";
import { EXAMPLES } from "../../web/state/examples.js";
import {
  changing,
  click,
  enter,
  followHints,
  made,
  named,
  page,
  press,
  retype,
  saved,
  sees,
  solveMine,
  tiles,
  visit,
} from "./harness.js";

const focused = () => page.evaluate(() => document.activeElement.name);
const keys = async (...keys) => {
  for (const key of keys) await page.keyboard.press(key, { delay: 30 });
};

for (const { title } of EXAMPLES) {
  test(`the example ${title} is played to its end, solved and taught`, async () => {
    await press(title);
    assert.equal(await named(title).getAttribute("aria-current"), "true");
    const isPossible = title !== "One light";
    await sees("#best", isPossible ? "Fewest" : "Impossible");
    if (isPossible) await followHints();
    await enter("Solve");
    await sees("#result", isPossible ? "the fewest possible" : "any one of the 4 tiles marked");
    await enter("Learn");
    await sees(".caption", "How it works");
    await page.locator('input[type="range"]').press("End");
    await sees(".caption", isPossible ? "Solved in" : "Impossible");
  });
}

test("pointing at a tile or a lever shows what it reaches", async () => {
  await named("Board 1 1").hover();
  await page.locator(".reached").first().waitFor();
  assert.equal(await page.locator(".reached").count(), 3);
  await press("Five dials");
  await named("row C").hover();
  await page.locator(".reached").nth(2).waitFor();
  await made(0);
});

test("a paint hint brings its colour along, and a chips hint tells giver from taker", async () => {
  await press("Tartan");
  await click("D");
  await click("Hint");
  await sees("#status", "with A");
  await changing(() => page.locator(".lever.acted").click());
  assert.equal((await saved()).moves[0].color, "A");
  await press("Chips");
  await click("Hint");
  await page.locator(".received").waitFor();
  assert.equal(await page.locator(".tile.acted").count(), 1);
});

test("the keyboard reaches tiles and lines, drops a pick, and keeps its place", async () => {
  await named("Board 1 1").focus();
  await keys("ArrowDown", "ArrowRight", "Enter");
  await made(1);
  assert.equal(await focused(), "Board 2 2");
  await named("Restart").focus();
  await keys("Enter");
  await made(0);
  assert.equal(await focused(), "Restart");

  await press("Tartan");
  await named("Redo").focus();
  await keys("Tab", "ArrowRight");
  assert.equal(await focused(), "column 2");
  await keys("ArrowLeft", "ArrowLeft", "ArrowDown", "Enter");
  await made(1);
  assert.deepEqual((await saved()).moves, [{ line: "row", index: 2, color: "A" }]);

  await press("Chips");
  await named("Board 1 1").focus();
  await keys("Enter");
  await page.locator(".picked").waitFor();
  await keys("Escape");
  assert.equal(await page.locator(".picked").count(), 0);
});

test("a new level has the chosen difficulty, or the page says that none exists", async () => {
  await retype("Presses it should take", "9");
  await press("New level");
  await sees("#best b", /^9$/);
  await retype("Presses it should take", "30");
  await click("New level");
  await sees(".error", "none needs more than 15");
  await press("Fridge");
  assert.equal(await page.locator(".error:visible").count(), 0);
});

test("harder chips take more moves, and no level comes twice in a row", async () => {
  await press("Chips");
  for (const [difficulty, moves] of Object.entries({ Easy: 4, Medium: 8, Hard: 14 })) {
    await named("Difficulty").selectOption(difficulty);
    await press("New level");
    await sees("#best", new RegExp(`^${moves}Fewest`));
  }
  await visit({ kind: "wired", modulus: 3, start: [1, 0], buttons: { A: [1], B: [1, 2] } });
  await retype("Presses it should take", "1");
  for (let level = 0; level < 6; level += 1) {
    const last = await tiles();
    await press("New level");
    assert.notDeepEqual(await tiles(), last);
  }
});

test("chips state their goal, show a long queue whole, and keep no trace of an old pick or error", async () => {
  const long = "0110100110010110100101";
  await visit({
    kind: "chips",
    start: [
      [long, "1"],
      ["1", "0"],
    ],
    target: [
      [long.slice(0, -2), "1"],
      ["11", "00"],
    ],
  });
  await sees("#status", "match the target");
  assert.equal((await tiles())[0], long);
  await click("Board 1 1");
  await click("Board 2 2");
  await sees("#status.error", "row");
  await click("Hint");
  await sees("#status", "Next,");
  await click("Board 1 1");
  await press("Board 2 1");
  assert.equal(await page.locator(".picked, .acted").count(), 0);
});

test("the column that a hint names is written on its hexagon", async () => {
  await press("Honeycomb");
  await click("Hint");
  const column = await page.locator(".tile.acted .face").getAttribute("data-column");
  await sees("#status", `, ${column})`);
});

test("quick taps on Hint and Do it all count, and only a hint looks like one", async () => {
  const { x, y } = await named("Hint").boundingBox();
  for (let tap = 0; tap < 6; tap += 1) await page.mouse.click(x + 20, y + 20);
  await made(3);
  assert.deepEqual([await page.locator(".tile.last").count(), await page.locator(".acted").count()], [1, 0]);
});

test("a colour with a name is drawn in that colour", async () => {
  await visit({ kind: "paint", picture: [["blue", "gold"]] });
  const colors = (locator) =>
    locator.evaluate((element) =>
      ["backgroundColor", "color"].map((name) => getComputedStyle(element)[name]),
    );
  for (const blue of [page.locator(".target .face").first(), named("blue")])
    assert.deepEqual(await colors(blue), ["rgb(0, 0, 255)", "rgb(255, 255, 255)"]);
});

test("on a phone, paint's buttons and a lock's notches stay large enough for a finger", async () => {
  await page.setViewportSize({ width: 375, height: 667 });
  await visit({ kind: "paint", picture: Array(8).fill("ABABABAB") });
  assert.ok((await named("row 1").boundingBox()).height >= 28);
  await solveMine("A lock with sliders", ["true", "true", "3"]);
  const { width, height } = await named("Slider 1 to 0").boundingBox();
  assert.ok(width >= 40 && height >= 24);
});

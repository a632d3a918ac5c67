import assert from "node:assert/strict";
import { test } from "node:test";
import {
  board,
  click,
  enter,
  made,
  named,
  page,
  press,
  saved,
  sees,
  solveMine,
  type,
  visit,
} from "./harness.js";

const knobs = async () => (await page.locator(".table .knob").allTextContents()).join("");

test("a lock is worked out on a phone, blocked levers too, and its answer is played through", async () => {
  await page.setViewportSize({ width: 375, height: 667 });
  const game = {
    at: [6, 6, 0, 4, 2, 3],
    A: [1, -1, 0, 0, 0, 0],
    B: [0, 1, 0, 0, 0, 0],
    C: [0, 0, 1, 1, 0, 0],
    D: [0, 0, 0, 1, -1, 0],
    E: [0, 0, 0, 0, 1, -1],
    F: [0, 0, 0, 0, 0, 1],
  };
  const match = async () => {
    for (const [slider, position] of game.at.entries())
      if ((await knobs())[slider] !== String(position)) await press(`Slider ${slider + 1} to ${position}`);
  };
  await solveMine("A lock with sliders", ["true", "true", "3"]);
  await click("Work out the wiring");
  await match();
  await click("Next");
  for (const pull of [
    "A right",
    "A left",
    "B right",
    "B left",
    "C right",
    "D right",
    "E right",
    "F right",
    "A right",
    "A left",
  ]) {
    await sees(".caption", `pull ${pull} once`);
    const after = game.at.map(
      (position, slider) => position + (pull.endsWith("left") ? -1 : 1) * game[pull[0]][slider],
    );
    const isBlocked = after.some((position) => position < 0 || position > 6);
    if (!isBlocked) game.at = after;
    await match();
    await click(isBlocked ? "Nothing moved" : await page.locator(".bar .primary").getAttribute("name"));
  }
  await sees(".caption", "That is the wiring");
  assert.deepEqual(Object.fromEntries((await saved()).puzzle.buttons).A, { 1: 1, 2: -1 });

  await click("Solve this");
  await sees("#result", "the fewest possible");
  const runs = await page.locator(".steps li").allTextContents();
  await page.locator(".steps input").last().click();
  await page.waitForFunction(() =>
    [...document.querySelectorAll(".knob")].every((knob) => knob.textContent === "3"),
  );
  await enter("Play");
  for (const [pull, times = 1] of runs.map((run) => run.split(" ×")))
    for (let time = 0; time < times; time += 1) await press(pull);
  await sees(".won", "It cannot be done in fewer");
});

test("a blocked move is refused, and an edit keeps stops, directions and limits", async () => {
  await press("Slider lock");
  await click("A right");
  await sees("#status", "stop");
  await made(0);
  await enter("Edit");
  await type("Most pulls of lever 2", "4");
  await press("Lever 3 goes both ways");
  await press("Dial 4 stops at its ends");
  await type("Amounts of lever 1", "1 -3 0 0");
  await page.reload();
  await press("Slider 1 to 2");
  const { two_way, stops, limit, buttons } = (await saved()).puzzle;
  assert.deepEqual(
    [two_way, stops, limit, buttons[0][1]],
    [["A", "B", "D"], ["1", "2", "3"], { B: 4 }, { 1: 1, 2: -3 }],
  );
});

test("a tile of a two-way board is pressed backwards", async () => {
  await visit(board("plus", "11/10", { modulus: 5, two_way: true }));
  await enter("Solve");
  assert.equal(await page.locator(".badge").getAttribute("data-text"), "−1");
  await enter("Play");
  await named("Backwards").click();
  await press("Board 1 1");
  await sees(".won", "Solved in 1");
});

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  board,
  changing,
  choose,
  click,
  enter,
  named,
  page,
  press,
  retype,
  saved,
  sees,
  solveMine,
  tiles,
  type,
  visit,
} from "./harness.js";

test("every setting of a board can be edited", async () => {
  await press("Fridge");
  await enter("Edit");
  await type("Rows", "3");
  await type("States", "3");
  await choose("Rule", "own");
  await press("Stencil 1 1");
  await press("Wrap around the edges");
  await click("Hole");
  await press("Board 3 4");
  await click("Lock");
  await press("Board 1 1");
  await choose("Goal", "target");
  await press("Target 1 1");
  await sees("#title", "3x4 torus, custom rule, 1 hole, 1 locked, 3 states, goal a target");
  assert.equal(await named("Presses it should take").count(), 0);
});

test("edits can be undone, and shrinking a board erases nothing", async () => {
  const whole = await tiles();
  await enter("Edit");
  await type("Rows", "2");
  await type("Columns", "1");
  await type("Columns", "5");
  await type("Rows", "5");
  assert.deepEqual(await tiles(), whole);
  await press("Board 1 1");
  await press("Undo");
  assert.deepEqual(await tiles(), whole);
  await press("Undo");
  assert.equal(await named("Rows").inputValue(), "2");
});

test("a click counts right after typing", async () => {
  await enter("Edit");
  await retype("Rows", "3");
  await named("Board 1 1").click({ delay: 250 });
  await sees("#title", "3x5");
  await page.locator('[name="Board 1 1"].on').waitFor();
  await retype("Columns", "3");
  await named("Solve this").click({ delay: 250 });
  await sees("#result", "the fewest possible");
  await sees("#title", "3x3");
});

test("typing after Tab replaces the value", async () => {
  await enter("Edit");
  await retype("Rows", "4");
  await changing(() => page.keyboard.press("Tab"));
  await changing(() => page.keyboard.type("2\n", { delay: 100 }));
  await sees("#title", "4x2");
  await press("Chips");
  await retype("Start 1 1", "011");
  await changing(() => page.keyboard.press("Tab"));
  await sees("#verdict", "Impossible");
  await changing(() => page.keyboard.type("0\n", { delay: 100 }));
  assert.deepEqual((await saved()).puzzle.start[0], ["011", "0", "00"]);
  await retype("Target 1 1", "2\n");
  await sees(".error", "Target 1 1");
  await click("Solve this");
  // Changes keep their order, so this edit comes after the click has had its effect.
  await type("Target 1 1", "111");
  assert.equal(await page.locator(".table.Edit").count(), 1);
});

test("all of a large picture is reached, and long names stay apart", async () => {
  await visit({ kind: "paint", picture: Array(30).fill("A".repeat(30)) });
  await enter("Edit");
  await click("B");
  await press("Picture 30 30");
  assert.equal((await saved()).puzzle.picture[29].at(-1), "B");
  await press("Five dials");
  for (const lever of [1, 2]) await type(`Name of lever ${lever}`, `The lever by the old gate ${lever}`);
  const names = await page.locator(".buttons .heading.row").allTextContents();
  assert.deepEqual(names.slice(0, 2), ["The lever by th…d gate 1", "The lever by th…d gate 2"]);
  await retype("Name of lever 3", "D\n");
  await sees(".error", "two buttons are named");
});

test("a wiring is worked out from one pull of each lever", async () => {
  await solveMine("Levers and dials", ["false", "false", "0"]);
  await type("Name of dial 1", "owl");
  await type("Positions of dial 3", "3");
  await click("Work out the wiring");
  await press("Board 1 2");
  for (const [lever, taps] of Object.entries({ A: [1, 2], B: [2, 2, 2], C: [3, 1] })) {
    await click("Next");
    await sees(".caption", `In your game, pull ${lever}`);
    for (const dial of taps) await press(`Board 1 ${dial}`);
  }
  await press("Board 1 2");
  await press("Undo");
  await page.reload();
  await sees(".caption", "pull C");
  await press("Done");
  const { start, buttons } = (await saved()).puzzle;
  assert.deepEqual(
    [start, Object.fromEntries(buttons)],
    [[2, 1, 1], { A: { owl: 1, 2: 1 }, B: { 2: -1 }, C: { owl: 1, 3: 1 } }],
  );
  await click("Solve this");
  await sees("#result", "presses, the fewest possible");
});

test("a refused value stays refused while other fields are edited", async () => {
  await press("Chips");
  await enter("Edit");
  await retype("Start 1 1", "1 0\n");
  await sees(".error", "Start 1 1");
  await type("Start 1 2", "0");
  assert.equal(await named("Start 1 1").inputValue(), "1 0");
  for (const mode of ["Play", "Solve this"]) {
    await click(mode);
    await sees(".table.Edit .caption .error", "Start 1 1");
  }
  await type("Start 1 1", "11");
  await enter("Solve");
});

test("a negative amount stays negative when the positions change", async () => {
  await press("Five dials");
  await enter("Edit");
  await type("Amounts of lever 1", "-1 -2 0 0 0");
  for (const positions of ["6", "2", "7"]) await type("Positions", positions);
  assert.deepEqual((await saved()).puzzle.buttons[0][1], { 1: -1, 2: -2 });
});

test("a grid of named states, and a Flip game, are edited without loss", async () => {
  const clocks = {
    kind: "wired",
    symbols: [12, 3, 6, 9],
    start: [
      [9, 12],
      [6, 3],
    ],
    goal: [
      [12, null],
      [3, 3],
    ],
    buttons: {
      2: [
        [1, -1],
        [0, 0],
      ],
      1: [4, 4],
    },
  };
  await visit(clocks);
  await enter("Edit");
  const before = await tiles();
  await press("Board 2 1");
  assert.deepEqual(await tiles(), before.with(2, "9"));
  await visit({ kind: "flip", start: [[1, 0]], buttons: [[1, 2], [2]] });
  await enter("Edit");
  await press("Board 1 2");
  await press("Edit it as levers");
  await sees("#verdict b", /^1$/);
  await visit(board("plus", "01/10", { modulus: 3, symbols: "RGB" }));
  assert.deepEqual(await tiles(), ["R", "G", "G", "R"]);
});

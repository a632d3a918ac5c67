// A placeholder is never solved, and a shortcut fills only what is unset.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  address,
  board,
  choose,
  click,
  enter,
  link,
  named,
  page,
  press,
  retype,
  saved,
  sees,
  solveMine,
  type,
  visit,
} from "./harness.js";

const asks = (text) => sees('dialog[aria-label="Still missing"]', text);

async function teachLever(slider, position) {
  await press(`Slider ${slider} to ${position}`);
  await click(await page.locator(".bar .primary").getAttribute("name"));
}

async function beginLock(goal) {
  await page.getByText("Solve my puzzle").click();
  await click("A lock with sliders");
  await retype("How many sliders", "2");
  for (const [question, answer] of ["true", "true", goal].entries())
    await page.locator("dialog select").nth(question).selectOption(answer);
  await press("Continue");
  await click("Work out the wiring");
  await click("Next");
}

test("a lever that was never taught is asked for, after a reload and from a link too", async () => {
  await beginLock("3");
  await teachLever(1, 4);
  await click("Stop");
  await sees("#game", "Not entered: lever B");
  await page.reload();
  const shared = page.url();
  await page.goto("about:blank");
  await page.goto(shared);
  await click("Solve this");
  await asks("what lever B does");
  await click("Work it out");
  await click("Next");
  await sees(".caption", "pull B right");
  await teachLever(2, 5);
  await click("Solve this");
  await sees("#result", "2 presses");
});

test("a lock with a target of its own is asked for that target", async () => {
  await beginLock("target");
  await teachLever(1, 1);
  await teachLever(2, 1);
  await sees(".caption", "Now enter the target");
  await click("Solve this");
  await asks("not entered the target");
  await click("Enter the target");
  await press("Target 1 1");
  await click("Solve this");
  await sees("#result", "1 press");
});

test("a blank start of any kind is solved only once the player says so", async () => {
  for (const [kind, questions, result] of [
    ["A picture to paint", ["picture"], "5 strokes"],
    ["Queues of chips", ["start", "target"], "0 moves"],
  ]) {
    await solveMine(kind);
    await click("Solve this");
    for (const part of questions) await asks(`not entered the ${part}`).then(() => click("It is as shown"));
    await sees("#result", result);
  }
});

test("a preset keeps the goal, the target and the wrap that were given", async () => {
  for (const goal of ["1", "target"]) {
    await solveMine("Lights on a grid");
    await press("Board 1 1");
    await choose("Goal", goal);
    if (goal === "target") await press("Target 1 1");
    await press("Wrap around the edges");
    const given = (await saved()).puzzle;
    await click("Solve this");
    await press("Play as The fridge");
    await page.locator(".table.Solve").waitFor();
    assert.deepEqual(JSON.parse(JSON.stringify((await saved()).puzzle)), {
      ...given,
      rule: "rook",
      symbols: "-+",
    });
  }
});

test("the same game as before gives only the goal to a board that has its rule", async () => {
  await visit(board("king", "10/01", { goal: 1 }));
  await solveMine("Lights on a grid");
  await press("Board 1 1");
  await choose("Rule", "plus");
  await press("Wrap around the edges");
  await click("Solve this");
  await sees('[name="Same game"]', "4 neighbours, wrapping round the edges. Goal: every light is on");
  await press("Same game");
  const { rule, wrap, goal } = (await saved()).puzzle;
  assert.deepEqual([rule, wrap, goal], ["plus", true, 1]);
});

test("a lock whose sliders slip at their ends is not solved", async () => {
  await page.getByText("Solve my puzzle").click();
  await click("A lock with sliders");
  for (const [question, answer] of ["slips", "true", "3"].entries())
    await page.locator("dialog select").nth(question).selectOption(answer);
  await sees("dialog .error", "does not solve this kind");
  assert.equal(await named("Continue").getAttribute("aria-disabled"), "true");
  await click("Close");
  await press("Slider lock");
  await enter("Edit");
  await named("Past its last position").selectOption("slips");
  await click("Solve this");
  await sees(".caption .error", "does not solve this kind");
});

test("an error in a dialog blocks it until the value is put right", async () => {
  await page.getByText("Solve my puzzle").click();
  await click("Levers and dials");
  for (const [question, answer] of ["false", "false", "0"].entries())
    await page.locator("dialog select").nth(question).selectOption(answer);
  await retype("How many dials", "50");
  await click("Continue");
  await sees("dialog .error", "40");
  await retype("How many dials", "5");
  await page.keyboard.press("Tab");
  await page.locator("dialog .error", { hasText: "40" }).waitFor({ state: "detached" });
  await press("Continue");
  assert.equal((await saved()).puzzle.start.length, 5);
});

test("fewer states and then more again restore the tiles and the dials", async () => {
  await visit(board("plus", "212/020", { modulus: 3, goal: 2 }));
  await enter("Edit");
  await type("States", "2");
  await press("Board 2 1");
  await type("States", "3");
  const { start, goal } = (await saved()).puzzle;
  assert.deepEqual([start.join("/"), goal], ["2,1,2/1,2,0", 2]);
  await press("Five dials");
  for (const positions of ["2", "4"]) await type("Positions", positions);
  assert.deepEqual((await saved()).puzzle.start, [1, 3, 2, 0, 3]);
});

test("a link without a puzzle is called damaged", async () => {
  await page.goto(address + link(undefined));
  await sees(".error", "This link is damaged");
});

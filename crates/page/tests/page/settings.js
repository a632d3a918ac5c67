// No answer is given under a setting that the player did not choose.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  address,
  board,
  choose,
  click,
  enter,
  giveGame,
  link,
  made,
  named,
  page,
  paste,
  press,
  saved,
  sees,
  solveMine,
  visit,
} from "./harness.js";

test("a pasted board takes nothing from the puzzle before", async () => {
  await visit(board("rook", "110/011/000", { locked: [[1, 1]], goal: 1, wrap: true }));
  await enter("Edit");
  await click("Hole");
  await paste("010/111/010");
  await press("Solve it");
  await click("Close");
  await sees("#game", "The rule is not chosen. The goal is not chosen.");
  assert.deepEqual(
    [await page.locator("#verdict, .locked").count(), await named("Turn").getAttribute("aria-pressed")],
    [0, "true"],
  );
  // A link to it asks too.
  const asking = page.url();
  await page.goto("about:blank");
  await page.goto(asking);
  await click("Solve this");
  assert.equal(await named("Continue").getAttribute("aria-disabled"), "true");
  await giveGame("plus");
  await sees("#result", "1 press");
  await sees("#game", "A tile flips itself and its 4 neighbours. Goal: every light is off.");
});

test("the game is changed beside its answer, and carries over by choice", async () => {
  await visit(board("plus", "020/222/020", { modulus: 3, symbols: "RGB", locked: [[1, 1]] }));
  await enter("Solve");
  await sees("#game", "R → G → B. Goal: all show R");
  await click("Your game");
  await press("Move B earlier");
  await choose("Rule", "rook");
  await click("Continue");
  await sees("#game", "its row and its column: R → B → G");
  await sees("#result", "2 presses");

  await paste("GGG/GRR/GRR");
  await named("Kind").selectOption("toggle");
  await click("Same game");
  await sees("#reading", "rook rule, 3 states");
  await press("Solve it");
  await sees("#result", "1 press");
  assert.deepEqual((await saved()).puzzle.locked ?? [], []);

  await solveMine("Lights on a grid");
  await press("Board 1 1");
  await click("Play");
  await press("Play as The fridge");
  await page.locator(".table.Play").waitFor();
  await sees("#game", "its row and its column");
});

test("a pasted link opens with its moves", async () => {
  await paste(address + link(board("king", "10/01"), [{ row: 1, column: 1 }]));
  await sees("#reading", "king rule");
  await press("Open");
  await made(1);
});

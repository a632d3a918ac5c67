// A stored game only moves forward, whatever two tabs do with it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { address, changing, click, made, page, press, sees, visit } from "./harness.js";

const control = (tab, name) => tab.locator(`[name="${name}"]:visible`).first();
const count = async (tab) => Number(await tab.locator("#made b").textContent());
const shows = (tab, moves) => tab.locator("#made b", { hasText: new RegExp(`^${moves}$`) }).waitFor();
const recent = (tab, text) => tab.locator('[name^="Recent"]', { hasText: text }).first();

async function newTab() {
  const tab = await page.context().newPage();
  await tab.goto(address);
  await shows(tab, 0);
  return tab;
}

async function playTo(tab, moves, row = 1) {
  for (let before = await count(tab); before < moves; before += 1) {
    await control(tab, `Board ${row} ${1 + (before % 4)}`).click();
    await shows(tab, before + 1);
  }
}

test("a reload of an older tab leaves the game that another tab has played on", async () => {
  await playTo(page, 2);
  const other = await newTab();
  await recent(other, "2 moves").click();
  await shows(other, 2);
  await playTo(other, 6);
  await other.close();
  await page.reload();
  await recent(page, "6 moves").click();
  await made(6);
});

test("an open tab follows the storage, and both ways of a game are kept", async () => {
  await playTo(page, 2);
  const other = await newTab();
  await recent(other, "2 moves").click();
  await shows(other, 2);
  await playTo(page, 6);
  await recent(other, "6 moves").waitFor();
  await playTo(other, 3, 2);
  const third = await newTab();
  assert.deepEqual(
    (await third.locator('[name^="Recent"] small').allTextContents()).map((text) => text.split(",")[0]),
    ["3 moves made", "6 moves made"],
  );
});

test("Back does not store an older state, and unplayed levels push nothing out", async () => {
  await playTo(page, 2);
  await press("Tartan");
  await press("row 1");
  await press("Recent 1");
  await playTo(page, 4);
  for (const moves of [1, 2]) await changing(() => page.goBack()).then(() => made(moves));
  for (let level = 0; level < 12; level += 1) await press("New level");
  const other = await newTab();
  await recent(other, /Lights Out4 moves/).waitFor();
  await recent(other, /Tartan1 move/).waitFor();
  assert.equal(await other.locator('[name^="Recent"]').count(), 2);
});

test("Recent counts presses, names the rules and says what is solved", async () => {
  const dial = { kind: "wired", modulus: 7, start: [1], buttons: { B: [1] } };
  await visit(dial, [{ button: "B", times: 4 }]);
  await press("row B");
  await click("Fridge");
  await recent(page, "5 moves made").waitFor();
  await visit({ kind: "board", rule: "king", start: [[1, 1]] });
  await press("Board 1 1");
  await click("Fridge");
  await sees('[name="Recent 1"]', /1x2 board, king ruleSolved in 1/);
});

for (const seed of [1, 2])
  test(`after random actions in two tabs with seed ${seed}, the furthest state of every game is stored`, async () => {
    let random = seed;
    const below = (count) => (random = (random * 48271) % 2147483647) % count;
    const [tabs, furthest] = [[await newTab(), await newTab()], new Map()];
    const ifThere = (name) => async (tab) =>
      (await control(tab, name).count()) && control(tab, name).click({ force: true });
    const actions = [
      ...Array(6).fill((tab) => control(tab, `Board ${1 + below(3)} ${1 + below(3)}`).click()),
      ...["Recent 1", "Recent 1", "Recent 2", "Undo", "Restart", "Fridge", "Lights Out"].map(ifThere),
      (tab) => tab.reload(),
      (tab) => tab.evaluate(() => window.navigation.canGoBack && history.back()),
      async (tab, place) => (tabs[place] = await tab.close().then(newTab)),
    ];
    for (let action = 0; action < 60; action += 1) {
      const place = below(2);
      await actions[below(actions.length)](tabs[place], place);
      await tabs[place].waitForTimeout(150);
      await tabs[place].locator("#made").waitFor();
      const { puzzle, moves } = await tabs[place].evaluate(() => history.state.saved);
      furthest.set(puzzle.rule, Math.max(moves.length, furthest.get(puzzle.rule) ?? 0));
    }
    const stored = await page.evaluate(() =>
      Object.values(localStorage).map((text) => JSON.parse(text).saved),
    );
    assert.ok(Math.max(...furthest.values()) > 3);
    for (const [rule, moves] of furthest)
      assert.equal(
        Math.max(0, ...stored.filter(({ puzzle }) => puzzle.rule === rule).map((game) => game.moves.length)),
        moves,
      );
  });

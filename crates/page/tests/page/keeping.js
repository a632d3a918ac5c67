// Nothing that the user made is lost: not to a click, to Back, or to a new release.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  address,
  changing,
  click,
  enter,
  idle,
  made,
  named,
  page,
  press,
  saved,
  sees,
  solveMine,
  tiles,
} from "./harness.js";

test("Back and Undo each restore what an example, a level, an edit or Restart replaced", async () => {
  await press("Board 1 1");
  await press("Board 3 3");
  const played = await tiles();
  const edit = () => enter("Edit").then(() => press("Board 5 5"));
  for (const replace of [() => press("Tartan"), () => press("New level"), edit]) {
    for (const restore of [() => changing(() => page.goBack()), () => press("Undo")]) {
      await replace();
      await restore();
      await enter("Play");
      await made(2);
      assert.deepEqual(await tiles(), played);
    }
  }
  await press("Restart");
  await press("Undo");
  await page.reload();
  await made(2);
  assert.deepEqual(await tiles(), played);
});

test("Back from a link to the bare address shows the opening puzzle, and errors go", async () => {
  const opening = await tiles();
  const saved =
    '{"puzzle":{"name":"paint","text":"1 2\\nA B"},"moves":[{"line":"row","index":1,"color":"A"}]}';
  await page.goto(`${address}#v1.${Buffer.from(saved).toString("base64url")}`);
  await made(1);
  assert.deepEqual(await tiles(), ["A", "A", "A", "B"]);
  await page.goBack();
  await made(0);
  assert.deepEqual([await tiles(), await page.locator(".error:visible").count()], [opening, 0]);
  await page.goto(`${address}#v1.eyJw`);
  await sees(".error", "damaged");
  await press("Fridge");
  assert.equal(await page.locator(".error:visible").count(), 0);
});

test("every link that a release made opens whole, and again after it is saved anew", async () => {
  const lines = readFileSync(new URL("../../../cli/tests/stored/links.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n");
  for (const link of lines.map((line) => JSON.parse(line))) {
    await page.evaluate((fragment) => (location.hash = fragment), link.fragment);
    await page.waitForURL(/#v2\./);
    const renewed = page.url();
    await page.goto("about:blank");
    await page.goto(renewed);
    await made(link.count);
    await sees("#title", link.title);
    // One turn short of a full round is now written as one backwards.
    assert.deepEqual(
      (await tiles()).map((text) => (text === "-1" ? "+2" : text)),
      link.tiles,
    );
  }
});

test("Redo brings back what Undo took, in every mode and after a reload", async () => {
  await press("New level");
  await press("Board 1 1");
  const level = await saved();
  for (const action of ["Undo", "Undo", "Redo", "Redo"]) await press(action);
  assert.deepEqual(await saved(), level);
  for (const mode of ["Edit", "Learn"]) {
    await enter(mode);
    await changing(() => page.keyboard.press("Control+z"));
    await page.reload();
    await press("Redo");
    assert.deepEqual(await saved(), level);
  }
  await press("Fridge");
  await changing(() => page.goBack());
  await press("Undo");
  await press("Redo");
  assert.deepEqual(await saved(), level);
});

test("Back from Solve returns to the board as it was entered", async () => {
  await solveMine("Lights on a grid");
  await press("Board 2 2");
  await click("Solve this");
  await press("Play as Lights Out");
  await page.locator(".table.Solve").waitFor();
  await page.goBack();
  await page.locator('.table.Edit [name="Board 2 2"].on').waitFor();
});

test("moves are kept while the browser refuses to update its history", async () => {
  await press("Board 1 1");
  await page.evaluate(() => {
    history.replaceState = () => {
      throw new DOMException("too many", "SecurityError");
    };
  });
  for (const count of [2, 3]) await click("Board 2 2").then(() => made(count));
  await page.reload();
  await made(3);
});

test("the storage of a release opens whole", async () => {
  const stored = JSON.parse(
    readFileSync(new URL("../../../cli/tests/stored/storage.json", import.meta.url), "utf8"),
  );
  await page.evaluate((stored) => {
    for (const area of ["sessionStorage", "localStorage"]) {
      window[area].clear();
      for (const [key, value] of Object.entries(stored[area]))
        window[area].setItem(key, JSON.stringify(value));
    }
    history.replaceState(stored.historyState, "");
  }, stored);
  await page.reload();
  await made(1);
  await press("Redo");
  await made(2);
  await press("Redo");
  await sees("#game", "The goal is not chosen");
  await press("Recent 1");
  await sees("#title", "1x2 picture");
  await made(1);
});

for (const seed of [1, 2])
  test(`after random actions with seed ${seed}, Undo and Redo reach every game that was seen`, async () => {
    let random = seed;
    const below = (count) => (random = (random * 48271) % 2147483647) % count;
    const tile = () => page.locator(".table button.tile").nth(below(9)).click();
    const hasTiles = () => page.locator(".table:is(.Play, .Edit) button.tile").count();
    const ifAble = (can, action) => async () => (await can()) && action();
    const isEnabled = (name) => async () => !(await named(name).getAttribute("aria-disabled"));
    const actions = [
      ...Array(4).fill(ifAble(hasTiles, tile)),
      ...["Undo", "Undo", "Redo"].map((name) => ifAble(isEnabled(name), () => click(name))),
      ...["Play", "Play", "Edit", "Solve"].map((mode) => () => enter(mode)),
      ...["Fridge", "Alien Tiles"].map((title) => () => click(title)),
      ifAble(
        () => page.evaluate(() => window.navigation.canGoBack),
        () => page.evaluate(() => history.back()),
      ),
      () => page.evaluate(() => history.forward()),
      () => page.reload().then(() => page.locator(".table").waitFor()),
    ];
    const game = async () => JSON.stringify(await saved());
    const unreached = new Set([await game()]);
    for (let action = 0; action < 40; action += 1) {
      await actions[below(actions.length)]();
      await idle();
      unreached.add(await game());
    }
    assert.ok(unreached.size > 5);
    for (const way of ["Redo", "Undo", "Redo"])
      for (await enter("Play"); await isEnabled(way)(); await enter("Play")) {
        await click(way);
        await idle();
        unreached.delete(await game());
      }
    assert.deepEqual([...unreached], []);
  });

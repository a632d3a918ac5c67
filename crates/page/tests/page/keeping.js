// Nothing that the user made is lost: not to a click, to Back, or to a new release.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { address, changing, enter, made, page, press, sees, tiles } from "./harness.js";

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

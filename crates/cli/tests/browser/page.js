// The tests of the page. `serve.test.js` and `file.test.js` each run them all, through their own door.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { DOORS, ROOKWISE, launch } from "./browser.js";

let running, browser, page, errors;
before(async () => ([running, browser] = await Promise.all([DOORS[process.env.DOOR](), launch()])));
after(() => Promise.all([running.stop(), browser.close()]));
beforeEach(async () => {
  page = await browser.newPage();
  errors = [];
  page.on("pageerror", (error) => errors.push(error));
  page.setDefaultTimeout(15_000);
  await page.goto(running.address);
  await page.locator(".tile").first().waitFor();
});
afterEach(async () => {
  await page.close();
  assert.deepEqual(errors, []);
});

const click = (name) => page.locator(`[name="${name}"]:visible`).first().click();
const sees = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const made = (count) => sees("#made b", new RegExp(`^${count}$`));
const tiles = () => page.locator("#stage .tile").allTextContents();

/** Does something that changes the puzzle or the moves, and waits until the page has taken it in. */
async function changing(action) {
  const old = page.url();
  await action();
  await page.waitForURL((address) => address.href !== old);
}

const type = (name, value) =>
  changing(async () => {
    await page.locator(`[name="${name}"]`).fill(value);
    await page.keyboard.press("Enter");
  });
const choose = (name, value) => changing(() => page.locator(`[name="${name}"]`).selectOption(value));
const press = (name) => changing(() => click(name));

async function open(kind, text) {
  await page.locator("#open").click();
  await page.locator("dialog[open]").waitFor();
  await page.locator('[name="Kind"]').selectOption(kind);
  await page.locator("dialog textarea").fill(text);
  await click("Open");
}

const KINDS = {
  board: {
    choose: () => press("Fridge"),
    async edit() {
      await press("Board 2 2");
      await type("Rows", "3");
      await type("States", "3");
      await choose("Rule", "knight");
      await press("Wrap around the edges");
      await page.locator('[name="A click"]').selectOption("hole");
      await press("Board 3 4");
      await choose("Goal", "target");
      await press("Target 1 1");
      await sees("#title", "3x4 torus, knight rule, 1 hole, 3 states, goal a target");
      await press("New level");
    },
    move: () => click("Board 1 1"),
  },
  wired: {
    choose: () => press("Five dials"),
    async edit() {
      await type("Buttons", "6");
      await press("Buttons 6 1");
      await press("Board 1 2");
      await sees("#title", "5 lights, 6 buttons");
    },
    move: () => click("row A"),
  },
  paint: {
    choose: () => press("Tartan"),
    async edit() {
      await type("Columns", "4");
      await click("?");
      await press("Picture 1 1");
      assert.equal((await tiles())[0], "?");
    },
    move: () => click("row 2"),
  },
  chips: {
    choose: () => press("Chips"),
    async edit() {
      await type("Start 1 1", "011");
      await sees("#verdict", "Impossible");
      await type("Target 2 3", "001");
      await sees("#verdict", "Solvable");
    },
    async move() {
      await click("Board 1 1");
      await click("Board 1 2");
    },
  },
  flip: {
    choose: () => changing(() => open("flip", "2x2:edb7,a")),
    edit: () => sees("#stage", "edited as text"),
    move: () => click("Board 1 2"),
  },
};

for (const [name, kind] of Object.entries(KINDS)) {
  test(`${name}: edit, play, reload, undo, follow hints and solve`, async () => {
    await kind.choose();
    await click("Edit");
    await kind.edit();
    await click("Play");
    const fresh = await tiles();
    await kind.move();
    await made(1);
    const played = await tiles();
    assert.notDeepEqual(played, fresh);

    await page.reload();
    await made(1);
    assert.deepEqual(await tiles(), played);
    await press("Undo");
    assert.deepEqual(await tiles(), fresh);

    await changing(kind.move);
    for (let hints = 0; !(await page.locator(".won").count()); hints += 1) {
      assert.ok(hints < 40, "hints lead to the goal");
      await click("Hint");
      await changing(() => page.getByText("Make this move").click());
    }

    await click("Solve");
    await sees("#result", "the fewest possible");
    await sees(".caption", "How it works");
    await page.locator('input[type="range"]').press("End");
    await sees(".caption", "Solved in");
  });
}

test("an impossible puzzle shows its proof on the board", async () => {
  await press("One light");
  await sees("#best", "Impossible");
  await click("Solve");
  await click("Step");
  await sees(".caption", "every press flips an even number of these 12 lights");
  assert.equal(await page.locator(".tile.key").count(), 12);
});

test("a new level has the chosen difficulty, or the page says that none exists", async () => {
  await page.locator('[name="Fewest presses"]').fill("9");
  await press("New level");
  await sees("#best b", /^9$/);
  await page.locator('[name="Fewest presses"]').fill("30");
  await click("New level");
  await sees("#level .error", "none needs more than 15");
});

test("a mistake is named beside its cause, and a saved file opens", async () => {
  await open("toggle", "011\n10\n101");
  await sees("dialog .error", "line 2, column 3: row 2 has 2 cells");
  const buffer = Buffer.from("\ufeffOff;On\r\nOn;On\r\n", "utf16le");
  await page.locator('input[type="file"]').setInputFiles({ name: "board.csv", mimeType: "text/csv", buffer });
  await page.waitForFunction(() => document.querySelector("dialog textarea").value.startsWith("Off"));
  await press("Open");
  assert.deepEqual(await tiles(), ["0", "1", "1", "1"]);
});

test("a long solve can be cancelled", async () => {
  const board = execFileSync(ROOKWISE, ["gen", "fridge", "--size", "61x61"]).toString();
  await press("Fridge");
  await changing(() => open("toggle", board));
  await click("Solve");
  await page.getByText("Cancel", { exact: true }).click();
  await sees("#result", "Cancelled");
});

test("the keyboard alone can play", async () => {
  await page.locator('[name="Board 1 1"]').focus();
  for (const key of ["ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await made(1);
  assert.equal(await page.evaluate(() => document.activeElement.name), "Board 2 2");
});

test("a link of version 1 opens, and a damaged one is named", async () => {
  const saved =
    '{"puzzle":{"name":"paint","text":"1 2\\nA B"},"moves":[{"line":"row","index":1,"color":"A"}]}';
  await page.goto(`${running.address}#v1.${Buffer.from(saved).toString("base64url")}`);
  await made(1);
  assert.deepEqual(await tiles(), ["A", "A", "A", "B"]);
  await page.goto(`${running.address}#v1.eyJw`);
  await sees("#notice", "damaged");
});

test("every link that a release made opens whole, and again after it is saved anew", async () => {
  const lines = readFileSync(new URL("../stored/links.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n");
  for (const link of lines.map((line) => JSON.parse(line))) {
    await page.evaluate((fragment) => (location.hash = fragment), link.fragment);
    await page.waitForURL(/#v2\./);
    await page.reload();
    await made(link.count);
    await sees("#title", link.title);
    assert.deepEqual(await tiles(), link.tiles);
  }
});

test("nothing overflows a phone", async () => {
  await page.setViewportSize({ width: 360, height: 700 });
  for (const example of ["Five dials", "Tartan", "Chips", "Lights Out"]) {
    await press(example);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  }
});

test("an exported replay plays offline, and keeps names as text", async (context) => {
  const name = "</script><b id=x>&";
  const input = JSON.stringify({ start: [1], buttons: { [name]: [1] } });
  const folder = mkdtempSync(join(tmpdir(), "replay-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "replay.html");
  writeFileSync(file, execFileSync(ROOKWISE, ["show", "wired", "--format", "html"], { input }));
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(file).href);
  await click("Step");
  await sees(".caption", `press ${name}`);
  assert.equal(await page.locator("#x").count(), 0);
  await click("Play");
  await sees(".caption", "Solved in 1 press");
});

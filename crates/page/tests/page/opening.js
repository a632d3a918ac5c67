import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  board,
  click,
  enter,
  followHints,
  named,
  page,
  paste,
  press,
  saved,
  sees,
  tiles,
  visit,
} from "./harness.js";

/** Sends the event of a drop or a paste, which a test cannot make by hand with a file in it. */
const bring = (kind, text, file) =>
  page.evaluate(
    ([kind, text, file]) => {
      const data = new DataTransfer();
      if (text) data.setData("text/plain", text);
      data.items.add(new File([file.text], file.name, { type: file.type }));
      const event =
        kind === "drop"
          ? new DragEvent(kind, { dataTransfer: data })
          : new ClipboardEvent(kind, { clipboardData: data });
      document.dispatchEvent(event);
    },
    [kind, text, file],
  );

test("a paste is read as what it is, whatever was on the table", async () => {
  const answers = {
    "fridge.txt": "6 presses",
    "paint.txt": "7 strokes",
    "chips.txt": "7 moves",
    "flip.txt": "9 presses",
    "clocks.json": "4 presses",
  };
  for (const [file, answer] of Object.entries(answers)) {
    await paste(readFileSync(`examples/${file}`, "utf8"));
    await press("Solve it");
    if (file === "fridge.txt") await press("Play as The fridge");
    await sees("#result", answer);
  }
  await paste("XOX\nOOO");
  await sees("dialog .error", "under Symbols");
  await named("Text").fill("ABA\nC!C");
  await sees("dialog .error", "line 2, column 2");
  assert.doesNotMatch(await page.locator("dialog .report").textContent(), /symbols/i);
});

test("opening the puzzle on the table changes nothing", async () => {
  const settings = {
    modulus: 3,
    wrap: true,
    goal: [
      [1, null],
      [2, 0],
    ],
    locked: [[1, 1]],
  };
  await visit(
    board(
      [
        [0, 1, 0],
        [2, 1, 0],
        [0, 0, 1],
      ],
      "01/22",
      settings,
    ),
  );
  const before = await saved();
  await click("Open…");
  await sees("#reading", "2x2 torus, custom rule, 1 locked, 3 states, goal a target");
  await click("Open");
  await page.locator("dialog").waitFor({ state: "detached" });
  assert.deepEqual(await saved(), before);
});

test("a drop keeps the kind and the rule that were chosen", async () => {
  await click("Open…");
  await named("Kind").selectOption("toggle");
  await named("Rule").selectOption("king");
  await bring("drop", "", { name: "board.txt", type: "text/plain", text: "+-\n-+" });
  await sees("#reading", "2x2 board, king rule");
  assert.equal(await named("Kind").inputValue(), "toggle");
});

test("cells from a spreadsheet are read, and not the picture of them", async () => {
  await bring("paste", "0\t1\r\n1\t1\r\n", { name: "image.png", type: "image/png", text: "PNG" });
  await press("Open");
  assert.deepEqual(await tiles(), ["0", "1", "1", "1"]);
});

test("a mistake is named, a doubt is told, and a saved file opens", async () => {
  await paste("011\n10\n101");
  await sees("dialog .error", "line 2, column 3: row 2 has 2 cells");
  await named("Text").fill("[0,1,0,0,1,0,0,0,1]");
  await sees("#reading", "set Size to 3x3");
  const buffer = Buffer.from("\ufeffOff;On\r\nOn;On\r\n", "utf16le");
  await page.locator('input[type="file"]').setInputFiles({ name: "board.csv", mimeType: "text/csv", buffer });
  await sees("#reading", "2x2");
  await press("Open");
  assert.deepEqual(await tiles(), ["0", "1", "1", "1"]);
});

test("a board of three states is not taken for a picture, and the advice leads to its answer", async () => {
  await paste("2022/0100/0100/2022");
  await sees("dialog .error", "set the number of States");
  await named("States").fill("3");
  await page.keyboard.press("Tab");
  await sees("#reading", "4x4 board, 3 states");
  await named("Text").fill("null,1,null\n0,1,1\nnull,0,null");
  await sees("dialog .error", "line 1, column 1: `null` is a missing value");
});

test("a picture in words is played and edited in its own colours", async () => {
  await paste("red,blue\nred,red");
  await sees("#reading", "2x2 picture");
  await press("Open");
  await followHints();
  await enter("Edit");
  await click("blue");
  await press("Picture 2 2");
  assert.deepEqual((await saved()).puzzle.picture, [
    ["red", "blue"],
    ["red", "blue"],
  ]);
});

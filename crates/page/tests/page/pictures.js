import assert from "node:assert/strict";
import { test } from "node:test";
import {
  changing,
  choose,
  click,
  giveGame,
  named,
  page,
  press,
  saved,
  sees,
  type,
  violations,
} from "./harness.js";

const COLORS = { d: "#304060", r: "#e04040", y: "#ffe060" };

/** Draws a game's screen in the browser, and gives it to the page as a chosen file. */
async function choosePicture(rows, skew = 0) {
  const png = await page.evaluate(
    ([rows, colors, skew]) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 600, height: 800 });
      const context = canvas.getContext("2d");
      context.fillRect(0, 0, 600, 800);
      context.setTransform(1, skew, 0, 1, 100, 200);
      rows.forEach((row, down) =>
        [...row].forEach((cell, right) => {
          context.fillStyle = colors[cell];
          context.fillRect(80 * right + 5, 80 * down + 5, 70, 70);
        }),
      );
      return canvas.toDataURL().split(",")[1];
    },
    [rows.split("/"), COLORS, skew],
  );
  await page.getByText("Solve my puzzle").click();
  const file = { name: "game.png", mimeType: "image/png", buffer: Buffer.from(png, "base64") };
  await changing(() => page.locator('input[type="file"]').setInputFiles(file));
}

const start = async () =>
  (await saved()).puzzle.start.map((row) => row.map((cell) => cell ?? "_").join("")).join("/");

test("a screenshot is read, corrected, and gets the presses drawn on it", async () => {
  await choosePicture("dyd/yyy/dyy");
  assert.equal(await start(), "010/111/011");
  assert.ok(page.url().length < 400, "the picture is not in the link");
  await press("Board 3 3");
  assert.deepEqual(await violations(), []);
  await click("Solve this");
  await giveGame("plus");
  await page.reload();
  await sees("#result", "1 press, the fewest");
  const [badge, picture] = await Promise.all(
    [".photo .badge", ".photo"].map((part) => page.locator(part).boundingBox()),
  );
  assert.ok(Math.abs(badge.x + badge.width / 2 - picture.x - picture.width / 2) < 5);
  assert.deepEqual(await violations(), []);
  await click("Edit");
  await choose("Goal", "1");
  await click("Hole");
  await press("Board 1 1");
  await sees("#title", "1 hole, 2 states, goal all 1");
});

test("three colours can be put in order", async () => {
  await choosePicture("dry/ydr/rry");
  assert.equal(await start(), "012/201/112");
  await press("Move colour 3 earlier");
  assert.equal(await start(), "021/102/221");
});

test("an impossible reading names its likely cause, and the rules that would do", async () => {
  await choosePicture("ydddd/ddddd/ddddd/ddddd/dddyd");
  await press("Board 5 4");
  await click("Solve this");
  await giveGame("plus");
  await sees("#result", "misread tile, or another rule");
  await named("Use the knight rule").waitFor();
});

test("where no board is found, the corners are dragged to it", async () => {
  await choosePicture("dydd/yyyd/ddyy", 0.3);
  await sees(".caption", "No board was found");
  assert.equal(await start(), Array(5).fill("00000").join("/"));
  await type("Rows", "3");
  await type("Columns", "4");
  // The view closes in on the corners as they move, so each is dragged by the distance that it has to go.
  const corners = {
    "Top left": [120, 160, 100, 200],
    "Top right": [480, 160, 420, 296],
    "Bottom right": [480, 640, 420, 536],
    "Bottom left": [120, 640, 100, 440],
  };
  for (const [name, [fromX, fromY, toX, toY]] of Object.entries(corners)) {
    const canvas = page.locator(".photo canvas");
    const scale = (await canvas.boundingBox()).width / Number(await canvas.getAttribute("width"));
    const { x, y } = await named(`${name} corner`).boundingBox();
    await page.mouse.move(x + 18, y + 18);
    await page.mouse.down();
    await page.mouse.move(x + 18 + (toX - fromX) * scale, y + 18 + (toY - fromY) * scale, { steps: 4 });
    await page.mouse.up();
    await page.locator(".spot").first().waitFor();
  }
  assert.equal(await start(), "0100/1110/0011");
});

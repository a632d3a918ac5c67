import assert from "node:assert/strict";
import { test } from "node:test";
import {
  changing,
  choose,
  click,
  giveGame,
  idle,
  named,
  page,
  press,
  saved,
  sees,
  type,
  violations,
} from "./harness.js";

const COLORS = { d: "#304060", r: "#e04040", y: "#ffe060", k: "#000000" };
/** The picture is refused, with a guess. */
const TWO_BOARDS = "dydd/yyyd/ddyy/k/k/k/k/k/dydd/yyyd/ddyy";

/** Draws a game's screen in the browser, and gives it to the page as a chosen file. */
async function choosePicture(rows, { step = 80, type = "image/png", share = 1 } = {}) {
  const png = await page.evaluate(
    ([rows, colors, step, type]) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 600, height: 800 });
      const context = canvas.getContext("2d");
      context.fillRect(0, 0, 600, 800);
      context.setTransform(step / 80, 0, 0, step / 80, 100, 200);
      rows.forEach((row, down) =>
        [...row].forEach((cell, right) => {
          context.fillStyle = colors[cell] ?? colors.d;
          context.fillRect(80 * right + 5, 80 * down + 5, 70, 70);
          context.fillStyle = colors.y;
          if (cell === "-") context.fillRect(80 * right + 15, 80 * down + 33, 50, 14);
          if (cell === "|") context.fillRect(80 * right + 33, 80 * down + 15, 14, 50);
        }),
      );
      return canvas.toDataURL(type).split(",")[1];
    },
    [rows.split("/"), COLORS, step, type],
  );
  await page.getByText("Solve my puzzle").click();
  const whole = Buffer.from(png, "base64");
  const file = { name: "game", mimeType: type, buffer: whole.subarray(0, share * whole.length) };
  const give = () => page.locator('input[type="file"]').setInputFiles(file);
  await (share < 1 ? give() : changing(give));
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
  await press("Move yellow earlier");
  assert.equal(await start(), "021/102/221");
});

test("a count of three states is not solved until the player confirms it", async () => {
  await choosePicture("dry/ydr/rry");
  await click("Solve this");
  await sees("dialog", "The picture seems to show 3 states");
  await choose("Rule", "rook");
  await choose("Goal", "0");
  assert.deepEqual((await saved()).unset, ["order"]);
  await press("3 states, in this order");
  assert.equal((await saved()).unset, undefined);
});

test("with a number of states the picture is searched again, but a board that was placed by hand stays", async () => {
  // A third colour on one whole side could be a row of buttons.
  await choosePicture("rrrr/dydy/yydd/dydd");
  assert.notEqual(await start(), "1111/0202/2200/0200");
  await type("States", "3");
  assert.equal(await start(), "1111/0202/2200/0200");
  await click("Place it by hand");
  await sees(".caption", "Say where the board is");
  await changing(() => tapPicture([140, 240], [300, 480]));
  await type("States", "4");
  assert.equal(await start(), "111/020/220/020");
});

test("another number of states and back keeps the corrections and the goal", async () => {
  await choosePicture("dyd/yyy/dyy");
  await choose("Goal", "1");
  await press("Board 1 1");
  await type("States", "3");
  assert.deepEqual([await start(), (await saved()).unset], ["110/111/011", ["rule", "order"]]);
  await type("States", "2");
  const { puzzle, unset } = await saved();
  assert.deepEqual([await start(), puzzle.goal, unset], ["110/111/011", 1, ["rule"]]);
});

test("an impossible reading names its likely cause, and the rules that would do", async () => {
  await choosePicture("ydddd/ddddd/ddddd/ddddd/dddyd");
  await press("Board 5 4");
  await click("Solve this");
  await giveGame("plus");
  await sees("#result", "marked ? is different");
  await page.locator('[name="Board 1 1"].suspect').waitFor();
  await named("Use the knight rule").waitFor();
  await press("Board 1 1");
  await sees("#result", "0 presses");
});

async function drag(name, [right, down]) {
  const canvas = page.locator(".photo canvas");
  const scale = (await canvas.boundingBox()).width / Number(await canvas.getAttribute("width"));
  await named(`${name} corner`).scrollIntoViewIfNeeded();
  const { x, y } = await named(`${name} corner`).boundingBox();
  const before = await photoStep();
  await page.mouse.move(x + 18, y + 18);
  await page.mouse.down();
  await page.mouse.move(x + 18 + right * scale, y + 18 + down * scale, { steps: 4 });
  await page.mouse.up();
  await page.waitForFunction((before) => sessionStorage["rookwise.1.timeline"] !== before, before);
}

const photoStep = () => page.evaluate(() => sessionStorage["rookwise.1.timeline"]);

test("where the board is in doubt, Solve asks for its corners, and a tall picture fills a short screen", async () => {
  await page.setViewportSize({ width: 667, height: 375 });
  await choosePicture(TWO_BOARDS, { step: 50 });
  await sees(".caption", "drag the corners");
  await click("Solve");
  await sees(".table.Edit .error", "First place your board");
  const { width } = await page.locator(".photo").boundingBox();
  await click("Zoom in");
  assert.ok(width > 280 && (await page.locator(".photo").boundingBox()).width > 1.4 * width);
  await click("Read it here");
  await page.locator(".spot").first().waitFor();
  assert.equal(await start(), "0100/1110/0011");
});

test("the next level is the same game, and a moved corner keeps all settings and corrections", async () => {
  await choosePicture("dry/ydr/rry");
  await press("Move yellow earlier");
  await press("3 states, in this order");
  await click("Solve this");
  await giveGame("rook", "2");
  await sees("#game", "its row and its column: blue → yellow → red. Goal: all are red");
  await choosePicture("ryyr/rrrr/yrry", { step: 100 });
  await sees(".caption", "The same game as your last picture");
  await press("Board 1 1");
  for (const [tool, cell] of Object.entries({ Hole: "Board 2 2", Lock: "Board 3 3" }))
    await click(tool).then(() => press(cell));
  await choose("A line meets a hole", "rook");
  const corrected = await saved();
  assert.deepEqual([await start(), corrected.puzzle.goal, corrected.unset], ["0112/2_22/1221", 2, undefined]);
  await drag("Top left", [3, 2]);
  assert.deepEqual(await saved(), corrected);
  await click("Undo");
  await page.reload();
  await page.locator(".photo .spot.gone").waitFor();
  await click("Learn");
  const face = page.locator(".pictured .face").nth(1);
  assert.equal(await face.evaluate((face) => getComputedStyle(face).backgroundColor), "rgb(255, 224, 96)");
});

test("a corner tile takes its own tap on a phone, and a cut JPEG is refused", async () => {
  await page.setViewportSize({ width: 375, height: 667 });
  const rows = ["dydyddy", ...Array(6).fill("yddyydy")].join("/");
  await choosePicture(rows, { step: 60, type: "image/jpeg", share: 0.7 });
  await sees(".error", /cut short|cannot be read/);
  await choosePicture(rows, { step: 60 });
  const { x, y, width } = await named("Board 1 1").boundingBox();
  await changing(() => page.mouse.click(x + width / 4, y + width / 4));
  assert.equal((await start())[0], "1");
});

test("Undo of a moved corner brings the dots back, and the view holds still between drags", async () => {
  await choosePicture("dyd/yyy/dyy");
  const shown = () => page.locator(".photo canvas").getAttribute("width");
  const before = await shown();
  await drag("Top left", [8, 8]);
  assert.equal(await shown(), before);
  await click("Undo");
  await named("Redo").and(page.locator(':not([aria-disabled="true"], :disabled)')).waitFor();
  assert.equal(await page.locator(".spot.read").count(), 9);
});

test("a corner that is dragged away and back keeps the corrections, the goal and the states", async () => {
  await page.setViewportSize({ width: 375, height: 667 });
  await choosePicture("dydy/yyyd/dyyd/ddyd");
  await press("Board 1 1");
  await press("Board 2 2");
  await choose("Goal", "1");
  const before = JSON.stringify(await saved());
  for (const [corner, right, down] of [
    ["Top left", 90, 70],
    ["Bottom right", -130, -40],
    ["Top right", -45, 45],
  ]) {
    await drag(corner, [right, down]);
    await drag(corner, [-right, -down]);
    assert.equal(JSON.stringify(await saved()), before);
    await named("Board 1 1").waitFor();
  }
});

test("one dragged corner is not a board, and any corners give cells once they are confirmed", async () => {
  await choosePicture("k");
  await drag("Top left", [-20, -20]);
  await click("Solve");
  await sees(".table.Edit .error", "First place your board");
  await sees(".caption", "set the size");
  assert.equal(await page.locator(".spot").count(), 0);
  await click("Read it here");
  await named("Board 5 5").waitFor();
});

test("the goal of a board of shapes is chosen from pictures", async () => {
  await choosePicture("-|-/|||/-|-");
  const picture = named("Goal: all horizontal");
  assert.match(await picture.evaluate((button) => getComputedStyle(button).backgroundImage), /^url/);
  await press("Goal: all horizontal");
  const { puzzle, unset } = await saved();
  assert.deepEqual([puzzle.goal, unset, await violations()], [puzzle.start[0][0], ["rule"], []]);
});

test("the tiles can be changed between squares and hexagons", async () => {
  await choosePicture("dyd/yyy/dyy");
  await choose("Tiles", "hex");
  assert.equal((await saved()).puzzle.rule, "hex");
  await choose("Tiles", "squares");
  const { puzzle, unset } = await saved();
  assert.deepEqual([puzzle.rule, unset.includes("rule"), await start()], ["plus", true, "010/111/011"]);
});

test("a line shows while a picture is read", async () => {
  await Promise.all([page.getByText("Reading the picture").waitFor(), choosePicture("dyd/yyy/dyy")]);
  await page.getByText("Reading the picture").waitFor({ state: "detached" });
});

test("a colour that the first level lacks takes its place in the order on the next level", async () => {
  await choosePicture("dyd/yyy/dyy");
  await type("States", "3");
  await press("Move not on the board earlier");
  await press("3 states, in this order");
  await click("Solve this");
  await giveGame("plus", "2");
  await choosePicture("dry/ydr/rry");
  await sees(".caption", "The same game as your last picture");
  const { puzzle, unset } = await saved();
  assert.deepEqual([await start(), puzzle.goal, unset], ["012/201/112", 2, undefined]);
});

/** Taps the picture at points that are given in its own pixels. */
async function tapPicture(...points) {
  for (const [x, y] of points) {
    const scale = (await page.locator(".photo canvas").boundingBox()).width / 600;
    await page.locator(".photo canvas").click({ position: { x: x * scale, y: y * scale }, force: true });
  }
}

test("two taps place a board and find its size, and the next level that needs them is the same game", async () => {
  await page.setViewportSize({ width: 375, height: 667 });
  await choosePicture("kykk/yyyk/kkyy");
  await sees(".caption", "Tap two opposite corner tiles");
  await tapPicture([30, 30]);
  await click("Start again");
  // This tile lies under a handle.
  await tapPicture([135, 248]);
  await sees(".caption", "Tap the opposite corner tile");
  await tapPicture([385, 395]);
  await sees(".caption", "Is the board 3×4?");
  assert.deepEqual([await start(), await violations()], ["0100/1110/0011", []]);
  await click("Solve this");
  await giveGame("rook", "1");

  await choosePicture("ykkk/kyyk/ykyy/kkky");
  await click("Slanted");
  await tapPicture([380, 240], [140, 480], [140, 240], [380, 480]);
  await sees(".caption", "The same game as your last picture.");
  const { puzzle, unset } = await saved();
  assert.deepEqual(
    [await start(), puzzle.rule, puzzle.goal, unset],
    ["1000/0110/1011/0001", "rook", 1, undefined],
  );
});

test("on a touch screen, placing by hand shows the picture, and a tap on a handle is one tap", async () => {
  await page.setViewportSize({ width: 375, height: 667 });
  const screen = await page.context().newCDPSession(page);
  await screen.send("Emulation.setTouchEmulationEnabled", { enabled: true });
  await choosePicture("dydy/yyyd/dyyd/ddyd");
  await click("Place it by hand");
  await sees(".caption", "Tap two opposite");
  await idle();
  const { x, y } = await named("Top left corner").boundingBox();
  assert.ok(y > 0 && y < 667);
  await screen.send("Input.dispatchTouchEvent", {
    type: "touchStart",
    touchPoints: [{ x: x + 22, y: y + 22 }],
  });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await idle();
  await sees(".caption", "Tap the opposite corner tile");
});

test("a board that was found can be placed by hand, and keeps its game", async () => {
  await choosePicture("dydy/yyyd/dyyd/ddyd");
  await choose("Goal", "1");
  await click("Place it by hand");
  await sees(".caption", "Tap two opposite");
  await tapPicture([140, 240], [300, 400]);
  await named("Board 3 3").waitFor();
  assert.deepEqual([await start(), (await saved()).puzzle.goal], ["010/111/011", 1]);
  await changing(() =>
    named("Columns")
      .fill("5")
      .then(() => named("Columns").press("Enter")),
  );
  const [first, last] = await Promise.all(
    ["Board 2 1", "Board 2 5"].map((name) => named(name).boundingBox()),
  );
  const [top, bottom] = await Promise.all(
    ["Board 1 1", "Board 3 1"].map((name) => named(name).boundingBox()),
  );
  assert.ok(
    Math.abs((last.x - first.x) / (bottom.y - top.y) - 1) < 0.25,
    "the tapped tiles stay the outer ones",
  );
});

test("the corners of a board that was not found open in view", async () => {
  for (const [width, height] of [
    [375, 667],
    [667, 375],
  ]) {
    await page.setViewportSize({ width, height });
    await choosePicture(width === 375 ? "k" : TWO_BOARDS, { step: 50 });
    await sees(".caption", "corner tiles");
    await page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
    const stage = await page.locator(".stage").boundingBox();
    for (const handle of await page.locator(".handle").all()) {
      const { y } = await handle.boundingBox();
      assert.ok(y + 18 > stage.y && y + 18 < stage.y + stage.height, `${width}: ${y}`);
    }
  }
});

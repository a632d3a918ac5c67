// A fresh page for every test, and the ways in which a person uses it.

import assert from "node:assert/strict";
import { basename } from "node:path";
import { after, afterEach, before, beforeEach } from "node:test";
import axe from "axe-core";
import { HOSTS, launch } from "../browser.js";

/** `serve.test.js` and `file.test.js` are named after their hosts. */
const startHost = HOSTS[basename(process.argv[1], ".test.js")];

export let page, address;
let running, browser, errors;
before(async () => ([running, browser] = await Promise.all([startHost(), launch()])));
after(() => Promise.all([running.stop(), browser.close()]));
beforeEach(async () => {
  page = await (await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] })).newPage();
  [address, errors] = [running.address, []];
  page.on("pageerror", (error) => errors.push(error));
  page.setDefaultTimeout(15_000);
  await page.goto(address);
  await page.locator(".tile").first().waitFor();
});
afterEach(async () => {
  await page.context().close();
  assert.deepEqual(errors, []);
});

export const named = (name) => page.locator(`[name="${name}"]:visible`).first();

/** After some buttons, the page takes a quick second click for a double tap. */
export async function click(name) {
  const isGuarded = (await named(name).getAttribute("data-once")) !== null;
  await named(name).click({ delay: 30 });
  if (isGuarded) await page.waitForTimeout(400);
}

export const sees = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
export const made = (count) => sees("#made b", new RegExp(`^${count}$`));
export const tiles = () => page.locator(".table .tile .face").allTextContents();
export const saved = () => page.evaluate(() => history.state.saved);
export const link = (puzzle, moves = []) =>
  `#v2.${Buffer.from(JSON.stringify({ puzzle, moves })).toString("base64url")}`;

/** Does something that changes the puzzle or the moves, and waits until the page has taken it in. */
export async function changing(action) {
  const old = page.url();
  await action();
  await page.waitForURL((address) => address.href !== old);
  await page.evaluate(() => new Promise(requestAnimationFrame));
}

export const press = (name) => changing(() => click(name));
export const choose = (name, value) => changing(() => named(name).selectOption(value));

export async function enter(mode) {
  await page.locator(`.top [name="${mode}"]`).click();
  await page.locator(`.table.${mode}`).waitFor();
}

/** Replaces a field's value key by key, and leaves the focus in it. */
export async function retype(name, value) {
  await named(name).click({ clickCount: 3 });
  await page.keyboard.type(value, { delay: 30 });
}

export const type = (name, value) =>
  changing(() => retype(name, value).then(() => page.keyboard.press("Enter")));

export async function visit(puzzle, moves) {
  await page.goto("about:blank");
  await page.goto(address + link(puzzle, moves));
  await page.locator(".table").waitFor();
}

export async function paste(text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("Control+V");
  await page.locator("dialog[open]").waitFor();
}

export async function followHints() {
  for (let hints = 0; !(await page.locator(".won").count()); hints += 1) {
    assert.ok(hints < 40, "hints lead to the goal");
    await named("Hint").press("Enter");
    await changing(() => page.getByText("Do it").press("Enter"));
  }
}

export const board = (rule, rows, fields) => ({
  kind: "board",
  rule,
  start: rows.split("/").map((row) => [...row].map(Number)),
  ...fields,
});

export async function violations() {
  await page.evaluate(axe.source);
  const found = [];
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const results = await page.evaluate(() => window.axe.run());
    found.push(
      ...results.violations.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html.slice(0, 120)}`),
    );
  }
  return found;
}

/** Starts a puzzle of one's own, and answers the questions that its kind has. */
export async function solveMine(kind, answers) {
  await page.getByText("Solve my puzzle").click();
  if (!answers) return press(kind);
  await click(kind);
  for (const [question, answer] of answers.entries()) {
    assert.equal(await named("Continue").getAttribute("aria-disabled"), "true");
    await page.locator("dialog select").nth(question).selectOption(answer);
  }
  await press("Continue");
}

/** Answers the dialog that asks for the rule and the goal. */
export async function giveGame(rule, goal = "0") {
  await page.locator('dialog[aria-label="Your game"]').waitFor();
  if (rule) await choose("Rule", rule);
  await choose("Goal", goal);
  await click("Continue");
  await page.locator("dialog").waitFor({ state: "detached" });
}

/** Waits until the page has stored and drawn what the last action did, which may be nothing. */
export const idle = () => page.waitForTimeout(250);

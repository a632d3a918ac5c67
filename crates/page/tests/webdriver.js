// A short suite for the browsers that Playwright cannot drive: Firefox and WebKit, through their WebDriver servers.
// `npm run test:browsers` runs it, and needs `geckodriver`, `firefox-esr`, `WebKitWebDriver` and a display.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

const BROWSERS = {
  Firefox: { driver: "geckodriver", wanted: { "moz:firefoxOptions": { args: ["-headless"] } } },
  WebKit: { driver: "WebKitWebDriver", wanted: {} },
};

async function listening(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, port: server.address().port };
}

/** Tries until `attempt` no longer throws. */
async function eventually(attempt) {
  for (let tries = 300; tries > 0; tries -= 1) {
    try {
      return await attempt();
    } catch {
      await sleep(200);
    }
  }
  return attempt();
}

async function session(context, { driver, wanted }) {
  const { server, port } = await listening();
  await once(server.close(), "close");
  const running = spawn(driver, [`--port=${port}`], { stdio: "ignore" });
  await once(running, "spawn");
  const call = async (path, body, method = body ? "POST" : "GET") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  };
  const started = eventually(() => call("/status")).then(() =>
    call("/session", { capabilities: { alwaysMatch: wanted } }),
  );
  context.after(() =>
    started
      .then(({ sessionId }) => call(`/session/${sessionId}`, undefined, "DELETE"))
      .finally(() => running.kill()),
  );
  const own = `/session/${(await started).sessionId}`;
  const send = (path, body = {}) => call(own + path, body);
  const run = (script) => send("/execute/sync", { script, args: [] });
  const find = async (value) => Object.values(await send("/element", { using: "css selector", value }))[0];
  const text = (selector) => run(`return document.querySelector(${JSON.stringify(selector)}).textContent`);
  return {
    send,
    run,
    click: (name) => eventually(async () => send(`/element/${await find(`[name="${name}"]`)}/click`)),
    sees: (selector, pattern) => eventually(async () => assert.match(await text(selector), pattern)),
  };
}

for (const [name, browser] of Object.entries(BROWSERS))
  test(`${name} plays, solves, and keeps 130 quick moves through a reload`, async (context) => {
    const { server, port } = await listening((_, response) =>
      response.setHeader("Content-Type", "text/html").end(readFileSync("dist/rookwise.html")),
    );
    context.after(() => server.close().closeAllConnections());
    const { send, run, click, sees } = await session(context, browser);
    await send("/url", { url: `http://127.0.0.1:${port}/` });
    await click("Board 1 1");
    await sees("#made b", /^1$/);
    const tile = await run(`const face = document.querySelector(".lamp.off .face");
      return [face.offsetWidth > 30, getComputedStyle(face).backgroundColor !== "rgba(0, 0, 0, 0)"]`);
    assert.deepEqual(tile, [true, true]);

    await run(
      `for (let move = 1; move < 130; move += 1) document.querySelector('[name="Board 2 2"]').click()`,
    );
    await sees("#made b", /^130$/);
    await send("/refresh");
    await sees("#made b", /^130$/);
    await click("Undo");
    await sees("#made b", /^129$/);

    await click("Fridge");
    await sees("#game", /its row and its column/);
    await click("Solve");
    await sees("#result", /6 presses, the fewest possible/);
    await click("Copy");
    await sees('[name="Copy"]', /Copied/);
  });

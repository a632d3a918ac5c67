// What only the page without a server has to get right.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { HOSTS, launch } from "./browser.js";

const { address: FILE } = await HOSTS.file();
const link = (puzzle) => `#v2.${Buffer.from(JSON.stringify({ puzzle, moves: [] })).toString("base64url")}`;

async function opened(context, address, ...flags) {
  const browser = await launch(...flags);
  context.after(() => browser.close());
  const page = await browser.newPage();
  const requests = [];
  page.context().on("request", (request) => requests.push(request.url()));
  await page.goto(address);
  await page.locator(".tile").first().waitFor();
  return { page, requests };
}

async function pressed(page, count) {
  await page.locator("button.tile").first().click();
  await page.locator("#made b", { hasText: String(count) }).waitFor();
}

test("the single file is small, and asks for nothing", async (context) => {
  assert.ok(statSync("dist/rookwise.html").size <= 3e6);
  const { page, requests } = await opened(context, FILE);
  await pressed(page, 1);
  assert.deepEqual(
    requests.filter((address) => !/^(blob|data):/.test(address)),
    [FILE],
  );
});

test("the site works from any folder, then offline, and takes up a new version", async (context) => {
  let edition = "";
  const server = createServer((request, response) => {
    const name = { "/a/b/": "index.html", "/a/b/index.html": "index.html", "/a/b/offline.js": "offline.js" }[
      request.url
    ];
    if (!name) return response.writeHead(404).end();
    const text = readFileSync(`dist/site/${name}`, "utf8");
    response.setHeader("Content-Type", name.endsWith(".js") ? "text/javascript" : "text/html");
    response.end(
      text.replace("</title>", `${edition}</title>`).replace(/(version_default = ")/, `$1${edition}`),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  context.after(stop);
  const site = `http://127.0.0.1:${server.address().port}/a/b/`;
  const { page, requests } = await opened(context, site);
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  edition = "2";
  await page.evaluate(async () => {
    const changed = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
    await (await navigator.serviceWorker.ready).update();
    await changed;
  });
  await pressed(page, 1);
  stop();
  await page.reload();
  await pressed(page, 2);
  assert.equal(await page.title(), "Rookwise2");
  assert.equal((await page.evaluate(() => caches.keys())).length, 1);
  assert.ok(requests.every((address) => address.startsWith(site) || /^(blob|data):/.test(address)));
});

test("a move is made while a search runs, and the search ends at its limit", async (context) => {
  const start = Array.from({ length: 101 }, (_, row) =>
    Array.from({ length: 101 }, (_, column) => ((row * column) % 7) & 1),
  );
  const { page } = await opened(context, FILE + link({ kind: "board", rule: "rook", start }));
  await page.locator('[name="Presses it should take"]').fill("4500");
  await page.locator('[name="New level"]').click();
  await pressed(page, 1);
  assert.equal(await page.locator('[name="New level"]').textContent(), "Cancel");
  await page.locator(".side .error", { hasText: "no level of 4500 presses was found" }).waitFor();
});

test("a lack of memory gives a message and loses nothing", async (context) => {
  const { page } = await opened(
    context,
    FILE + link({ kind: "board", rule: "plus", start: Array(7).fill(Array(7).fill(1)) }),
    "--js-flags=--wasm-max-mem-pages=256",
  );
  await pressed(page, 1);
  await page.locator('[name="Learn"]').click();
  await page.locator('[name="Method"]').selectOption("bfs");
  await page.locator(".caption", { hasText: "lack of memory" }).waitFor();
  await page.locator('.top [name="Play"]').click();
  await pressed(page, 2);
});

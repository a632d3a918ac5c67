// What only the page without a server has to get right.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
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

test("the site works from any folder and offline, shows a new version at once, and keeps no half page", async (context) => {
  let [edition, share] = ["", 1];
  const types = { js: "text/javascript", html: "text/html", json: "application/json", svg: "image/svg+xml" };
  const server = createServer((request, response) => {
    const name = request.url.replace("/a/b/", "") || "index.html";
    if (!readdirSync("dist/site").includes(name)) return response.writeHead(404).end();
    const built = readFileSync(`dist/site/${name}`, "utf8");
    // The page's policy has the hash of its script, so only its title and the worker can be changed here.
    const text =
      name === "offline.js"
        ? built.replace(/(version_default = ")/, edition > "2" ? `$1${edition}` : "$1")
        : built.replace("</title>", `${edition}</title>`);
    response.setHeader("Content-Type", types[name.split(".")[1]]);
    response.end(text.slice(0, share * text.length));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  context.after(stop);
  const site = `http://127.0.0.1:${server.address().port}/a/b/`;
  const { page, requests } = await opened(context, site);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const devtools = await page.context().newCDPSession(page);
  const { errors, data } = await devtools.send("Page.getAppManifest");
  assert.deepEqual([errors, JSON.parse(data).display], [[], "standalone"]);

  edition = "2";
  await page.reload();
  assert.equal(await page.title(), "Rookwise2");
  edition = "3";
  await pressed(page, 1);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await Promise.all([page.waitForEvent("load"), page.getByText("A new version is here").click()]);
  [edition, share] = ["4", 0.5];
  await page.reload();
  await pressed(page, 2);
  stop();
  await page.reload();
  await pressed(page, 3);
  assert.equal(await page.title(), "Rookwise3");
  await page.evaluate(async ({ action, method, enctype, params }) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 200, height: 200 });
    for (let cell = 0; cell < 9; cell += 1)
      Object.assign(canvas.getContext("2d"), { fillStyle: cell % 4 ? "navy" : "gold" }).fillRect(
        15 + 60 * (cell % 3),
        15 + 60 * Math.floor(cell / 3),
        52,
        52,
      );
    const shared = new DataTransfer();
    shared.items.add(
      new File([await new Promise((resolve) => canvas.toBlob(resolve))], "game.png", { type: "image/png" }),
    );
    const form = Object.assign(document.createElement("form"), { action, method, enctype });
    form.append(
      Object.assign(document.createElement("input"), {
        type: "file",
        name: params.files[0].name,
        files: shared.files,
      }),
    );
    document.body.append(form);
    form.submit();
  }, JSON.parse(data).share_target);
  await page.locator(".photo .spot").nth(8).waitFor();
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

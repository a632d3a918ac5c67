// The page as one file, and the site: that file with a worker that keeps it for use offline.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { bundle } from "./bundle.js";

const part = (/** @type {string} */ name) => readFileSync(`crates/page/web/${name}`, "utf8");
const hash = (/** @type {string} */ text) => createHash("sha256").update(text).digest("base64");

/** @type {import("esbuild").Plugin} */
const withoutServer = {
  name: "without a server",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/transport\.js$/ }, () => ({ path: resolve("crates/wasm/js/transport.js") })),
};

/**
 * `index.html` with all that it links to written into it. Its policy lets it reach no other host.
 * @param {string} script
 */
function whole(script) {
  const links = /<link rel="stylesheet" href="(.*?)">\s*/g;
  const style = Array.from(part("index.html").matchAll(links), ([, name]) => part(name)).join("");
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${hash(script)}' 'wasm-unsafe-eval'`,
    `style-src 'sha256-${hash(style)}'`,
    "worker-src 'self' blob:",
    "img-src data: blob:",
  ];
  const head = `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
  <style>${style}</style>`;
  return part("index.html")
    .replace(links, "")
    .replaceAll('"icon.svg"', `"data:image/svg+xml;base64,${btoa(part("icon.svg"))}"`)
    .replace(/<script .*<\/script>/, () => head)
    .replace("</body>", () => `<script type="module">${script}</script>\n</body>`);
}

/** @param {import("./bundle.js").Generated} generated */
export async function buildPage(generated) {
  const script = await bundle("crates/page/web/main.js", generated, {
    plugins: [withoutServer],
    minify: true,
  });
  writeFileSync("dist/rookwise.html", whole(script));

  // Where a browser keeps nothing, as in a private window, the page works all the same.
  const site = whole(`navigator.serviceWorker?.register("offline.js").catch(() => {});${script}`);
  mkdirSync("dist/site");
  writeFileSync("dist/site/index.html", site);
  const version = { contents: hash(site), loader: /** @type {const} */ ("text") };
  writeFileSync(
    "dist/site/offline.js",
    await bundle("crates/wasm/js/offline.js", { version }, { format: "iife" }),
  );
}

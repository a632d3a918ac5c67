// The page as one file, and the site: that file with a worker that keeps it for use offline.

import { createHash } from "node:crypto";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { bundle } from "./bundle.js";

const part = (/** @type {string} */ name) => readFileSync(`crates/page/web/${name}`, "utf8");
const hash = (/** @type {string} */ text) => createHash("sha256").update(text).digest("base64");

const MANIFEST = {
  name: "Rookwise",
  description: "The fewest moves, or a proof that there are none",
  start_url: ".",
  display: "standalone",
  background_color: "#f3f1ea",
  share_target: {
    action: "share",
    method: "POST",
    enctype: "multipart/form-data",
    params: { files: [{ name: "picture", accept: ["image/*"] }] },
  },
  icons: [
    ...[192, 512].map((side) => ({ src: `icon-${side}.png`, sizes: `${side}x${side}`, type: "image/png" })),
    { src: "icon.svg", sizes: "any", type: "image/svg+xml" },
  ],
};

const SITE_LINKS =
  '<link rel="manifest" href="manifest.json"><link rel="apple-touch-icon" href="icon-180.png">';

/** @type {import("esbuild").Plugin} */
const withoutServer = {
  name: "without a server",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/transport\.js$/ }, () => ({ path: resolve("crates/wasm/js/transport.js") })),
};

/**
 * `index.html` with all that it links to written into it. Its policy lets it reach no other host.
 * @param {string} script
 * @param {string} [siteLinks]
 */
function whole(script, siteLinks = "") {
  const links = /<link rel="stylesheet" href="(.*?)">\s*/g;
  const style = Array.from(part("index.html").matchAll(links), ([, name]) => part(name)).join("");
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${hash(script)}' 'wasm-unsafe-eval'`,
    `style-src 'sha256-${hash(style)}'`,
    "worker-src 'self' blob:",
    `img-src ${siteLinks && "'self' "}data: blob:`,
    "manifest-src 'self'",
  ];
  const head = `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
  ${siteLinks}<style>${style}</style>`;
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

  const version = { contents: hash(whole(script)), loader: /** @type {const} */ ("text") };
  const sitePart = (/** @type {string} */ name) =>
    bundle(`crates/wasm/js/${name}`, { version }, { format: "iife" });
  const files = {
    "index.html": whole(script + (await sitePart("site.js")), SITE_LINKS),
    "offline.js": await sitePart("offline.js"),
    "manifest.json": JSON.stringify(MANIFEST),
    "icon.svg": part("icon.svg"),
  };
  cpSync("crates/wasm/icons", "dist/site", { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(`dist/site/${name}`, text);
}

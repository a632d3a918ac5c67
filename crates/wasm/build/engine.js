// Compiles the library to WebAssembly, in full and for games, and makes the code of a thread that runs each engine.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { bundle } from "./bundle.js";

const TARGET = "wasm32-unknown-unknown";

/** @param {...string} words */
function cargo(...words) {
  return execFileSync("cargo", words, { stdio: ["ignore", "pipe", "inherit"], encoding: "utf8" });
}

/**
 * @param {string} target Cargo's folder.
 * @param {string} features
 * @returns {Promise<import("../js/pool.js").Engine>}
 */
async function buildEngine(target, features) {
  const [module, folder] = [join(target, TARGET, "web/rookwise_wasm.wasm"), join(target, "glue")];
  cargo(
    "build",
    "--locked",
    "--profile=web",
    "--package=rookwise-wasm",
    `--features=${features}`,
    `--target=${TARGET}`,
  );
  cargo("run", "--locked", "--quiet", "--package=rookwise-glue", "--", module, folder);

  const glue = { contents: readFileSync(join(folder, "engine.js")), loader: /** @type {const} */ ("js") };
  const options = { format: /** @type {const} */ ("iife"), globalName: "engine", minify: true };
  return {
    wasm: gzipSync(readFileSync(join(folder, "engine_bg.wasm")), { level: 9 }).toString("base64"),
    worker: await bundle("crates/wasm/js/worker.js", { glue }, options),
  };
}

/** @returns {Promise<{ version: string, generated: import("./bundle.js").Generated }>} */
export async function buildEngines() {
  const { target_directory, packages } = JSON.parse(cargo("metadata", "--no-deps", "--format-version=1"));
  // Each engine is a literal, so a bundler drops one that is not used.
  const contents = `export const game = ${JSON.stringify(await buildEngine(target_directory, "game"))};
    export const full = ${JSON.stringify(await buildEngine(target_directory, ""))};`;
  return { version: packages[0].version, generated: { engines: { contents, loader: "js" } } };
}

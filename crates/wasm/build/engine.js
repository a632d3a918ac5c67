// Compiles the library to WebAssembly, and makes the code of a thread that runs it.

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

/** @returns {Promise<{ version: string, generated: import("./bundle.js").Generated }>} */
export async function buildEngine() {
  const { target_directory, packages } = JSON.parse(cargo("metadata", "--no-deps", "--format-version=1"));
  const [module, folder] = [
    join(target_directory, TARGET, "web/rookwise_wasm.wasm"),
    join(target_directory, "glue"),
  ];
  cargo("build", "--locked", "--profile=web", "--package=rookwise-wasm", `--target=${TARGET}`);
  cargo("run", "--locked", "--quiet", "--package=rookwise-glue", "--", module, folder);

  const glue = { contents: readFileSync(join(folder, "engine.js")), loader: /** @type {const} */ ("js") };
  const worker = await bundle(
    "crates/wasm/js/worker.js",
    { glue },
    { format: "iife", globalName: "engine", minify: true },
  );
  return {
    version: packages[0].version,
    generated: {
      wasm: {
        contents: gzipSync(readFileSync(join(folder, "engine_bg.wasm")), { level: 9 }),
        loader: "binary",
      },
      worker: { contents: worker, loader: "text" },
    },
  };
}

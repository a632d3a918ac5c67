// The npm package. The engine lies inside its code, so that no bundler has to find a file.

import { execFileSync, execSync } from "node:child_process";
import { appendFileSync, copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle } from "./bundle.js";

const FOLDER = "dist/package";

/**
 * @param {import("./bundle.js").Generated} generated
 * @param {string} version
 */
export async function buildPackage(generated, version) {
  const write = (/** @type {string} */ name, /** @type {string} */ text) =>
    writeFileSync(join(FOLDER, name), text);
  mkdirSync(FOLDER);
  for (const platform of /** @type {const} */ (["browser", "node"]))
    write(`${platform}.js`, await bundle("crates/wasm/js/index.js", generated, { platform }));

  const declaring = ["--project", "crates/wasm/tsconfig.package.json", "--outDir", FOLDER];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...declaring], { stdio: "inherit" });
  appendFileSync(join(FOLDER, "index.d.ts"), 'export type * from "./types.js";\n');
  for (const file of ["data.d.ts", "types.d.ts"]) copyFileSync(`crates/wasm/js/${file}`, join(FOLDER, file));
  copyFileSync("crates/wasm/README.md", join(FOLDER, "README.md"));
  for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(licence, join(FOLDER, licence));

  const manifest = {
    name: "rookwise",
    version,
    description: "Shortest answers, or proofs that there is none, for Lights Out and other grid puzzles",
    license: "MIT OR Apache-2.0",
    type: "module",
    exports: { types: "./index.d.ts", node: "./node.js", default: "./browser.js" },
    types: "./index.d.ts",
    files: ["browser.js", "node.js", "*.d.ts", "LICENSE-*"],
    engines: { node: ">=20" },
    sideEffects: false,
  };
  write("package.json", JSON.stringify(manifest, null, 2));
  execSync("npm pack --silent --pack-destination ..", { cwd: FOLDER });
  rmSync(FOLDER, { recursive: true });
}

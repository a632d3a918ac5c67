// The package as a user has it: installed from its archive, outside the checkout.

import { execSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

export const folder = mkdtempSync(join(tmpdir(), "rookwise-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

const archive = readdirSync("dist").find((name) => name.endsWith(".tgz"));
writeFileSync(join(folder, "package.json"), '{"type": "module"}');
execSync(`npm install --silent --offline "${resolve("dist", archive)}"`, { cwd: folder });
writeFileSync(join(folder, "entry.js"), 'export * from "rookwise";');

export const rookwise = await import(pathToFileURL(join(folder, "entry.js")));

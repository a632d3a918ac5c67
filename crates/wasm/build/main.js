// `npm run build`: makes dist/site/, dist/rookwise.html and the npm package.

import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { buildEngines } from "./engine.js";
import { buildPackage } from "./package.js";
import { buildPage } from "./page.js";

const { version, generated } = await buildEngines();
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
await buildPage(generated);
await buildPackage(generated, version);
console.log(`dist has ${readdirSync("dist").join(", ")}`);

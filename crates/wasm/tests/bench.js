// `npm run bench`: the time of the npm package over that of the command on one thread.

import { execFileSync } from "node:child_process";
import { rookwise } from "./installed.js";

const ROOKWISE = process.env.ROOKWISE ?? "target/release/rookwise";
const RUNS = 5;
const CASES = [
  ["lights-out", { size: [65, 65] }],
  ["fridge", { size: [45, 45] }],
  ["toggle", { size: [19, 19], rule: "rook", modulus: 3 }],
  ["toggle", { size: [400, 400], rule: "knight" }],
  ["chips", { size: [30, 30], chips: 100_000 }],
  ["paint", { shape: "largest" }],
];

async function seconds(work) {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

for (const [name, options] of CASES) {
  const puzzle = await rookwise.generate(name, options);
  const settings = { input: JSON.stringify(puzzle), env: { RAYON_NUM_THREADS: "1" }, maxBuffer: 1 << 30 };
  const times = [];
  for (let run = 0; run < RUNS; run += 1) {
    const flags = ["solve", "json", "--format", "json", "--time-limit", "100"];
    const native = await seconds(() => JSON.parse(execFileSync(ROOKWISE, flags, settings)));
    const wasm = await seconds(() => rookwise.solve(puzzle, { timeLimit: 100 }));
    times.push({ native, wasm, ratio: wasm / native });
  }
  const [native, wasm, ratio] = ["native", "wasm", "ratio"].map((key) =>
    median(times.map((time) => time[key])).toFixed(2),
  );
  console.log(`${name} ${JSON.stringify(options)}: ${wasm} s over ${native} s is ${ratio}`);
}

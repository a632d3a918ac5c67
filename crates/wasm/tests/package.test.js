import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { launch } from "../../page/tests/browser.js";
import { folder, rookwise } from "./installed.js";

const { PuzzleError, analyze, check, draw, generate, hint, read, solve } = rookwise;
const CROSS = {
  kind: "board",
  rule: "plus",
  start: [
    [0, 1, 0],
    [1, 1, 1],
    [0, 1, 0],
  ],
};

/** Runs a module where the package is installed, and gives what it prints. */
const run = (code, ...flags) =>
  execFileSync(process.execPath, [...flags, "--input-type=module", "-e", code], {
    cwd: folder,
    encoding: "utf8",
  });

test("the shared cases give the command's counts, proofs and levels", async () => {
  const lines = readFileSync("crates/api/tests/cases.jsonl", "utf8").trim().split("\n");
  for (const { name, options, puzzle, expected } of lines.map((line) => JSON.parse(line))) {
    if (name) assert.deepEqual(await generate(name, { ...options, seed: BigInt(options.seed) }), puzzle);
    const answer = await solve(puzzle, { timeLimit: Infinity });
    for (const [field, value] of Object.entries(expected)) assert.deepEqual(answer[field], value);
    assert.equal((await check(puzzle, answer)).verdict, "accepted");
  }
});

test("flags give walls, lit-only presses and walks", async () => {
  const puzzles = await Promise.all([
    read("toggle", "121", { rule: "rook-blocked", hole: 2 }),
    read("toggle", "001", { stencil: "1", walkFrom: [1, 1], walkTo: [1, 2] }),
    read("lights-out", "100/011/000", { pressOnly: 1 }),
  ]);
  assert.deepEqual(await Promise.all(puzzles.map(async (puzzle) => (await solve(puzzle)).count)), [2, 3, 4]);
});

test("it reads, hints, checks, analyzes and draws", async () => {
  const board = await read("lights-out", "XOX/OOO/XOX", { symbols: "XO", sizeLine: false });
  assert.deepEqual(board.start, CROSS.start);
  const typed = { ...CROSS, start: CROSS.start.map((row) => Uint8Array.from(row)) };
  assert.deepEqual((await solve(typed)).presses, [
    [0, 0, 0],
    [0, 1, 0],
    [0, 0, 0],
  ]);
  const move = { row: 2, column: 2, times: 1 };
  assert.deepEqual(await hint(board), { move, words: "press (2, 2)", remaining: 1, optimal: true });
  assert.equal(await hint(board, [move]), null);
  assert.equal((await check(board, "1\n1 1")).verdict, "wrong");
  assert.equal((await analyze("lights-out", { size: [5, 5] })).nullity, 2);
  assert.deepEqual((await analyze(board, { distances: true })).by_distance.slice(0, 2), [1, 9]);
  assert.match(await draw(board, { explain: true }), /^<svg /);
  const wired = await read("wired", '{"start": [1], "buttons": {"2": [1], "1": []}}');
  assert.deepEqual(wired.buttons, [
    ["2", [1]],
    ["1", []],
  ]);
});

test("the steps of a lesson solve the puzzle", async () => {
  const { title, steps } = await rookwise.lesson(CROSS, { method: "classic" });
  assert.equal(title, "Lights Out, 3×3: turn every light off");
  const moves = steps.flatMap((step) => step.moves);
  assert.ok((await rookwise.play(CROSS, moves)).solved);
  assert.ok(steps.every(({ text, svg }) => text && svg.startsWith("<svg ")));
});

test("bad input rejects with its field", async () => {
  const mistakes = {
    goal: () => solve({ ...CROSS, goal: 7 }),
    puzzle: () => solve({ ...CROSS, start: [[1, NaN]] }),
    timelimit: () => solve(CROSS, { timelimit: 1 }),
    timeLimit: () => solve(CROSS, { timeLimit: -1 }),
    text: () => read("paint", "A!"),
    seed: () => generate("paint", { seed: -1 }),
  };
  for (const [field, call] of Object.entries(mistakes))
    await assert.rejects(call, (error) => error instanceof PuzzleError && error.field === field);
});

test("a search keeps its limit, can be cancelled, and holds up no other", async () => {
  const hard = await generate("fridge", { size: [101, 101] });
  assert.equal((await solve(hard, { timeLimit: 0.05 })).optimal, false);
  const controller = new AbortController();
  const endless = solve(hard, { timeLimit: Infinity, signal: controller.signal });
  const answers = await Promise.all(Array.from({ length: 200 }, () => solve(CROSS)));
  assert.ok(answers.every((answer) => answer.count === 1));
  controller.abort();
  await assert.rejects(endless, { name: "AbortError" });
});

test("a lack of memory is named, and the next call works", () => {
  const code = `import { generate, solve } from "rookwise";
    await generate("paint", { size: [15000, 15000] }).catch((error) => console.log(error.message));
    console.log((await solve(${JSON.stringify(CROSS)})).count);`;
  assert.match(run(code, "--wasm-max-mem-pages=1024"), /lack of memory.*\n1\n$/);
});

test("the examples of the manual print what their comments say", () => {
  for (const file of ["README.md", "docs/packages.md", "docs/games.md", "crates/wasm/README.md"]) {
    const blocks = Array.from(
      readFileSync(file, "utf8").matchAll(/^```js\n(.*?)^```/gms),
      ([, code]) => code,
    );
    assert.ok(blocks.length > 0);
    for (const code of blocks) {
      const expected = Array.from(code.matchAll(/console\.log.*; \/\/ (.*)/g), ([, line]) => `${line}\n`);
      assert.equal(run(code), expected.join(""));
    }
  }
});

test("its types accept a right call and refuse a wrong one", () => {
  const code = `import { solve, type Board } from "rookwise";
    const board: Board = { kind: "board", rule: "plus", start: [[1, null]] };
    const answer = await solve(board, { timeLimit: 1 });
    export const count: number = answer.status === "solved" ? answer.count : 0;
    // @ts-expect-error
    await solve({ kind: "paint" });`;
  writeFileSync(join(folder, "typed.ts"), code);
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "typed.ts"];
  execFileSync(process.execPath, [resolve("node_modules/typescript/bin/tsc"), ...flags], {
    cwd: folder,
    stdio: "inherit",
  });
});

test("bundled for a browser, it solves there", async (context) => {
  const { outputFiles } = buildSync({
    entryPoints: [join(folder, "entry.js")],
    bundle: true,
    write: false,
    globalName: "rookwise",
  });
  const browser = await launch();
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  assert.equal((await page.evaluate((puzzle) => globalThis.rookwise.solve(puzzle), CROSS)).count, 1);
});

test("sets and maps give the wiring that they hold, and other objects are refused by their type", async () => {
  const wiring = (fields) => ({ kind: "wired", start: [1, 0], ...fields });
  const faithful = [
    { buttons: { A: new Set([1, 2]), B: new Set([2]) } },
    {
      buttons: new Map([
        [2, [1, 2]],
        [1, new Map([[2, 1]])],
      ]),
    },
    {
      buttons: [
        ["A", new Set([1n, 2n])],
        ["B", Buffer.from([2])],
      ],
    },
    { matrix: [BigInt64Array.of(1n, 1n), [false, true]] },
  ];
  for (const fields of faithful) assert.equal((await solve(wiring(fields))).count, 2);
  assert.deepEqual(
    (await solve(wiring(faithful[1]))).moves.map(({ button }) => button),
    ["2", "1"],
  );
  const refused = [
    [{ buttons: { A: [true, true] } }, /matrix/],
    [{ buttons: { A: undefined } }, /undefined/],
    [{ buttons: { A: { 1: undefined } } }, /no value/],
    [{ buttons: { A: [1].values() } }, /Iterator/],
    [{ buttons: { A: () => 1 } }, /Function/],
    [{ buttons: { A: [1] }, goal: new Set([0, 1]) }, /Set/],
    [{ buttons: { A: [1] }, goal: new Date() }, /Date/],
    [{ buttons: new Map([[[1], [1]]]) }, /Array cannot name/],
  ];
  for (const [fields, message] of refused)
    await assert.rejects(solve(wiring(fields)), { name: "PuzzleError", message });

  const doubts = [];
  await solve(wiring({ buttons: { A: [1, 1], B: [2, 1] } }), { onDoubt: (message) => doubts.push(message) });
  assert.match(doubts.join(), /matrix/);
});

test("solutions, unique levels and the closest plan", async () => {
  const pair = { kind: "board", rule: "plus", start: [[1, 1]] };
  assert.equal((await rookwise.solutions(pair)).total, 2);
  const level = await generate("lights-out", { moves: 12, unique: true });
  assert.equal((await rookwise.solutions(level)).total, 1);
  assert.equal((await solve({ ...pair, start: [[1, 0]] }, { closest: true })).closest.wrong, 1);
});

test("many starts cross as typed arrays, and a cell that is no state is refused", async () => {
  const pair = { kind: "board", rule: "plus", start: [[0, 0]] };
  for (const starts of [
    Float64Array.of(1, 1, 0, 1),
    [[[1, 1]], [[0, true]]],
    [Uint8Array.of(1, 1), [0, 1]],
  ]) {
    const { counts, optimal, presses } = await rookwise.solveMany(pair, starts);
    assert.deepEqual([counts, optimal], [Int32Array.of(1, -1), Uint8Array.of(1, 0)]);
    assert.deepEqual([presses.length, presses[0] + presses[1]], [4, 1]);
  }
  const dial = { kind: "wired", modulus: 9, start: [0], matrix: [[1]], two_way: true };
  assert.deepEqual((await rookwise.solveMany(dial, [[2], [7]])).presses, Int16Array.of(-2, 2));
  assert.deepEqual(await rookwise.matrix(dial), [[1]]);
  for (const starts of [
    Int32Array.of(256, 0),
    [[0.5, 0]],
    [["1", 0]],
    [[undefined, 0]],
    [[[0], [0]]],
    [0, 0],
    "00",
  ])
    await assert.rejects(rookwise.solveMany(pair, starts), { name: "PuzzleError", field: "starts" });
});

test("a game's bundle has only the small engine", () => {
  const bytes = (names) => {
    const stdin = { contents: `export { ${names} } from "rookwise";`, resolveDir: folder };
    return buildSync({ stdin, bundle: true, minify: true, format: "esm", write: false }).outputFiles[0].text
      .length;
  };
  assert.ok(bytes("solve, hint, play, check") < bytes("solve, generate") / 2);
});

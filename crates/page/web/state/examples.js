// The puzzles to start from.

import { HANDLES, ITSELF, board } from "./puzzle.js";

/** @import { Puzzle } from "./puzzle.js" */

/** @param {string} rows Cells separated by spaces, and rows by `/`. */
export const table = (rows) => rows.split("/").map((row) => row.split(" "));

/** @type {{ title: string, about: string, puzzle: Puzzle }[]} */
export const EXAMPLES = [
  { title: "Lights Out", about: "The classic", puzzle: board("plus", "00101/01011/11001/00000/11000") },
  {
    title: "Fridge",
    about: "Row and column",
    puzzle: board("rook", "0100/0000/0000/0100", { symbols: HANDLES }),
  },
  {
    title: "Alien Tiles",
    about: "Four colours",
    puzzle: board("rook", "2022/0100/0100/2022", { modulus: 4 }),
  },
  { title: "Honeycomb", about: "Hexagons", puzzle: board("hex", "011__/1011_/11110/_1100/__000") },
  { title: "Diamond", about: "With holes", puzzle: board("plus", "__1__/_111_/11111/_111_/__1__") },
  {
    title: "Vault",
    about: "Locked tiles",
    puzzle: board("plus", "10100/10011/01001/11101", {
      locked: [
        [2, 2],
        [3, 4],
      ],
    }),
  },
  {
    title: "Courtyards",
    about: "Walls end a line",
    puzzle: board("rook-blocked", "10_00/00010/_0_10/11111/10_11"),
  },
  {
    title: "Temple floor",
    about: "Walk over the plates",
    puzzle: board(ITSELF, "0101/1100/0_11/1000", { goal: 1, walk_from: [1, 1], walk_to: [4, 4] }),
  },
  { title: "Switchboard", about: "Whole lines", puzzle: board("lines", "01100/01100/10011/10011/01100") },
  { title: "One light", about: "Can it be done?", puzzle: board("plus", "10000/00000/00000/00000/00000") },
  {
    title: "Five dials",
    about: "Levers",
    puzzle: {
      kind: "wired",
      modulus: 4,
      start: [1, 3, 2, 0, 3],
      goal: 0,
      buttons: Object.entries({ A: [1, 2], B: [2, 3], C: [1, 3, 4], D: [4, 5], E: [5] }),
    },
  },
  {
    title: "Three rings",
    about: "Of three sizes",
    puzzle: {
      kind: "wired",
      modulus: [4, 6, 12],
      lights: ["inner", "middle", "outer"],
      start: [1, 4, 7],
      goal: 0,
      buttons: Object.entries({
        Sun: { inner: 1, middle: -1 },
        Moon: { middle: 1, outer: -1 },
        Star: ["outer"],
      }),
      two_way: true,
    },
  },
  {
    title: "Slider lock",
    about: "With end stops",
    puzzle: {
      kind: "wired",
      modulus: 7,
      start: [6, 0, 5, 2],
      goal: 3,
      buttons: Object.entries({ A: [1, 2], B: { 2: 1, 3: -1 }, C: [3], D: { 1: -1, 4: 1 } }),
      two_way: true,
      stops: true,
    },
  },
  {
    title: "Tartan",
    about: "Paint by strokes",
    puzzle: { kind: "paint", picture: ["ABDBA", "CCDCC", "ABDBA", "CBDBC", "ABDBA"] },
  },
  {
    title: "Chips",
    about: "Queues in a grid",
    puzzle: { kind: "chips", start: table("01 1 00/1 10 0"), target: table("0 10 1/11 0 00") },
  },
];

// The examples to start from.

import { wired } from "./puzzle.js";

/** @import { Source } from "./puzzle.js" */

/**
 * @param {string} rule
 * @param {string} rows
 * @param {Partial<Source>} [flags]
 * @returns {Source}
 */
function board(rule, rows, flags = {}) {
  const text = rows.split("/").map((row) => [...row].join(" "));
  return { name: "toggle", rule, modulus: 2, goal: "0", size_line: false, text: text.join("\n"), ...flags };
}

/** @type {{ title: string, about: string, puzzle: Source }[]} */
export const GALLERY = [
  { title: "Lights Out", about: "The classic 5×5", puzzle: board("plus", "00101/01011/11001/00000/11000") },
  { title: "Fridge", about: "Rows and columns", puzzle: board("rook", "0100/0000/0000/0100") },
  {
    title: "Alien Tiles",
    about: "Three states",
    puzzle: board("rook", "1122/2200/1122/1122", { modulus: 3 }),
  },
  { title: "Diamond", about: "Holes in the board", puzzle: board("plus", "__1__/_111_/11111/_111_/__1__") },
  {
    title: "One light",
    about: "Impossible, with proof",
    puzzle: board("plus", "10000/00000/00000/00000/00000"),
  },
  {
    title: "Five dials",
    about: "Any wiring",
    puzzle: wired({
      modulus: 4,
      start: [1, 3, 2, 0, 3],
      goal: 0,
      buttons: [
        ["A", [1, 2]],
        ["B", [2, 3]],
        ["C", [1, 3, 4]],
        ["D", [4, 5]],
        ["E", [5]],
      ],
    }),
  },
  {
    title: "Tartan",
    about: "Paint by strokes",
    puzzle: { name: "paint", text: "5 5\nABDBA\nCCDCC\nABDBA\nCBDBC\nABDBA" },
  },
  {
    title: "Chips",
    about: "Queues in a grid",
    puzzle: { name: "chips", text: "2 3\n01 1 00\n1 10 0\n0 10 1\n11 0 00" },
  },
];

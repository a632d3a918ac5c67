// The examples to start from.

/** @import { Board, Puzzle } from "./puzzle.js" */

/**
 * @param {string} rule
 * @param {string} rows
 * @param {Partial<Board>} [fields]
 * @returns {Board}
 */
function board(rule, rows, fields = {}) {
  const start = rows.split("/").map((row) => [...row].map((cell) => (cell === "_" ? null : Number(cell))));
  return { kind: "board", rule, start, modulus: 2, wrap: false, goal: 0, ...fields };
}

/** @type {{ title: string, about: string, puzzle: Puzzle }[]} */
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
    puzzle: {
      kind: "wired",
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
    puzzle: {
      kind: "chips",
      start: [
        ["01", "1", "00"],
        ["1", "10", "0"],
      ],
      target: [
        ["0", "10", "1"],
        ["11", "0", "00"],
      ],
    },
  },
];

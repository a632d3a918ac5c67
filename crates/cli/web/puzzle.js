// A puzzle as the page holds it: clean text, with the flags that the command would be given.

/** @import { Cleaned } from "./api.js" */

/**
 * @typedef {object} Source
 * @property {"toggle" | "chips" | "paint" | "wired" | "flip"} name
 * @property {string} text
 * @property {string} [rule]
 * @property {string} [stencil]
 * @property {number} [modulus]
 * @property {boolean} [wrap]
 * @property {string} [goal]
 * @property {string} [target]
 * @property {string} [symbols]
 * @property {boolean} [size_line]
 *
 * @typedef {Record<string, unknown>} Move As in a JSON answer.
 * @typedef {string[][]} Cells
 * @typedef {{ modulus: number, start: number[], goal: number | string | (number | null)[], buttons: [string, number[]][] }} Wiring
 */

export const RULES = {
  plus: "Plus: the 4 neighbours",
  rook: "Rook: the row and column",
  x: "X: the 4 diagonal cells",
  king: "King: all 8 neighbours",
  knight: "Knight: a knight's moves",
  ring: "Ring: the 8, not itself",
};

/**
 * @param {string} text
 * @returns {Cells}
 */
export function wordsOf(text) {
  return text
    .trim()
    .split("\n")
    .map((line) => line.split(" "));
}

/** @param {Cells} cells */
export function textOf(cells) {
  return cells.map((row) => row.join(" ")).join("\n");
}

/**
 * The cells of a board, a picture, or both tables of chips one above the other.
 * @param {Source} puzzle
 * @returns {Cells}
 */
export function cellsOf({ name, text }) {
  const rows = wordsOf(text).slice(name === "toggle" ? 0 : 1);
  return name === "paint" ? rows.map((row) => [...row.join("")]) : rows;
}

/**
 * @param {Source} puzzle
 * @param {Cells} cells
 * @returns {Source}
 */
export function withCells(puzzle, cells) {
  if (puzzle.name === "toggle")
    return { ...puzzle, text: textOf(cells), symbols: undefined, size_line: false };
  const rows = puzzle.name === "chips" ? cells.length / 2 : cells.length;
  return { ...puzzle, text: `${rows} ${cells[0].length}\n${textOf(cells)}` };
}

/**
 * The puzzle with the text that the library has read or made.
 * @param {Source} puzzle
 * @param {Cleaned} cleaned
 * @returns {Source}
 */
export function cleanedUp(puzzle, { text, states }) {
  if (puzzle.name !== "toggle" || !states) return { name: puzzle.name, text };
  return withCells(
    puzzle,
    states.map((row) => row.map((state) => String(state ?? "_"))),
  );
}

/**
 * @param {Cells} cells
 * @param {number} rows
 * @param {number} columns
 * @param {string} filler
 * @returns {Cells}
 */
export function resized(cells, rows, columns, filler) {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => cells[row]?.[column] ?? filler),
  );
}

/**
 * An object would sort names that are numbers, so the buttons are taken from the clean text in their order.
 * @param {Source} puzzle
 * @returns {Wiring}
 */
export function wiringOf({ text }) {
  const entries = text
    .slice(text.indexOf('"buttons": {') + 12)
    .matchAll(/("(?:[^"\\]|\\.)*"): (\[[^\]]*\])/g);
  return {
    ...JSON.parse(text),
    buttons: Array.from(entries, ([, name, lights]) => [JSON.parse(name), JSON.parse(lights)]),
  };
}

/**
 * @param {Wiring} wiring
 * @returns {Source}
 */
export function wired({ buttons, ...rest }) {
  const entries = buttons.map(([name, lights]) => `${JSON.stringify(name)}: ${JSON.stringify(lights)}`);
  return { name: "wired", text: `${JSON.stringify(rest).slice(0, -1)}, "buttons": {${entries.join(", ")}}}` };
}

/**
 * @param {Cells} cells
 * @param {number} row
 * @param {number} column
 * @param {(cell: string) => string} change
 * @returns {Cells}
 */
export function withCell(cells, row, column, change) {
  return cells.with(row, cells[row].with(column, change(cells[row][column])));
}

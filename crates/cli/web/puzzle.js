// A puzzle as the page holds it: the library's data, with every default filled in.

/**
 * @typedef {(number | null)[][]} States
 * @typedef {{ kind: "board", rule: string | number[][], start: States, modulus: number, wrap: boolean,
 *   goal: number | "equal" | States }} Board
 * @typedef {{ kind: "wired", modulus: number, start: number[], goal: number | "equal" | (number | null)[],
 *   buttons: [name: string, lights: number[]][] }} Wiring
 * @typedef {{ kind: "chips", start: string[][], target: string[][] }} Tables
 * @typedef {{ kind: "paint", picture: string[] }} Picture
 * @typedef {Board | Wiring | Tables | Picture | { kind: "flip" }} Puzzle
 *
 * @typedef {{ puzzle: Record<string, any>, text: string, button_names: string[] }} Described
 * @typedef {Record<string, unknown>} Move As in a JSON answer.
 */

/**
 * The puzzle that the library has read or made. Its states are shown as numbers, and its buttons become a list,
 * since an object would sort names that are numbers.
 * @param {Described} described
 * @returns {Puzzle}
 */
export function adopted({ puzzle, button_names }) {
  const own = { ...puzzle };
  delete own.symbols;
  if (puzzle.kind === "wired") own.buttons = button_names.map((name) => [name, puzzle.buttons[name]]);
  return /** @type {Puzzle} */ (own);
}

/**
 * @template Cell
 * @param {Cell[][]} cells
 * @param {number} rows
 * @param {number} columns
 * @param {Cell} filler
 * @returns {Cell[][]}
 */
export function resized(cells, rows, columns, filler) {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) =>
      cells[row]?.[column] === undefined ? filler : cells[row][column],
    ),
  );
}

/**
 * @template Cell
 * @param {Cell[][]} cells
 * @param {number} row
 * @param {number} column
 * @param {(cell: Cell) => Cell} change
 * @returns {Cell[][]}
 */
export function withCell(cells, row, column, change) {
  return cells.with(row, cells[row].with(column, change(cells[row][column])));
}

/**
 * What a click makes of a target's state: each state in turn, and then any.
 * @param {number | null} state
 * @param {number} modulus
 */
export function nextWanted(state, modulus) {
  const next = (state ?? -1) + 1;
  return next < modulus ? next : null;
}

/**
 * The colours that a picture uses, in order.
 * @param {string[]} picture
 */
export function colorsOf(picture) {
  return [...new Set(picture.join(""))].filter((cell) => cell >= "A").sort();
}

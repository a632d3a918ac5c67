// A puzzle as the page holds it: the library's data, with every default filled in.

/** @import * as Data from "../../../wasm/js/data.js" */

/**
 * @typedef {Data.States} States
 * @typedef {Data.Board & Required<Pick<Data.Board, "modulus" | "wrap" | "goal">>} Board
 * @typedef {Pick<Data.Wired, "kind" | "symbols" | "two_way" | "limit" | "stops"> & { modulus: number | number[],
 *   start: any[], goal: any, lights?: string[], buttons: [name: string, reach: any][] }} Wired
 * @typedef {Data.Flip} Flip
 * @typedef {Data.Chips} Tables
 * @typedef {{ kind: "paint", picture: (string | string[])[] }} Picture A row is letters, or a list of names.
 * @typedef {Board | Wired | Flip | Tables | Picture} Puzzle
 *
 * @typedef {{ puzzle: Record<string, any>, text: string, description: string, button_names: string[] }} Described
 * @typedef {Record<string, any>} Move As in a JSON answer.
 */

/** With these symbols and the rook rule, a board is the fridge, and the library draws handles. */
export const HANDLES = "-+";

/** The stencil of a plate that flips only itself. */
export const ITSELF = [[1]];

/**
 * Two states are drawn as lights whatever their symbols, so only the fridge keeps them.
 * @param {Board} board
 * @returns {Board}
 */
export function withDrawnSymbols(board) {
  const own = { ...board };
  if (board.modulus === 2 && (board.rule !== "rook" || board.symbols !== HANDLES)) delete own.symbols;
  return own;
}

/**
 * The puzzle that the library has read or made. The buttons become a list, since an object would sort names that are
 * numbers.
 * @param {Described} described
 * @returns {Puzzle}
 */
export function adopted({ puzzle, button_names }) {
  if (puzzle.kind === "board") return withDrawnSymbols(/** @type {Board} */ (puzzle));
  const own = { ...puzzle };
  if (puzzle.kind === "wired") own.buttons = button_names.map((name) => [name, puzzle.buttons[name]]);
  return /** @type {Puzzle} */ (own);
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export function isSame(one, other) {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}

/**
 * @param {Board["rule"]} rule
 * @param {string} rows Digits and `_`, separated by `/`.
 * @param {Partial<Board>} [fields]
 * @returns {Board}
 */
export function board(rule, rows, fields = {}) {
  const start = rows.split("/").map((row) => [...row].map((cell) => (cell === "_" ? null : Number(cell))));
  return { kind: "board", rule, start, modulus: 2, wrap: false, goal: 0, ...fields };
}

/**
 * A grid with one cell changed, if it still has that cell.
 * @template Cell
 * @param {Cell[][]} cells
 * @param {number} row
 * @param {number} column
 * @param {(cell: Cell) => Cell} change
 * @returns {Cell[][]}
 */
export function withCell(cells, row, column, change) {
  if (cells[row]?.[column] === undefined) return cells;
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
 * The colours that a picture uses: letters in the order of the alphabet, and names as they first appear.
 * @param {Picture["picture"]} picture
 */
export function colorsOf(picture) {
  const colors = [...new Set(picture.flatMap((row) => [...row]))].filter((cell) => !".?".includes(cell));
  return typeof picture[0] === "string" ? colors.sort() : colors;
}

/**
 * Whether the moves of an answer must be made in their order.
 * @param {Puzzle} puzzle
 */
export function isOrdered(puzzle) {
  if (puzzle.kind === "board") return Boolean(puzzle.walk_from) || puzzle.press_only !== undefined;
  return puzzle.kind === "wired" ? Boolean(puzzle.stops) : puzzle.kind !== "flip";
}

/**
 * @param {Pick<Wired, "two_way">} wired
 * @param {string} name
 */
export function isTwoWay({ two_way }, name) {
  return Array.isArray(two_way) ? two_way.includes(name) : Boolean(two_way);
}

/**
 * Whether a board can take the rule of another. A stencil that was watched on one size says nothing of another size.
 * @param {Board} board
 * @param {Board} other
 */
export function canShareRule(board, other) {
  const sizeOf = (/** @type {Board} */ { start }) => `${start.length}x${start[0].length}`;
  return !Array.isArray(other.rule) || isSame(other.rule, ITSELF) || sizeOf(other) === sizeOf(board);
}

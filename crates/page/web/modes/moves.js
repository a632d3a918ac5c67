// Which part of a picture stands for which move.

import { isTwoWay } from "../state/puzzle.js";

/** @import { Control } from "../views/control.js" */
/** @import { Controls, Panel } from "../views/panels.js" */
/** @import { Move, Puzzle } from "../state/puzzle.js" */

/**
 * The controls of a panel, with what `controlOf` makes of each one's move. A move of chips takes two, and has none.
 * @param {Puzzle} puzzle
 * @param {Panel} panel
 * @param {(move: Move) => Control} controlOf
 * @returns {Controls}
 */
export function moveControls(puzzle, { role }, controlOf) {
  if (puzzle.kind === "wired") {
    const nameOf = (/** @type {number} */ row) => puzzle.buttons[row][0];
    const row = (/** @type {number} */ row) => controlOf({ button: nameOf(row) });
    const back = (/** @type {number} */ row) =>
      isTwoWay(puzzle, nameOf(row)) ? controlOf({ button: nameOf(row), back: true }) : undefined;
    return role !== "buttons" ? {} : puzzle.two_way ? { row, back } : { row };
  }
  if (role !== "board" || puzzle.kind === "chips") return {};
  if (puzzle.kind === "paint") {
    const stroke = (/** @type {string} */ line) => (/** @type {number} */ index) =>
      controlOf({ line, index: index + 1 });
    return { row: stroke("row"), column: stroke("column") };
  }
  if (puzzle.kind === "board" && puzzle.rule === "lines") {
    const press = (/** @type {string} */ letter) => (/** @type {number} */ index) =>
      controlOf({ button: letter + (index + 1) });
    return { row: press("R"), column: press("C") };
  }
  return {
    tile: (row, column, [, tone, , , , sign]) =>
      tone === "hole" || sign === "locked" ? {} : controlOf({ row: row + 1, column: column + 1 }),
  };
}

/**
 * A text that is the same for all moves that one control makes.
 * @param {Move} move
 */
export function placeOf({ row, column, button, line, index, back }) {
  return JSON.stringify([row, column, button, line, index, Boolean(back)]);
}

/**
 * A pull in the terms of the page's arrows, such as "C left ×3", if the puzzle has arrows or sliders.
 * @param {Puzzle} puzzle
 * @param {Move} move
 */
export function leverWords(puzzle, { button, back, times = 1 }) {
  if (puzzle.kind !== "wired" || !(puzzle.two_way || puzzle.stops)) return undefined;
  const way = isTwoWay(puzzle, button) ? (back ? " left" : " right") : "";
  return `${button}${way}${times > 1 ? ` ×${times}` : ""}`;
}

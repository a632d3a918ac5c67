// Which part of a picture stands for which move.

/** @import { Control, Controls, Panel } from "../views/panels.js" */
/** @import { Move, Puzzle } from "../state/puzzle.js" */

/**
 * The controls of a panel, with what `controlOf` makes of each one's move. A move of chips takes two, and has none.
 * @param {Puzzle} puzzle
 * @param {Panel} panel
 * @param {(move: Move) => Control} controlOf
 * @returns {Controls}
 */
export function moveControls(puzzle, { role }, controlOf) {
  if (puzzle.kind === "wired")
    return role === "buttons" ? { row: (row) => controlOf({ button: puzzle.buttons[row][0] }) } : {};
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
    tile: (row, column, [, tone, , , , isLocked]) =>
      tone === "hole" || isLocked ? {} : controlOf({ row: row + 1, column: column + 1 }),
  };
}

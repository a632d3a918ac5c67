// The editor of two tables of chips.

import { view } from "../views/dom.js";
import { card, control, sizeFields } from "../widgets/fields.js";
import { edit } from "../state/game.js";
import { withCell } from "../state/puzzle.js";
import { resized } from "../state/shelf.js";
import { fieldErrors, state } from "../state/store.js";

/** @import { Editor } from "../modes/edit.js" */
/** @import { Tables } from "../state/puzzle.js" */

const MOST_CELLS = 2500;

/**
 * @param {Tables} puzzle
 * @param {"start" | "target"} side
 * @param {string} title
 */
function tableOfFields(puzzle, side, title) {
  const field = (/** @type {string} */ value, /** @type {number} */ row, /** @type {number} */ column) => {
    const name = `${title} ${row + 1} ${column + 1}`;
    const onchange = (/** @type {string} */ chips) =>
      edit(
        name,
        (/** @type {Tables} */ tables) => ({
          ...tables,
          [side]: withCell(tables[side], row, column, () => chips.trim()),
        }),
        [side],
      );
    return control("input", name, onchange, { value, inputmode: "numeric", "aria-label": name });
  };
  const fields = puzzle[side].flatMap((cells, row) =>
    cells.map((value, column) => field(value, row, column)),
  );
  return view(
    "fieldset",
    {},
    view("legend", {}, title),
    view("div", { class: "cells", style: { columns: puzzle[side][0].length } }, fields),
  );
}

/**
 * @param {Tables} puzzle
 * @returns {Editor}
 */
export function chipsEditor(puzzle) {
  const [rows, columns] = [puzzle.start.length, puzzle.start[0].length];
  const size = sizeFields([rows, columns], [2, 50], (name, change) =>
    edit(name, (/** @type {Tables} */ { start, target }) => {
      const size = change(start.length, start[0].length);
      return {
        kind: "chips",
        start: resized("start", start, ...size, "0"),
        target: resized("target", target, ...size, "0"),
      };
    }),
  );
  if (rows * columns > MOST_CELLS)
    return { help: ["Tables this large are edited as text, under Open."], cards: [] };
  const tables = [tableOfFields(puzzle, "start", "Start"), tableOfFields(puzzle, "target", "Target")];
  const fault =
    !state.errors.tile && Object.entries(fieldErrors()).find(([name]) => /^(Start|Target) /.test(name));
  return {
    stage: view("div", { class: "sheet tables", key: state.edition }, tables),
    help: [
      fault
        ? view("span", { class: "error" }, fault.join(": "))
        : "Type the chips of each queue as 0 and 1. Chips come in on the left, and leave on the right.",
    ],
    cards: [card("The tables", size)],
  };
}

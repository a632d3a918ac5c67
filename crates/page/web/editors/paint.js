// The editor of a picture.

import { card, sizeFields, swatches } from "../widgets/fields.js";
import { edit } from "../state/game.js";
import { drawPanels } from "../views/panels.js";
import { colorsOf, withCell } from "../state/puzzle.js";
import { resized } from "../state/shelf.js";
import { state } from "../state/store.js";

/** @import { Editor } from "../modes/edit.js" */
/** @import { Picture } from "../state/puzzle.js" */

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/**
 * @param {string} name
 * @param {(cells: string[][]) => string[][]} change
 * @param {import("../state/parts.js").Part[]} [given]
 */
function repaint(name, change, given) {
  return edit(
    name,
    (/** @type {Picture} */ { picture }) => ({
      kind: "paint",
      picture: change(picture.map((row) => [...row])).map((row) =>
        typeof picture[0] === "string" ? row.join("") : row,
      ),
    }),
    given,
  );
}

/**
 * @param {Picture} puzzle
 * @returns {Editor}
 */
export function paintEditor({ picture }) {
  const used = colorsOf(picture);
  // A picture of letters always offers a colour that is not in use yet.
  const spare = LETTERS.filter((letter) => !used.includes(letter)).slice(0, Math.max(1, 5 - used.length));
  const symbols = [...(typeof picture[0] === "string" ? [...used, ...spare].sort() : used), ".", "?"];
  if (!symbols.includes(state.choices.color)) state.choices.color = symbols[0];
  const tile = (/** @type {number} */ row, /** @type {number} */ column) => ({
    press: () =>
      repaint("tile", (cells) => withCell(cells, row, column, () => state.choices.color), ["start"]),
  });
  const { frames, palette } = state.game.start;
  const size = sizeFields([picture.length, picture[0].length], [1, 100], (name, change) =>
    repaint(name, (cells) => resized("picture", cells, ...change(cells.length, cells[0].length), "?")),
  );
  return {
    stage: drawPanels(
      frames[0].panels.filter(({ role }) => role === "target"),
      palette,
      () => ({ tile }),
    ),
    tools: swatches(symbols),
    help: ["Pick a colour and tap the cells. A dot must stay blank, and ? may be anything."],
    cards: [card("The picture", size)],
  };
}

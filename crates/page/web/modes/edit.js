// Copying a puzzle in. Each kind has an editor of its own, and this file has what they share.

import { button, view } from "../views/dom.js";
import { boardEditor, flipEditor } from "../editors/board.js";
import { chipsEditor } from "../editors/chips.js";
import { paintEditor } from "../editors/paint.js";
import { wiringEditor } from "../editors/wiring.js";
import { bestFigure } from "../widgets/fields.js";
import { caption } from "../views/caption.js";
import { enter } from "../state/game.js";
import { drawPanels } from "../views/panels.js";
import { state } from "../state/store.js";
import { panelsWithSuspects } from "../state/suspects.js";
import { suspectWords } from "../state/wording.js";

/** @import { Child } from "../views/dom.js" */
/** @import { Controls, Panel } from "../views/panels.js" */

/**
 * @typedef {object} Editor
 * @property {(panel: Panel) => Controls} [controls] What can be clicked on the board.
 * @property {Child} [stage] In place of the board.
 * @property {Child} [tools]
 * @property {Child[]} help
 * @property {Child[]} [actions] In place of the verdict and Solve.
 * @property {Child[]} cards
 */

/** @type {{ [Kind in import("../state/puzzle.js").Puzzle["kind"]]: (puzzle: any) => Editor }} */
const EDITORS = {
  board: boardEditor,
  flip: flipEditor,
  wired: wiringEditor,
  paint: paintEditor,
  chips: chipsEditor,
};

export function editViews() {
  const { game, errors, edition, notice } = state;
  const editor = EDITORS[game.puzzle.kind](game.puzzle);
  const solve = button("Solve", () => enter("Solve"), {
    class: "primary wide",
    name: "Solve this",
    "data-once": true,
  });
  const { diagnosis } = state.findings;
  const help = (diagnosis && !editor.actions && suspectWords(game.puzzle, diagnosis.suspects)) || editor.help;
  const bar = view(
    "div",
    { class: "bar" },
    editor.tools,
    caption({}, view("b", { class: errors.tile && "error" }, errors.tile ?? notice), " ", help),
    view("div", { class: "controls" }, editor.actions ?? [bestFigure("verdict"), solve]),
  );
  const stage = editor.stage ?? drawPanels(panelsWithSuspects(), game.start.palette, editor.controls);
  return { table: [stage, bar], cards: [view("div", { class: "stack", key: edition }, editor.cards)] };
}

// Editing by clicking. Each change makes a new puzzle, which the library reads and draws.

import { element, redraw } from "./dom.js";
import { editBoard } from "./edit-board.js";
import { editWiring } from "./edit-wiring.js";
import { errorLine, field, reporting, sizeFields, swatches } from "./fields.js";
import { drawFrame } from "./player.js";
import { cellsOf, resized, withCell, withCells } from "./puzzle.js";

/** @import { Child } from "./dom.js" */
/** @import { Session, View } from "./session.js" */

/**
 * @typedef {(work: () => unknown) => void} Attempt Runs a change, and shows its failure under the board.
 * @typedef {(session: Session, attempt: Attempt, refresh: () => void) => { stage: Child[], tools: Child[] }} Editor
 */

const MOST_PAINT_SIDE = 24;
const MOST_CHIPS_SIDE = 8;

/** @type {Editor} */
function editPicture(session, attempt, refresh) {
  const { puzzle, position } = session.game;
  const cells = cellsOf(puzzle);
  const paint = (/** @type {number} */ row, /** @type {number} */ column) =>
    attempt(() =>
      session.edit((now) =>
        withCells(
          now,
          withCell(cellsOf(now), row, column, () => session.preferences.color),
        ),
      ),
    );
  const story = {
    ...position.story,
    frames: [{ caption: "", panels: position.story.frames[0].panels.slice(1) }],
  };
  const symbols = [
    ...new Set([
      ..."ABCDEFGH",
      ...cells
        .flat()
        .filter((cell) => cell >= "A")
        .sort(),
      ".",
      "?",
    ]),
  ];
  const palette = swatches(symbols, session.preferences.color, story.palette, (color) => {
    session.preferences.color = color;
    refresh();
  });
  const size = sizeFields(cells.length, cells[0].length, 1, MOST_PAINT_SIDE, (rows, columns) =>
    session.edit((now) => withCells(now, resized(cellsOf(now), rows, columns, "A"))),
  );
  const help =
    "Pick a colour and click cells. A dot must stay blank, and a question mark may end as anything.";
  return {
    stage: [drawFrame(story, 0, () => ({ tile: paint })), palette],
    tools: [size, element("p", { className: "quiet" }, help)],
  };
}

/** @type {Editor} */
function editChips(session) {
  const cells = cellsOf(session.game.puzzle);
  const [rows, columns] = [cells.length / 2, cells[0].length];
  if (Math.max(rows, columns) > 2 * MOST_CHIPS_SIDE) return editAsText();
  const tables = ["Start", "Target"].map((title, table) => {
    const inputs = cells.slice(table * rows, (table + 1) * rows).flatMap((line, row) =>
      line.map((value, column) => {
        const input = element("input", { value, inputMode: "numeric", autocomplete: "off" });
        return field(`${title} ${row + 1} ${column + 1}`, input, (chips) => {
          if (!/^[01]+$/.test(chips)) throw new Error("Type 0s and 1s.");
          return session.edit((now) =>
            withCells(
              now,
              withCell(cellsOf(now), table * rows + row, column, () => chips),
            ),
          );
        });
      }),
    );
    const grid = element("div", { className: "cells scroller" }, ...inputs);
    grid.style.setProperty("--columns", String(columns));
    return element("figure", {}, element("figcaption", {}, title), grid);
  });
  const size = sizeFields(rows, columns, 2, MOST_CHIPS_SIDE, (height, width) =>
    session.edit((now) => {
      const both = cellsOf(now);
      const halves = [both.slice(0, both.length / 2), both.slice(both.length / 2)];
      return withCells(
        now,
        halves.flatMap((half) => resized(half, height, width, "0")),
      );
    }),
  );
  const help =
    "Type each cell's chips, front first. Both tables need the same zeros and ones to be solvable.";
  return {
    stage: [element("div", { className: "panels" }, ...tables)],
    tools: [size, element("p", { className: "quiet" }, help)],
  };
}

/** @returns {ReturnType<Editor>} */
function editAsText() {
  return {
    stage: [
      element("p", { className: "caption" }, "This puzzle is edited as text: choose Open… at the top."),
    ],
    tools: [],
  };
}

const EDITORS = {
  toggle: editBoard,
  wired: editWiring,
  paint: editPicture,
  chips: editChips,
  flip: editAsText,
};

/** @param {View} view */
export function showEdit({ session, stage, tools, refresh }) {
  const error = errorLine();
  const parts = EDITORS[session.game.puzzle.name](session, (work) => reporting(error, work), refresh);
  const verdict = element("p", { id: "verdict", role: "status" });
  session.onrated = () => {
    const best = session.rating?.best;
    verdict.textContent = best
      ? `Solvable in ${best.count}${best.optimal ? "" : " or fewer"}.`
      : best === null
        ? "Impossible as it stands."
        : "…";
  };
  session.onrated();
  redraw(stage, ...parts.stage, error);
  redraw(tools, element("h2", {}, "Edit"), ...parts.tools, verdict);
}

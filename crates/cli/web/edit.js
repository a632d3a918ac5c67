// Editing by clicking. Each change makes a new puzzle, which the library reads and draws.

import { element, redraw } from "./dom.js";
import { editBoard } from "./edit-board.js";
import { editWiring } from "./edit-wiring.js";
import { errorLine, field, reporting, sizeFields, swatches } from "./fields.js";
import { drawFrame } from "./player.js";
import { colorsOf, resized, withCell } from "./puzzle.js";

/** @import { Child } from "./dom.js" */
/** @import { Picture, Puzzle, Tables } from "./puzzle.js" */
/** @import { Session, View } from "./session.js" */

/**
 * @template Kind
 * @typedef {object} Editing
 * @property {Kind} puzzle
 * @property {Session} session
 * @property {(fields: (now: Kind) => Partial<Kind>) => Promise<void>} change Sets fields of the latest puzzle.
 * @property {(work: () => unknown) => void} attempt Runs a change, and shows its failure under the board.
 * @property {() => void} refresh
 */

/**
 * @template Kind
 * @typedef {(editing: Editing<Kind>) => { stage: Child[], tools: Child[] }} Editor
 */

const MOST_PAINT_SIDE = 24;
const MOST_CHIPS_SIDE = 8;

/** @type {Editor<Picture>} */
function editPicture({ puzzle: { picture }, session, change, attempt, refresh }) {
  const changeCells = (/** @type {(cells: string[][]) => string[][]} */ changed) =>
    change((now) => ({ picture: changed(now.picture.map((row) => [...row])).map((row) => row.join("")) }));
  const paint = (/** @type {number} */ row, /** @type {number} */ column) =>
    attempt(() => changeCells((cells) => withCell(cells, row, column, () => session.preferences.color)));
  const { story: position } = session.game.position;
  const panels = position.frames[0].panels.filter(({ role }) => role === "target");
  const story = { ...position, frames: [{ caption: "", panels }] };
  const symbols = [...new Set([..."ABCDEFGH", ...colorsOf(picture), ".", "?"])];
  const palette = swatches(symbols, session.preferences.color, story.palette, (color) => {
    session.preferences.color = color;
    refresh();
  });
  const size = sizeFields(picture.length, picture[0].length, 1, MOST_PAINT_SIDE, (rows, columns) =>
    changeCells((cells) => resized(cells, rows, columns, "A")),
  );
  const help =
    "Pick a colour and click cells. A dot must stay blank, and a question mark may end as anything.";
  return {
    stage: [drawFrame(story, 0, () => ({ tile: paint })), palette],
    tools: [size, element("p", { className: "quiet" }, help)],
  };
}

/** @type {Editor<Tables>} */
function editChips({ puzzle, change }) {
  const [rows, columns] = [puzzle.start.length, puzzle.start[0].length];
  if (Math.max(rows, columns) > 2 * MOST_CHIPS_SIDE) return editAsText();
  const titles = /** @type {const} */ ([
    ["start", "Start"],
    ["target", "Target"],
  ]);
  const tables = titles.map(([table, title]) => {
    const inputs = puzzle[table].flatMap((line, row) =>
      line.map((value, column) => {
        const input = element("input", { value, inputMode: "numeric", autocomplete: "off" });
        return field(`${title} ${row + 1} ${column + 1}`, input, (chips) =>
          change((now) => ({ [table]: withCell(now[table], row, column, () => chips) })),
        );
      }),
    );
    const grid = element("div", { className: "cells scroller" }, ...inputs);
    grid.style.setProperty("--columns", String(columns));
    return element("figure", {}, element("figcaption", {}, title), grid);
  });
  const size = sizeFields(rows, columns, 2, MOST_CHIPS_SIDE, (height, width) =>
    change((now) => ({
      start: resized(now.start, height, width, "0"),
      target: resized(now.target, height, width, "0"),
    })),
  );
  const help =
    "Type each cell's chips, front first. Both tables need the same zeros and ones to be solvable.";
  return {
    stage: [element("div", { className: "panels" }, ...tables)],
    tools: [size, element("p", { className: "quiet" }, help)],
  };
}

/** @returns {ReturnType<Editor<Puzzle>>} */
function editAsText() {
  return {
    stage: [
      element("p", { className: "caption" }, "This puzzle is edited as text: choose Open… at the top."),
    ],
    tools: [],
  };
}

/** @type {Record<Puzzle["kind"], Editor<any>>} */
const EDITORS = {
  board: editBoard,
  wired: editWiring,
  paint: editPicture,
  chips: editChips,
  flip: editAsText,
};

/** @param {View} view */
export function showEdit({ session, stage, tools, refresh }) {
  const error = errorLine();
  const { puzzle } = session.game;
  const parts = EDITORS[puzzle.kind]({
    puzzle,
    session,
    change: (fields) => session.edit((now) => ({ ...now, ...fields(now) })),
    attempt: (work) => reporting(error, work),
    refresh,
  });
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

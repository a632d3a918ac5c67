// The editor of a board of lights.

import { element } from "./dom.js";
import { choice, field, goalField, numberInput, sizeFields } from "./fields.js";
import { drawFrame } from "./player.js";
import { RULES, cellsOf, resized, textOf, withCell, withCells, wordsOf } from "./puzzle.js";

/** @import { Editor } from "./edit.js" */
/** @import { Cells, Source } from "./puzzle.js" */

const MOST_SIDE = 32;
const FIRST_STENCIL = "010\n111\n010";

/**
 * Changes the board and its target alike.
 * @param {Source} puzzle
 * @param {(cells: Cells) => Cells} change
 * @returns {Source}
 */
function withBoth(puzzle, change) {
  return {
    ...withCells(puzzle, change(cellsOf(puzzle))),
    target: puzzle.target && textOf(change(wordsOf(puzzle.target))),
  };
}

/**
 * @param {Source} puzzle
 * @param {number} modulus
 */
function withModulus(puzzle, modulus) {
  const reduced = (/** @type {string} */ cell) =>
    /^\d+$/.test(cell) ? String(Number(cell) % modulus) : cell;
  return {
    ...withBoth(puzzle, (cells) => cells.map((row) => row.map(reduced))),
    modulus,
    goal: puzzle.goal && reduced(puzzle.goal),
  };
}

/** @type {Editor} */
export function editBoard(session, attempt) {
  const { puzzle, position } = session.game;
  const { modulus = 2 } = puzzle;
  const cells = cellsOf(puzzle);
  const set = (/** @type {Partial<Source>} */ flags) => session.edit((now) => ({ ...now, ...flags }));

  const nextOnBoard = (/** @type {string} */ cell) => {
    if (cell === "_") return "0";
    return session.preferences.tool === "hole" ? "_" : String((Number(cell) + 1) % modulus);
  };
  const nextInTarget = (/** @type {string} */ cell) =>
    cell === "?" ? "0" : Number(cell) + 1 < modulus ? String(Number(cell) + 1) : "?";
  /** @type {((now: Source, row: number, column: number) => Source)[]} */
  const clicks = [
    (now, row, column) => withCells(now, withCell(cellsOf(now), row, column, nextOnBoard)),
    (now, row, column) => ({
      ...now,
      target: textOf(withCell(wordsOf(now.target ?? ""), row, column, nextInTarget)),
    }),
  ];
  const board = drawFrame(position.story, 0, (_, place) => ({
    tile: (row, column) => attempt(() => session.edit((now) => clicks[place](now, row, column))),
  }));

  const wrap = element("input", { type: "checkbox", checked: Boolean(puzzle.wrap) });
  const tools = [
    field(
      "A click",
      choice({ state: "Changes the light's state", hole: "Makes or fills a hole" }, session.preferences.tool),
      (tool) => {
        session.preferences.tool = tool;
      },
    ),
    sizeFields(cells.length, cells[0].length, 1, MOST_SIDE, (rows, columns) =>
      session.edit((now) => withBoth(now, (old) => resized(old, rows, columns, "0"))),
    ),
    element(
      "div",
      { className: "row" },
      field("States", numberInput(modulus, 2, 255), (states) =>
        session.edit((now) => withModulus(now, Number(states))),
      ),
      goalField(modulus, puzzle.target ? "target" : (puzzle.goal ?? "0"), (goal) =>
        set(
          goal === "target"
            ? { goal: undefined, target: textOf(resized([], cells.length, cells[0].length, "0")) }
            : { goal, target: undefined },
        ),
      ),
    ),
    field("Rule", choice({ ...RULES, stencil: "A stencil of your own" }, puzzle.rule ?? "stencil"), (rule) =>
      set(rule === "stencil" ? { rule: undefined, stencil: FIRST_STENCIL } : { rule, stencil: undefined }),
    ),
    puzzle.stencil !== undefined &&
      field(
        "Stencil: turns around the pressed cell",
        element("textarea", { rows: 4, value: puzzle.stencil }),
        (stencil) => set({ stencil }),
      ),
    field("Wrap around the edges", wrap, () => set({ wrap: wrap.checked })),
  ];
  return { stage: [board], tools };
}

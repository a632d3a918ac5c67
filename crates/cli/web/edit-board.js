// The editor of a board of lights.

import { ask } from "./api.js";
import { element } from "./dom.js";
import { choice, field, goalField, numberInput, sizeFields } from "./fields.js";
import { drawFrame } from "./player.js";
import { nextWanted, resized, withCell } from "./puzzle.js";

/** @import { Editor } from "./edit.js" */
/** @import { Board, States } from "./puzzle.js" */

const MOST_SIDE = 32;
const FIRST_STENCIL = [
  [0, 1, 0],
  [1, 1, 1],
  [0, 1, 0],
];

/**
 * Changes the board and its target alike.
 * @param {Board} board
 * @param {(states: States) => States} change
 * @returns {Partial<Board>}
 */
function withBoth({ start, goal }, change) {
  return { start: change(start), goal: Array.isArray(goal) ? change(goal) : goal };
}

/**
 * @param {Board} board
 * @param {number} modulus
 * @returns {Partial<Board>}
 */
function withModulus(board, modulus) {
  const goal = typeof board.goal === "number" ? board.goal % modulus : board.goal;
  const reduced = (/** @type {States} */ states) =>
    states.map((row) => row.map((state) => state && state % modulus));
  return { ...withBoth({ ...board, goal }, reduced), modulus };
}

/**
 * The library reads a typed stencil, as the rule of a board of one light.
 * @param {string} stencil
 * @returns {Promise<Board["rule"]>}
 */
async function readStencil(stencil) {
  return (await ask("read", { name: "toggle", text: "0", flags: { stencil } })).puzzle.rule;
}

/** @type {Editor<Board>} */
export function editBoard({ puzzle, session, change, attempt }) {
  const { start, modulus, goal, rule } = puzzle;
  const nextOnBoard = (/** @type {number | null} */ state) => {
    if (state === null) return 0;
    return session.preferences.tool === "hole" ? null : (state + 1) % modulus;
  };
  const board = drawFrame(session.game.position.story, 0, ({ role }) => ({
    tile: (row, column) =>
      attempt(() =>
        change((now) =>
          role === "target" && Array.isArray(now.goal)
            ? { goal: withCell(now.goal, row, column, (state) => nextWanted(state, modulus)) }
            : { start: withCell(now.start, row, column, nextOnBoard) },
        ),
      ),
  }));

  const wrap = element("input", { type: "checkbox", checked: puzzle.wrap });
  const tools = [
    field(
      "A click",
      choice({ state: "Changes the light's state", hole: "Makes or fills a hole" }, session.preferences.tool),
      (tool) => {
        session.preferences.tool = tool;
      },
    ),
    sizeFields(start.length, start[0].length, 1, MOST_SIDE, (rows, columns) =>
      change((now) => withBoth(now, (old) => resized(old, rows, columns, 0))),
    ),
    element(
      "div",
      { className: "row" },
      field("States", numberInput(modulus, 2, 255), (states) =>
        change((now) => withModulus(now, Number(states))),
      ),
      goalField(modulus, goal, (chosen) =>
        change((now) => ({ goal: chosen === "target" ? now.start.map((row) => row.map(() => 0)) : chosen })),
      ),
    ),
    field(
      "Rule",
      choice({ ...session.rules, stencil: "A stencil of your own" }, Array.isArray(rule) ? "stencil" : rule),
      (name) => change(() => ({ rule: name === "stencil" ? FIRST_STENCIL : name })),
    ),
    Array.isArray(rule) &&
      field(
        "Stencil: turns around the pressed cell",
        element("textarea", { rows: 4, value: rule.map((row) => row.join("")).join("\n") }),
        (stencil) => readStencil(stencil).then((read) => change(() => ({ rule: read }))),
      ),
    field("Wrap around the edges", wrap, () => change(() => ({ wrap: wrap.checked }))),
  ];
  return { stage: [board], tools };
}

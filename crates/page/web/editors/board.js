// The editor of a board of lights.

import { button, view } from "../views/dom.js";
import {
  card,
  checkField,
  choiceField,
  goalField,
  numberField,
  row,
  segments,
  sizeFields,
  stateNames,
} from "../views/fields.js";
import { edit, teach } from "../state/game.js";
import { photoCard, photoEditor } from "../pictures/editor.js";
import { isSame, nextWanted, withCell } from "../state/puzzle.js";
import { resized } from "../state/shelf.js";
import { set, state } from "../state/store.js";
import { teachRule } from "./teach-rule.js";

/** @import { Editor } from "../modes/edit.js" */
/** @import { Controls, Panel } from "../views/panels.js" */
/** @import { Board, Flip, States } from "../state/puzzle.js" */

const PLUS = [
  [0, 1, 0],
  [1, 1, 1],
  [0, 1, 0],
];

/**
 * @param {string} name
 * @param {(board: Board) => Partial<Board>} fields
 */
function change(name, fields) {
  return edit(name, (/** @type {Board} */ board) => ({ ...board, ...fields(board) }));
}

/** @type {Record<string, { help: string, tap: (board: Board, row: number, column: number) => Partial<Board> }>} */
const TOOLS = {
  Turn: {
    help: "Tap the tiles until they look as they do in your game.",
    tap: ({ start, modulus }, row, column) => ({
      start: withCell(start, row, column, (cell) => ((cell ?? -1) + 1) % modulus),
    }),
  },
  Hole: {
    help: "Tap where your board has no tile.",
    tap: ({ start }, row, column) => ({
      start: withCell(start, row, column, (cell) => (cell === null ? 0 : null)),
    }),
  },
  Lock: {
    help: "Tap the tiles that change, but cannot be pressed.",
    tap: ({ locked = [] }, row, column) => {
      const others = locked.filter((cell) => !isSame(cell, [row + 1, column + 1]));
      return { locked: others.length < locked.length ? others : [...locked, [row + 1, column + 1]] };
    },
  },
};

/**
 * @param {Board} puzzle
 * @returns {Editor}
 */
export function boardEditor(puzzle) {
  const { photo } = state.game;
  const cards = [photo ? photoCard(photo, puzzle) : boardCard(puzzle), ruleCard(puzzle)];
  if (state.teaching) return { ...teachRule(state.teaching), cards };
  const tools = Object.keys(TOOLS).filter((tool) => tool !== "Lock" || puzzle.rule !== "lines");
  const tool = tools.includes(state.choices.tool) ? state.choices.tool : "Turn";
  /** @type {(panel: Panel) => Controls} */
  const controls = ({ role }) => ({
    tile: (row, column) => ({
      press: () =>
        change("tile", (board) => (role === "board" ? TOOLS[tool].tap : tapTarget)(board, row, column)),
    }),
  });
  const picker = segments("A tap", tools, tool, (tool) => set(state.choices, { tool }));
  if (photo)
    return { ...photoEditor(photo, puzzle, controls(state.game.start.frames[0].panels[0]), picker), cards };
  return {
    controls,
    tools: picker,
    help: [state.notice || TOOLS[tool].help],
    cards,
  };
}

/** @type {(typeof TOOLS)[string]["tap"]} */
function tapTarget({ goal, modulus }, row, column) {
  return Array.isArray(goal)
    ? { goal: withCell(goal, row, column, (cell) => nextWanted(cell, modulus)) }
    : {};
}

/** @param {Board} puzzle */
function boardCard({ start, modulus, goal, symbols }) {
  const size = sizeFields([start.length, start[0].length], [1, 100], (name, resize) =>
    change(name, (board) => withSize(board, ...resize(board.start.length, board.start[0].length))),
  );
  const states = numberField("States", modulus, [2, 255], (modulus) =>
    change("States", (board) => withModulus(board, modulus)),
  );
  const goals = goalField(
    stateNames(modulus, symbols ? [...symbols.replace(/\p{M}/gu, "")] : undefined),
    goal,
    (goal) =>
      change("Goal", ({ start }) => ({
        goal: goal === "target" ? start.map((row) => row.map(() => 0)) : goal,
      })),
  );
  return card("The board", size, row(states, goals));
}

/**
 * @param {Board} board
 * @param {number} rows
 * @param {number} columns
 * @returns {Partial<Board>}
 */
function withSize({ start, goal, locked = [], modulus }, rows, columns) {
  const fitting = (/** @type {States} */ cells) =>
    cells.map((row) => row.map((cell) => cell && cell % modulus));
  const locks = start.map((cells, row) =>
    cells.map((_, column) => locked.some((cell) => isSame(cell, [row + 1, column + 1]))),
  );
  const places = resized("locks", locks, rows, columns, false).flatMap((cells, row) =>
    cells.flatMap((isLocked, column) => (isLocked ? [[row + 1, column + 1]] : [])),
  );
  return {
    start: fitting(resized("start", start, rows, columns, 0)),
    goal: Array.isArray(goal) ? fitting(resized("goal", goal, rows, columns, 0)) : goal,
    locked: places.length ? places : undefined,
  };
}

/**
 * @param {Board} board
 * @param {number} modulus
 * @returns {Partial<Board>}
 */
function withModulus({ start, goal }, modulus) {
  const fitting = (/** @type {States} */ cells) =>
    cells.map((row) => row.map((cell) => cell && cell % modulus));
  const wanted = Array.isArray(goal) ? fitting(goal) : goal === "equal" ? goal : goal % modulus;
  return { modulus, start: fitting(start), goal: wanted, symbols: undefined };
}

/** @param {Board} puzzle */
function ruleCard({ rule, wrap, modulus, two_way = false }) {
  const rules = choiceField(
    "Rule",
    { ...state.rules, own: "My own stencil" },
    Array.isArray(rule) ? "own" : rule,
    (chosen) =>
      change("Rule", ({ locked }) => ({
        rule: chosen === "own" ? PLUS : chosen,
        locked: chosen === "lines" ? undefined : locked,
      })),
  );
  return card(
    "What a press changes",
    rules,
    Array.isArray(rule) && stencilFields(rule),
    checkField("Wrap around the edges", wrap, (wrap) => change("Rule", () => ({ wrap }))),
    (modulus > 2 || two_way) &&
      checkField("A press can also go backwards", two_way, (isTwoWay) =>
        change("Rule", () => ({ two_way: isTwoWay || undefined })),
      ),
    button("I don't know the rule", () => teach({ step: 0 })),
  );
}

/** @param {number[][]} stencil */
function stencilFields(stencil) {
  const restencil = (/** @type {(cells: number[][], modulus: number) => number[][]} */ next) =>
    change("Rule", ({ rule, modulus }) => (Array.isArray(rule) ? { rule: next(rule, modulus) } : {}));
  const cell = (/** @type {number} */ turns, /** @type {number} */ row, /** @type {number} */ column) => {
    const isCentre = 2 * row + 1 === stencil.length && 2 * column + 1 === stencil[0].length;
    const name = `Stencil ${row + 1} ${column + 1}`;
    const press = () =>
      restencil((cells, modulus) => withCell(cells, row, column, (turns) => (turns + 1) % modulus));
    return button(String(turns), press, {
      name,
      "aria-label": `${name}: ${turns}`,
      class: `${turns ? "primary" : ""} ${isCentre ? "centre" : ""}`,
    });
  };
  const cells = stencil.flatMap((turns, row) => turns.map((turns, column) => cell(turns, row, column)));
  const grow = () =>
    restencil((cells) => {
      const edge = Array(cells[0].length + 2).fill(0);
      return [edge, ...cells.map((row) => [0, ...row, 0]), edge];
    });
  const shrink = () => restencil((cells) => cells.slice(1, -1).map((row) => row.slice(1, -1)));
  return view(
    "div",
    { class: "stack" },
    view("p", { class: "quiet" }, "How often each tile turns when the middle one is pressed."),
    view("div", { class: "cells stencil", style: { columns: stencil[0].length } }, cells),
    row(
      button("Larger", grow),
      button("Smaller", shrink, { idle: Math.min(stencil.length, stencil[0].length) < 3 }),
    ),
  );
}

/**
 * @param {Flip} puzzle
 * @returns {Editor}
 */
export function flipEditor({ start, buttons }) {
  const tile = (/** @type {number} */ row, /** @type {number} */ column) => ({
    press: () =>
      edit("tile", (/** @type {Flip} */ flip) => ({
        ...flip,
        start: withCell(flip.start, row, column, (cell) => 1 - cell),
      })),
  });
  const width = start[0].length;
  /** @type {[string, number[]][]} */
  const levers = buttons.map((lights, cell) => [
    `${Math.floor(cell / width) + 1},${(cell % width) + 1}`,
    lights,
  ]);
  const rewire = () =>
    edit("tile", (/** @type {Flip} */ { start }) => ({
      kind: "wired",
      modulus: 2,
      start,
      goal: 0,
      buttons: levers,
    }));
  return {
    controls: () => ({ tile }),
    help: [TOOLS.Turn.help],
    cards: [card("The wiring", button("Edit it as levers", rewire))],
  };
}

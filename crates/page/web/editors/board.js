// The editor of a board of lights.

import { button } from "../views/dom.js";
import { card, segments, sizeFields } from "../widgets/fields.js";
import { edit } from "../state/game.js";
import { photoCard, photoEditor } from "../pictures/editor.js";
import { isSame, nextWanted, withCell } from "../state/puzzle.js";
import { changeBoard as change, mapStates, settingFields } from "./settings.js";
import { resized } from "../state/shelf.js";
import { set, state } from "../state/store.js";
import { panelsWithSuspects } from "../state/suspects.js";
import { teachRule } from "./teach-rule.js";

/** @import { Cell } from "../../../wasm/js/data.js" */
/** @import { Part } from "../state/parts.js" */
/** @import { Editor } from "../modes/edit.js" */
/** @import { Controls, Panel } from "../views/panels.js" */
/** @import { Board, Flip, States } from "../state/puzzle.js" */

/** @type {Record<string, { help: string, gives?: Part[], tap: (board: Board, row: number, column: number) => Partial<Board> }>} */
const TOOLS = {
  Turn: {
    help: "Tap the tiles until they look as they do in your game.",
    gives: ["start"],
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
  Start: {
    help: "Tap the tile where you stand.",
    gives: ["walker"],
    tap: (_, row, column) => ({ walk_from: [row + 1, column + 1] }),
  },
  Exit: {
    help: "Tap the tile where the walk must end. Tap it again if any will do.",
    tap: ({ walk_to }, row, column) => ({
      walk_to: isSame(walk_to, [row + 1, column + 1]) ? undefined : [row + 1, column + 1],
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
  const { photo, teaching } = state.game;
  // The dialog has the same fields, and a field's name must be its own.
  const cards = [
    photo ? photoCard(puzzle, photo) : boardCard(puzzle),
    !state.dialog && card("Your game", settingFields(puzzle)),
  ];
  if (teaching) return { ...teachRule(teaching), cards: [] };
  const tools = [
    "Turn",
    "Hole",
    ...(puzzle.walk_from ? ["Start", "Exit"] : []),
    ...(puzzle.rule === "lines" ? [] : ["Lock"]),
  ];
  const tool = tools.includes(state.choices.tool) ? state.choices.tool : "Turn";
  /** @type {(panel: Panel) => Controls} */
  const controls = ({ role }) => ({
    tile: (row, column, [, , mark]) => ({
      mark: mark || undefined,
      press: () =>
        role === "board"
          ? change("tile", (board) => TOOLS[tool].tap(board, row, column), TOOLS[tool].gives)
          : change("tile", (board) => tapTarget(board, row, column), ["target"]),
    }),
  });
  const picker = segments("A tap", tools, tool, (tool) =>
    set(state, { choices: { ...state.choices, tool }, notice: "" }),
  );
  if (photo)
    return { ...photoEditor(photo, controls(panelsWithSuspects()[0]), picker, TOOLS[tool].help), cards };
  return {
    controls,
    tools: picker,
    help: [TOOLS[tool].help],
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
function boardCard({ start }) {
  const size = sizeFields([start.length, start[0].length], [1, 100], (name, resize) =>
    change(name, (board) => withSize(board, ...resize(board.start.length, board.start[0].length))),
  );
  return card("The board", size);
}

/**
 * @param {Board} board
 * @param {number} rows
 * @param {number} columns
 * @returns {Partial<Board>}
 */
function withSize({ start, goal, locked = [], modulus }, rows, columns) {
  const fitting = (/** @type {States} */ cells) => mapStates(cells, (own) => own % modulus);
  const locks = start.map((cells, row) =>
    cells.map((_, column) => locked.some((cell) => isSame(cell, [row + 1, column + 1]))),
  );
  const places = resized("locks", locks, rows, columns, false).flatMap((cells, row) =>
    cells.flatMap((isLocked, column) => (isLocked ? [/** @type {Cell} */ ([row + 1, column + 1])] : [])),
  );
  return {
    start: fitting(resized("start", start, rows, columns, 0)),
    goal: Array.isArray(goal) ? fitting(resized("goal", goal, rows, columns, 0)) : goal,
    locked: places.length ? places : undefined,
  };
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

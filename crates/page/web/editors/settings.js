// The settings of the player's game on a board: its rule, its states, their order and its goal.

import { button, view } from "../views/dom.js";
import { checkField, choiceField, goalField, numberField, row } from "../widgets/fields.js";
import { revise, teach } from "../state/game.js";
import { withGoalChosen } from "../state/parts.js";
import { refitted } from "../state/shelf.js";
import { ITSELF, isSame, withCell, withDrawnSymbols } from "../state/puzzle.js";
import { state } from "../state/store.js";
import { boardStateNames, sentence } from "../state/wording.js";
import { firstTile } from "../state/conditions.js";
import { pictureOf } from "../state/looks.js";
import { recount } from "../pictures/placing.js";

/** @import { Photo } from "../state/looks.js" */
/** @import { Part } from "../state/parts.js" */
/** @import { Board, States } from "../state/puzzle.js" */
/** @import { Step } from "../state/timeline.js" */

const PLUS = [
  [0, 1, 0],
  [1, 1, 1],
  [0, 1, 0],
];

/**
 * @param {string} name Where a refusal is shown.
 * @param {(board: Board) => Partial<Board>} fields
 * @param {Part[]} [given] The parts that the player enters by this.
 */
export function changeBoard(name, fields, given = []) {
  const change = (/** @type {Step} */ { puzzle }) =>
    puzzle.kind === "board" ? { puzzle: withDrawnSymbols({ ...puzzle, ...fields(puzzle) }) } : {};
  return revise(name, change, undefined, given);
}

export function ruleLabels() {
  return Object.fromEntries(
    Object.entries(state.rules).map(([name, about]) => [name, `${sentence(name)}: ${about}`]),
  );
}

/**
 * @param {States} cells
 * @param {(state: number) => number} change
 */
export function mapStates(cells, change) {
  return cells.map((row) => row.map((cell) => (cell === null ? null : change(cell))));
}

/**
 * @param {Board} board
 * @param {number} modulus
 * @returns {Partial<Board>}
 */
function withModulus({ start, goal, modulus: before }, modulus) {
  const fitted = (/** @type {string} */ name, /** @type {States} */ states) =>
    refitted(name, states, before, modulus);
  const wanted = Array.isArray(goal)
    ? fitted("target", goal)
    : goal === "equal"
      ? goal
      : Number(fitted("goal", [[goal]]));
  return { modulus, start: fitted("start", start), goal: wanted, symbols: undefined };
}

/** @param {Board} board */
export function settingFields(board) {
  const { rule, wrap, modulus, goal, two_way = false } = board;
  const { unset, photo, teaching } = state.game;
  const ruleName = !Array.isArray(rule) ? rule : isSame(rule, ITSELF) ? "itself" : "own";
  const chosenRule = unset.includes("rule") ? "" : ruleName;
  /** @type {Record<string, string>} */
  const rules = { ...ruleLabels(), itself: "Only itself", own: "My own stencil" };
  // The hexagons of a picture are always laid out for the rule hex.
  if (photo?.sighting.tiling === "hex") delete rules["hex-mirrored"];
  const setRule = (/** @type {string} */ chosen) =>
    changeBoard(
      "Rule",
      ({ locked, fit }) => ({
        rule: { own: PLUS, itself: ITSELF }[chosen] ?? chosen,
        fit: hasPattern(chosen) ? fit : undefined,
        locked: chosen === "lines" ? undefined : locked,
      }),
      ["rule"],
    );
  const setGoal = (/** @type {number | "equal" | "target"} */ chosen) =>
    revise("Goal", ({ puzzle, unset }) => {
      if (puzzle.kind !== "board") return {};
      const goal = chosen === "target" ? puzzle.start.map((row) => row.map(() => 0)) : chosen;
      return { puzzle: { ...puzzle, goal }, unset: withGoalChosen(unset, chosen) };
    });
  const setStates = (/** @type {number} */ states) =>
    photo ? recount(states) : changeBoard("States", (board) => withModulus(board, states));
  return [
    !teaching && choiceField("Rule", rules, chosenRule, setRule),
    !teaching && chosenRule === "own" && Array.isArray(rule) && stencilFields(rule),
    unset.includes("walls") && wallsField(),
    !teaching && button("I don't know the rule", () => teach({ stage: "match" })),
    row(
      numberField("States", modulus, [2, photo ? 16 : 255], setStates),
      goalField(boardStateNames(board, photo), unset.includes("goal") ? undefined : goal, setGoal),
    ),
    photo?.sighting.states.some(({ look }) => look.length) &&
      goalPictures(photo, unset.includes("goal") ? undefined : goal, setGoal),
    modulus > 2 && Boolean(photo || board.symbols) && orderFields(board),
    checkField("Wrap around the edges", wrap, (wrap) => changeBoard("Rule", () => ({ wrap }))),
    (modulus > 2 || two_way) &&
      checkField("A press can also go backwards", two_way, (isTwoWay) =>
        changeBoard("Rule", () => ({ two_way: isTwoWay || undefined })),
      ),
    ...conditionFields(board).flat(),
    photo &&
      checkField("Keep this game for my next picture", !photo.isSingle, (isKept) =>
        revise("tile", ({ photo }) => ({ photo: photo && { ...photo, isSingle: !isKept } })),
      ),
  ];
}

/**
 * The name of a shape or of a character's colour tells the player little, so each is offered as its picture too.
 * @param {Photo} photo
 * @param {Board["goal"] | undefined} goal
 * @param {(goal: number) => unknown} onpick
 */
function goalPictures({ sighting }, goal, onpick) {
  const pictures = sighting.states.map((seen, own) => {
    const name = `Goal: all ${seen.name}`;
    const properties = { name, "aria-label": name, "aria-pressed": String(own === goal), class: "colored" };
    return button("", () => onpick(own), { ...properties, style: { fill: pictureOf(seen) } });
  });
  return view(
    "div",
    { class: "stack" },
    view("p", { class: "quiet" }, "Or tap the tile that every tile must become."),
    view("div", { class: "swatches", role: "group", "aria-label": "Goal as a picture" }, pictures),
  );
}

/** @param {Board["rule"]} rule */
const hasPattern = (rule) => !["rook", "rook-blocked", "lines"].includes(String(rule));

function wallsField() {
  const labels = { rook: "It goes on past the hole", "rook-blocked": "It stops there, as at a wall" };
  return choiceField("A line meets a hole", labels, "", (rule) =>
    changeBoard("Rule", () => ({ rule }), ["walls"]),
  );
}

/** @param {Board} board */
function conditionFields(board) {
  const { rule, fit = false, press_only, walk_from } = board;
  const only = boardStateNames(board, state.game.photo).map((name, own) => [
    own,
    `Only tiles that are ${name}`,
  ]);
  const setWalk = (/** @type {boolean} */ isWalked) =>
    changeBoard("Rule", (board) => ({
      walk_from: isWalked ? firstTile(board) : undefined,
      walk_to: undefined,
    }));
  return [
    hasPattern(rule) &&
      checkField("The whole pattern must fit on the board", fit, (fit) =>
        changeBoard("Rule", () => ({ fit: fit || undefined })),
      ),
    rule !== "lines" && [
      checkField("I walk: each press is a step to the next tile", Boolean(walk_from), setWalk),
      choiceField(
        "I can press",
        { any: "Any tile", ...Object.fromEntries(only) },
        String(press_only ?? "any"),
        (chosen) =>
          changeBoard("I can press", () => ({ press_only: chosen === "any" ? undefined : Number(chosen) })),
      ),
    ],
  ];
}

/**
 * Lets a state come one press earlier in the cycle. Every tile keeps its look.
 * @param {Step} step
 * @param {number} later The state, from 1.
 * @returns {Partial<Step>}
 */
function withEarlier({ puzzle, photo }, later) {
  if (puzzle.kind !== "board") return {};
  const swapped = (/** @type {number} */ own) =>
    own === later ? later - 1 : own === later - 1 ? later : own;
  /** @type {<Item>(items: Item[]) => Item[]} */
  const reordered = (items) => items.map((_, own) => items[swapped(own)]);
  const { start, goal, symbols, press_only } = puzzle;
  return {
    puzzle: {
      ...puzzle,
      start: mapStates(start, swapped),
      goal: Array.isArray(goal) ? mapStates(goal, swapped) : goal === "equal" ? goal : swapped(goal),
      press_only: press_only === undefined ? undefined : swapped(Number(press_only)),
      symbols: symbols && reordered(boardStateNames(puzzle, undefined)).join(""),
    },
    photo: photo && {
      ...photo,
      sighting: {
        ...photo.sighting,
        states: reordered(photo.sighting.states),
        cells: mapStates(photo.sighting.cells, swapped),
      },
    },
  };
}

/** @param {Board} board */
function orderFields(board) {
  const { photo, unset } = state.game;
  const place = (/** @type {string} */ label, /** @type {number} */ own) => {
    const name = `Move ${label} earlier`;
    const fill = photo && pictureOf(photo.sighting.states[own]);
    const properties = { name, "aria-label": name, idle: !own, class: fill && "colored", style: { fill } };
    return button(photo ? "" : label, () => revise("tile", (step) => withEarlier(step, own)), properties);
  };
  const places = boardStateNames(board, photo).map(place);
  // A count of more than two states from a picture is only a proposal.
  const isCounted = photo && !photo.states && unset.includes("order");
  return view(
    "div",
    { class: "stack" },
    isCounted &&
      view(
        "p",
        {},
        `The picture seems to show ${board.modulus} states. If your game has more or fewer, change States.`,
      ),
    view(
      "p",
      { class: "quiet" },
      "The order in which presses change a tile. Tap a state to move it earlier.",
    ),
    view("div", { class: "swatches order", role: "group", "aria-label": "Order of the states" }, places),
    unset.includes("order") &&
      button(`${board.modulus} states, in this order`, () => changeBoard("tile", () => ({}), ["order"])),
  );
}

/** @param {number[][]} stencil */
function stencilFields(stencil) {
  const restencil = (/** @type {(cells: number[][], modulus: number) => number[][]} */ next) =>
    changeBoard("Rule", ({ rule, modulus }) => (Array.isArray(rule) ? { rule: next(rule, modulus) } : {}));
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

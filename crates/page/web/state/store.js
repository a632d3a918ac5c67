// What the page shows, and the work that it waits for. Every view is a function of this state.

import { complaint } from "./api.js";
import { EMPTY } from "./timeline.js";

/** @import { Answer, Best, Diagnosis, Hint, InferredWiring, Observation, Position, Pull } from "./api.js" */
/** @import { Story } from "../views/panels.js" */
/** @import { Player } from "../views/player.js" */
/** @import { Move, Puzzle } from "./puzzle.js" */
/** @import { Step } from "./timeline.js" */
/** @import { Draft } from "../dialogs/open.js" */

/**
 * @typedef {"Play" | "Edit" | "Solve" | "Learn"} Mode
 * @typedef {Step & { start: Story, position: Position }} Game The current step, with only the moves that are made.
 *
 * @typedef {object} Findings What is known of the puzzle. It goes when the puzzle changes.
 * @property {Best | null} [best] Null if it is impossible.
 * @property {boolean} [isUndecided] Whether a short search found neither a plan nor a proof.
 * @property {{ answer: Answer, words: string[], plan: string, proof?: Story }} [solution]
 * @property {{ steps: number, story: Story }} [progress] The position after the steps that are ticked off.
 * @property {Diagnosis} [diagnosis] What would make an impossible puzzle solvable.
 * @property {boolean} [showsProof] Whether its proof is shown in place of that.
 * @property {Player} [player]
 *
 * @typedef {object} Turn What goes with every move.
 * @property {Hint | null} [hint]
 * @property {boolean} [isHintSlow] Whether the search for a hint has run long enough to offer Cancel.
 * @property {[number, number]} [picked]
 * @property {{ move: Move, story?: Story }} [preview]
 *
 * @typedef {object} Teaching How far the user has got in working out a rule or a wiring.
 * @property {"match" | "press" | "pick" | "misfit"} stage The user matches the board, copies a press, picks another
 *   tile to press, or is told that no rule fits.
 * @property {Puzzle} [before] The puzzle when the stage began.
 * @property {[number, number]} [pressed]
 * @property {Observation[]} [observations] The presses that were copied so far.
 * @property {number[]} [levers] Those that were unknown at first.
 * @property {Pull[]} [pulls] The pulls that were copied so far.
 * @property {InferredWiring} [wiring] What the library has made of them.
 */

export const state = {
  /** Set before anything is drawn. */
  game: /** @type {Game} */ ({}),
  timeline: EMPTY,
  /** @type {import("./recent.js").Recent[]} */
  recent: [],
  /** @type {Findings} */
  findings: {},
  /** @type {Turn} */
  turn: {},
  /** @type {{ kind: "choose" } | { kind: "game", next?: Mode, hasSettings?: boolean, onready?: () => unknown } | { kind: "open", draft: Draft } | undefined} */
  dialog: undefined,
  /** @type {import("../dialogs/levers.js").Answers | undefined} */
  answers: undefined,
  /** @type {Record<string, string>} By the name of the task or the control at fault. */
  errors: {},
  notice: "",
  /** The game whose suspects the user has seen. They stay marked while it is edited. */
  diagnosed: "",
  /** The text that was last copied. */
  copied: "",
  /** Counts the times that the puzzle was replaced and not edited, after which no typed value may stay. */
  edition: 0,
  /** @type {Record<string, string>} What a tile changes, under each rule that has a name. */
  rules: {},
  choices: {
    zoom: 1,
    isSlanted: false,
    color: "A",
    tool: "Turn",
    way: "Forwards",
    method: "best",
    presses: 5,
    difficulty: "Medium",
  },
};

/**
 * The names of the fields on the screen. Each enters itself as it is drawn.
 * @type {Set<string>}
 */
export const shownFields = new Set();

/** The errors of fields, which have the field's name. What was typed in such a field is not in the puzzle. */
export function fieldErrors() {
  return Object.fromEntries(Object.entries(state.errors).filter(([name]) => shownFields.has(name)));
}

/** @param {typeof state.dialog} dialog The errors of the fields that it covers or leaves must not hold up the next one. */
export function showDialog(dialog) {
  set(state, { dialog, errors: {} });
}

/** @type {Map<string, AbortController>} */
const running = new Map();
let draw = () => {};
let isDue = false;
let isHeld = false;

/** @param {() => void} drawing */
export function drawWith(drawing) {
  draw = drawing;
  // A click that ends some typing also changes the puzzle. The page holds still until that click has landed.
  addEventListener("pointerdown", ({ target }) => {
    isHeld = document.activeElement instanceof HTMLInputElement && target !== document.activeElement;
  });
  const release = () =>
    setTimeout(() => {
      isHeld = false;
      redraw();
    });
  for (const event of ["pointerup", "pointercancel"]) addEventListener(event, () => isHeld && release());
  redraw();
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    if (isHeld) return;
    const faulty = Object.keys(fieldErrors());
    shownFields.clear();
    draw();
    for (const name of faulty) if (!shownFields.has(name)) delete state.errors[name];
  });
}

/**
 * Changes some fields of the state, or of a part of it.
 * @template {object} Part
 * @param {Part} part
 * @param {Partial<Part>} fields
 */
export function set(part, fields) {
  Object.assign(part, fields);
  redraw();
}

/** @param {string} name */
export function isRunning(name) {
  return running.has(name);
}

/** @param {...string} names */
export function cancel(...names) {
  for (const name of names) {
    running.get(name)?.abort();
    running.delete(name);
  }
  redraw();
}

/**
 * Runs work in place of any of the same name. Its failure is kept under that name.
 * @param {string} name
 * @param {(signal: AbortSignal) => unknown} work
 */
export async function run(name, work) {
  cancel(name);
  const controller = new AbortController();
  running.set(name, controller);
  delete state.errors[name];
  try {
    await work(controller.signal);
  } catch (error) {
    if (!controller.signal.aborted) state.errors[name] = complaint(error);
  }
  if (running.get(name) === controller) running.delete(name);
  redraw();
}

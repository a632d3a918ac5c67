// What the page shows, and the work that it waits for. Every view is a function of this state.

import { complaint } from "./api.js";

/** @import { Answer, Best, Hint, Position } from "./api.js" */
/** @import { Story } from "../views/panels.js" */
/** @import { Player } from "../views/player.js" */
/** @import { Move, Puzzle } from "./puzzle.js" */
/** @import { Photo } from "../pictures/photo.js" */
/** @import { Draft } from "../dialogs/open.js" */

/**
 * @typedef {"Play" | "Edit" | "Solve" | "Learn"} Mode
 * @typedef {{ puzzle: Puzzle, moves: Move[], start: Story, position: Position, photo?: Photo }} Game
 *
 * @typedef {object} Findings What is known of the puzzle. It goes when the puzzle changes.
 * @property {Best | null} [best] Null if it is impossible.
 * @property {boolean} [isUndecided] Whether a short search found neither a plan nor a proof.
 * @property {{ answer: Answer, words: string[], proof?: Story }} [solution]
 * @property {{ steps: number, story: Story }} [progress] The position after the steps that are ticked off.
 * @property {string[]} [otherRules] Those under which an impossible board can be solved.
 * @property {Player} [player]
 *
 * @typedef {object} Turn What goes with every move.
 * @property {Hint | null} [hint]
 * @property {[number, number]} [picked]
 * @property {{ move: Move, story?: Story }} [preview]
 *
 * @typedef {object} Teaching How far the user has got in working out a rule or a wiring.
 * @property {number} step
 * @property {Puzzle} [before] The puzzle when the step began.
 * @property {[number, number]} [pressed]
 * @property {number[]} [levers] Those that are still unknown.
 * @property {boolean} [isBack] Whether the first of them is to be pulled backwards.
 * @property {number} [blocked] How many levers in a row could not move.
 */

export const state = {
  /** Set before anything is drawn. */
  game: /** @type {Game} */ ({}),
  /** @type {{ game: Game, teaching?: Teaching }[]} What Undo brings back. */
  past: [],
  /** @type {Mode} */
  mode: "Play",
  /** @type {Findings} */
  findings: {},
  /** @type {Turn} */
  turn: {},
  /** @type {Teaching | undefined} */
  teaching: undefined,
  /** @type {"choose" | Draft | undefined} */
  dialog: undefined,
  /** @type {import("../dialogs/levers.js").Answers | undefined} */
  answers: undefined,
  /** @type {Record<string, string>} By the name of the task or the control at fault. */
  errors: {},
  notice: "",
  /** The steps that are ticked off, and the plan that they belong to. */
  ticks: { plan: "", done: /** @type {number[]} */ ([]) },
  /** Counts the times that the puzzle was replaced and not edited, after which no typed value may stay. */
  edition: 0,
  /** @type {Record<string, string>} A label for each rule that has a name. */
  rules: {},
  choices: { color: "A", tool: "Turn", way: "Forwards", method: "best", presses: 5, difficulty: "Medium" },
};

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
    if (!isHeld) draw();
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

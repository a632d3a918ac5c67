// The one history of the page: a chain of whole states, and a place in it. Undo, Redo, Back and Forward only move that
// place. A timeline is a value; each function returns a new one.

import { isSame } from "./puzzle.js";

/** @import { Photo } from "./looks.js" */
/** @import { Part } from "./parts.js" */
/** @import { Move, Puzzle } from "./puzzle.js" */
/** @import { Mode, Teaching } from "./store.js" */

/**
 * @typedef {object} Step A whole state of the page. It is plain data, so that it can be stored.
 * @property {number} id Later steps have larger ones.
 * @property {string} game The same for all steps that come from one opened puzzle.
 * @property {Puzzle} puzzle
 * @property {Part[]} unset The parts that the player has not given yet.
 * @property {Move[]} moves
 * @property {number} made How many of the moves are made. The others were undone.
 * @property {Mode} mode
 * @property {Photo} [photo] The picture that the board was read from.
 * @property {Teaching} [teaching]
 * @property {{ plan: string, done: number[] }} [ticks] The steps of an answer that are ticked off.
 *
 * @typedef {{ steps: Step[], at: number }} Timeline
 */

const MOST_STEPS = 400;

/** @type {Timeline} */
export const EMPTY = { steps: [], at: -1 };

/** @param {Timeline} timeline */
export const current = ({ steps, at }) => steps[at];

/** @param {Timeline} timeline */
const nextId = ({ steps }) => 1 + Math.max(0, ...steps.map(({ id }) => id));

/**
 * Makes `last` the current step. Where most programs drop what was undone, this moves it to the far end of Undo.
 * @param {Step[]} undone
 * @param {Step[]} earlier
 * @param {Step} last
 * @returns {Timeline}
 */
function endingWith(undone, earlier, last) {
  const others = [...undone, ...earlier];
  const oldest = others.length < MOST_STEPS ? undefined : Math.min(...others.map(({ id }) => id));
  const steps = [...others.filter(({ id }) => id !== oldest), last];
  return { steps, at: steps.length - 1 };
}

/**
 * @param {Timeline} timeline
 * @param {Omit<Step, "id">} step
 */
export function added(timeline, step) {
  const { steps, at } = timeline;
  return endingWith(steps.slice(at + 1), steps.slice(0, at + 1), { ...step, id: nextId(timeline) });
}

/**
 * Changes the current step in a way that needs no Undo.
 * @param {Timeline} timeline
 * @param {Partial<Step>} fields
 * @returns {Timeline}
 */
export function amended({ steps, at }, fields) {
  return { steps: steps.with(at, { ...steps[at], ...fields }), at };
}

/**
 * Moves that were undone and are now left behind become a step of their own.
 * @param {Timeline} timeline
 * @param {Move} move
 */
export function played(timeline, move) {
  const [{ steps, at }, step] = [timeline, current(timeline)];
  const { moves, made } = step;
  if (isSame(moves[made], move)) return amended(timeline, { made: made + 1 });
  const left = made < moves.length ? [{ ...step, id: nextId(timeline), made: moves.length }] : [];
  const next = { ...step, moves: [...moves.slice(0, made), move], made: made + 1 };
  return endingWith([...steps.slice(at + 1), ...left], steps.slice(0, at), next);
}

/**
 * One move or one step back (-1) or forwards (1), if there is one. Only Play shows moves, so other modes pass them by.
 * @param {Timeline} timeline
 * @param {-1 | 1} way
 * @returns {Timeline | undefined}
 */
export function shifted(timeline, way) {
  const [{ steps, at }, { mode, moves, made }] = [timeline, current(timeline)];
  if (mode === "Play" && moves[Math.min(made, made + way)]) return amended(timeline, { made: made + way });
  return steps[at + way] && { steps, at: at + way };
}

/**
 * @param {Timeline} timeline
 * @param {number} id
 * @returns {Timeline | undefined}
 */
export function movedTo({ steps }, id) {
  const at = steps.findIndex((step) => step.id === id);
  return at < 0 ? undefined : { steps, at };
}

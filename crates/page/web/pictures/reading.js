// Asks the engine what a picture shows. The browser decodes the picture, and it goes no further than this device.

import { ask } from "../state/api.js";
import { canvasOf } from "../state/canvases.js";
import { withConditionsOf, withNewQuestions } from "../state/conditions.js";
import { SETTINGS } from "../state/parts.js";
import { board, canShareRule } from "../state/puzzle.js";
import { redraw, state } from "../state/store.js";

/** @import { Board } from "../state/puzzle.js" */
/** @import { Step } from "../state/timeline.js" */
/** @import { Guess, Hints, Photo, SeenState, Sighting } from "../state/looks.js" */

/** @typedef {{ sighting: Sighting, puzzle: Board }} Reading */

/** @type {SeenState} */
const UNSEEN = { name: "not on the board", color: [136, 136, 136], look: [], is_shape: false };

export const SAME_GAME = "The same game as your last picture.";

let readsUnderWay = 0;

export const isReadingPicture = () => readsUnderWay > 0;

/** @type {typeof askEngine} */
export async function see(picture, hints, signal) {
  readsUnderWay += 1;
  redraw();
  return askEngine(picture, hints, signal).finally(() => (readsUnderWay -= 1));
}

/**
 * @param {string} picture
 * @param {Hints} hints
 * @param {AbortSignal} signal
 */
async function askEngine(picture, hints, signal) {
  const { width, height } = canvasOf(picture);
  const context = /** @type {CanvasRenderingContext2D} */ (canvasOf(picture).getContext("2d"));
  const { data } = context.getImageData(0, 0, width, height);
  const rgb = new Uint8Array(3 * width * height).map((_, part) => data[part + Math.floor(part / 3)]);
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([rgb]));
  await new Promise((resolve) => (reader.onloadend = resolve));
  return ask("see", { width, height, pixels: String(reader.result).split(",")[1], hints }, signal);
}

/**
 * Where no board was read, none is made up.
 * @param {Guess} guess
 * @returns {Reading}
 */
export function blankAt({ size: [rows, columns], corners, tiling }) {
  const cells = Array.from({ length: rows }, () => Array(columns).fill(0));
  const states = [UNSEEN, UNSEEN];
  return {
    sighting: { cells, corners, tiling, states, numbering: "dark_to_light", centres: [], unsure: [] },
    puzzle: { ...board(tiling === "squares" ? "plus" : tiling, "0"), start: cells },
  };
}

/**
 * @param {{ sighting?: Sighting, puzzle?: Board }} seen
 * @returns {Reading | undefined}
 */
export const readingIn = ({ sighting, puzzle }) => sighting && puzzle && { sighting, puzzle };

/**
 * The reading with hints that may not fit the picture, or nothing if the engine refuses them.
 * @param {string} picture
 * @param {Hints} hints
 * @param {AbortSignal} signal
 */
export async function tryReading(picture, hints, signal) {
  const reading = await see(picture, hints, signal).then(readingIn, () => undefined);
  signal.throwIfAborted();
  return reading;
}

/**
 * The looks of the states, unless too few are known to recognise the game. One may be empty, as no tile has shown it.
 * @param {Photo} photo
 * @param {number} [count] Another number of states, which adds or drops unseen states at the end.
 */
export function looksOf({ sighting: { states } }, count = states.length) {
  const seen = states.filter(({ look }) => look.length).length;
  const looks = Array.from({ length: count }, (_, own) => states[own]?.look ?? []);
  const keepsAll = looks.filter((look) => look.length).length === seen;
  return keepsAll && seen >= Math.max(2, count - 1) ? looks : [];
}

/**
 * The settings that a picture leaves open.
 * @param {Sighting} sighting
 */
export const openSettings = ({ states }) => SETTINGS.filter((name) => name !== "order" || states.length > 2);

/**
 * The picture as the next level of the player's last pictured game, if it shows the same states.
 * @param {string} picture
 * @param {AbortSignal} signal
 * @param {Hints} [place] Where the player has said that the board lies.
 * @returns {Promise<(Pick<Step, "puzzle"> & Partial<Step>) | undefined>}
 */
export async function asNextLevel(picture, signal, place) {
  const [last] = state.timeline.steps
    .filter(({ photo, unset }) => photo && !unset.length)
    .sort((one, other) => other.id - one.id);
  if (!last?.photo || last.photo.isSingle || last.puzzle.kind !== "board") return undefined;
  const { rule, wrap, two_way, goal, modulus } = last.puzzle;
  const hints = { ...place, like: looksOf(last.photo), states: modulus, tiling: last.photo.sighting.tiling };
  const reading = await tryReading(picture, hints, signal);
  if (reading?.sighting.numbering !== "as_before") return undefined;
  const puzzle = {
    ...reading.puzzle,
    rule,
    wrap,
    two_way,
    goal: Array.isArray(goal) ? 0 : goal,
    ...withConditionsOf(reading.puzzle, last.puzzle),
  };
  /** @type {Record<string, boolean>} */
  const isOpen = { rule: !canShareRule(puzzle, last.puzzle), order: false, goal: Array.isArray(goal) };
  return {
    puzzle,
    photo: { picture, sighting: reading.sighting, states: modulus, taps: place?.taps, isFound: !place },
    unset: await withNewQuestions(
      SETTINGS.filter((name) => isOpen[name]),
      puzzle,
    ),
  };
}

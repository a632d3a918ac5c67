// Reads the board of a picture again, after the player has changed its place, its size or its states.

import { revise } from "../state/game.js";
import { SETTINGS, without } from "../state/parts.js";
import {
  SAME_GAME,
  asNextLevel,
  blankAt,
  looksOf,
  openSettings,
  readingIn,
  see,
  tryReading,
} from "./reading.js";
import { run, state } from "../state/store.js";
import { sentence } from "../state/wording.js";

/** @import { Board } from "../state/puzzle.js" */
/** @import { Reading } from "./reading.js" */
/** @import { Step } from "../state/timeline.js" */
/** @import { Guess, Hints, Photo, Point } from "../state/looks.js" */

/** @typedef {Step & { puzzle: Board, photo: Photo }} PicturedStep */
/** @typedef {(step: PicturedStep) => Partial<Step> & { notice?: string }} Change With what to tell the player of it. */

/**
 * Reads the board again, with some of its place changed.
 * @param {string} name Where a refusal is shown.
 * @param {Hints} changes
 */
export function reread(name, changes) {
  return withPhoto(name, (photo, signal) => withHints(photo, changes, signal));
}

/**
 * Reads the board again with the player's number of states. A wrong count may have misplaced the board too, so the picture
 * is searched again, unless the player has placed the board.
 * @param {number} states
 */
export function recount(states) {
  /** @type {Parameters<typeof withPhoto>[1]} */
  const work = async (photo, signal) => {
    const like = looksOf(photo, states);
    const found = photo.isFound && (await tryReading(photo.picture, { states, like }, signal));
    return found
      ? (step) => withReading(step, found, { states }, undefined)
      : withHints(photo, { states }, signal);
  };
  return withPhoto("States", work, { isPlacing: false });
}

/**
 * The change that reads the board with other hints. What the user has said of the game stays, as far as the new reading has
 * the same states and the same cells. A board that is not yet placed takes the hints and stays unread.
 * @param {Photo} photo
 * @param {Hints} changes
 * @param {AbortSignal} signal
 * @returns {Promise<Change>}
 */
async function withHints(photo, changes, signal) {
  const hints = { ...hintsOf(photo), ...changes };
  if (photo.doubt && !changes.corners) return (step) => withReading(step, blankAt(hints), hints, photo.doubt);
  // Taps hold for any size, but the corners around them do not.
  const byTaps = photo.taps && !photo.doubt && { taps: photo.taps, corners: undefined };
  return placed(photo, { ...hints, ...byTaps }, signal);
}

/**
 * Reads the board whose corner tiles the player has tapped. The engine finds its size.
 * @param {Point[]} taps
 */
export function placeByTaps(taps) {
  return withPhoto("tile", (photo, signal) =>
    placed(photo, { taps, tiling: photo.sighting.tiling, states: photo.states }, signal),
  );
}

/** Shows the whole picture again, for a board that was found in the wrong place. */
export function unplace() {
  return withPhoto("tile", async () => ({ photo }) => ({
    photo: { ...photo, doubt: "Say where the board is.", sighting: { ...photo.sighting, centres: [] } },
  }));
}

/**
 * The change that reads the board at a given place. A board that is placed for the first time may be the next level.
 * @param {Photo} photo
 * @param {Hints} hints
 * @param {AbortSignal} signal
 * @returns {Promise<Change>}
 */
async function placed(photo, hints, signal) {
  const isFirst = photo.sighting.states.every(({ look }) => !look.length);
  const level = isFirst && !hints.states && (await asNextLevel(photo.picture, signal, hints));
  if (level) return () => ({ ...level, notice: SAME_GAME });
  const like = looksOf(photo, hints.states);
  const seen = await see(photo.picture, { ...hints, like }, signal);
  const reading = readingIn(seen);
  if (!reading) throw new Error(`${sentence(seen.cause ?? "")}.`);
  return (step) => withReading(step, reading, hints, undefined);
}

/**
 * Takes the corners from a drag. The reading follows only if it shows the same states as before. Any other may lie beside
 * the tiles, and would cost the player's corrections and goal, so the board waits until the player confirms its place.
 * @param {Point[]} corners
 */
export function moveCorners(corners) {
  return withPhoto("tile", async (photo, signal) => {
    const [hints, like] = [{ ...hintsOf(photo), corners }, looksOf(photo)];
    const states = photo.sighting.states.length;
    const cells = photo.sighting.centres.length;
    const reading =
      like.length && cells && readingIn(await see(photo.picture, { ...hints, states, like }, signal));
    if (reading && reading.sighting.numbering === "as_before" && reading.sighting.unsure.length < cells)
      return (step) => withReading(step, reading, hints, undefined);
    const doubt = photo.doubt ?? "The tiles between these corners look different.";
    return (step) => ({ photo: { ...step.photo, doubt, sighting: { ...step.photo.sighting, corners } } });
  });
}

/**
 * Runs slow work on the current picture, and then makes the change that it gives, unless another game has been opened.
 * @param {string} name Where a refusal is shown.
 * @param {(photo: Photo, signal: AbortSignal) => Promise<Change>} work
 */
async function withPhoto(name, work, { isPlacing } = { isPlacing: true }) {
  const { photo, game } = state.game;
  if (!photo) return;
  await run(name, async (signal) => {
    const change = await work(photo, signal);
    let said = "";
    const changed = (/** @type {Step} */ { puzzle, photo, ...step }) => {
      if (step.game !== game || puzzle.kind !== "board" || !photo) return {};
      const { notice = "", ...parts } = change({ ...step, puzzle, photo });
      said = notice;
      return isPlacing ? { ...parts, photo: { ...(parts.photo ?? photo), isFound: false } } : parts;
    };
    await revise(name, changed, () => said);
  });
}

/**
 * @param {Photo} photo
 * @returns {Guess & Hints}
 */
function hintsOf({ sighting: { corners, cells, tiling }, states }) {
  return { corners, size: [cells.length, cells[0].length], tiling, states };
}

/**
 * @param {PicturedStep} step
 * @param {Reading} reading
 * @param {Hints} hints
 * @param {string | undefined} doubt
 * @returns {Partial<Step>}
 */
function withReading({ puzzle, photo, unset }, { sighting, puzzle: seen }, hints, doubt) {
  const [read, { cells, states, tiling }] = [photo.sighting.cells, sighting];
  const isSameGame = sighting.numbering === "as_before";
  const isSameSize = cells.length === read.length && cells[0].length === read[0].length;
  const isState = (/** @type {unknown} */ own) =>
    isSameGame && !(typeof own === "number" && own >= states.length);
  const [given, wasRead] = [puzzle.start.flat(), read.flat()];
  const corrected = [...given.keys()].filter(
    (cell) =>
      isSameSize &&
      (given[cell] !== wasRead[cell] || photo.corrected?.includes(cell)) &&
      (isState(given[cell]) || given[cell] === null),
  );
  const start = cells.map((own, row) =>
    own.map((cell, column) =>
      corrected.includes(row * own.length + column) ? puzzle.start[row][column] : cell,
    ),
  );
  const keepsGoal = [puzzle.goal].flat(2).every(isState) && (isSameSize || !Array.isArray(puzzle.goal));
  const goal = keepsGoal ? puzzle.goal : 0;
  const isSameTiling = tiling === photo.sighting.tiling;
  /** @type {Record<string, boolean>} */
  const isKept = {
    rule: isSameTiling,
    order: isSameGame && states.length === puzzle.modulus,
    goal: keepsGoal,
  };
  const open = openSettings(sighting).filter((name) => unset.includes(name) || !isKept[name]);
  const rule = isSameTiling ? puzzle.rule : seen.rule;
  return {
    puzzle: {
      ...puzzle,
      start,
      modulus: states.length,
      rule,
      goal,
      locked: isSameSize ? puzzle.locked : undefined,
    },
    unset: [...open, ...without(unset, SETTINGS)],
    // The library may snap the grid to the tiles, but a corner must stay where the user has put it.
    photo: {
      ...photo,
      sighting: { ...sighting, corners: hints.corners ?? sighting.corners },
      doubt,
      states: hints.states,
      taps: hints.taps,
      corrected,
    },
  };
}

// Reads a board from the user's picture. The browser decodes it, and it goes no further than the engine on this device.

import { ask } from "../state/api.js";
import { addPicture, canvasOf } from "../state/canvases.js";
import { open, revise } from "../state/game.js";
import { withConditionsOf, withNewQuestions } from "../state/conditions.js";
import { SETTINGS, without } from "../state/parts.js";
import { board, canShareRule } from "../state/puzzle.js";
import { redraw, run, state } from "../state/store.js";
import { sentence } from "../state/wording.js";

/** @import { Board } from "../state/puzzle.js" */
/** @import { Step } from "../state/timeline.js" */
/** @import { Guess, Hints, Photo, Point, SeenState, Sighting } from "../state/looks.js" */

/** @typedef {Step & { puzzle: Board, photo: Photo }} PicturedStep */

/** @typedef {{ sighting: Sighting, puzzle: Board }} Reading */

/** @type {SeenState} */
const UNSEEN = { name: "not on the board", color: [136, 136, 136], look: [], is_shape: false };

const SAME_GAME = "The same game as your last picture.";

let readsUnderWay = 0;

export const isReadingPicture = () => readsUnderWay > 0;

/** @type {typeof askEngine} */
async function see(picture, hints, signal) {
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
function blankAt({ size: [rows, columns], corners, tiling }) {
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
const readingIn = ({ sighting, puzzle }) => sighting && puzzle && { sighting, puzzle };

/**
 * The looks of the states, unless too few are known to recognise the game. One may be empty, as no tile has shown it.
 * @param {Photo} photo
 */
function looksOf({ sighting: { states } }) {
  const looks = states.map(({ look }) => look);
  return looks.filter((look) => look.length).length >= Math.max(2, looks.length - 1) ? looks : [];
}

/**
 * The settings that a picture leaves open.
 * @param {Sighting} sighting
 */
const openSettings = ({ states }) => SETTINGS.filter((name) => name !== "order" || states.length > 2);

/**
 * The picture as the next level of the player's last pictured game, if it shows the same states.
 * @param {string} picture
 * @param {AbortSignal} signal
 * @param {Hints} [place] Where the player has said that the board lies.
 * @returns {Promise<(Pick<Step, "puzzle"> & Partial<Step>) | undefined>}
 */
async function asNextLevel(picture, signal, place) {
  const [last] = state.timeline.steps
    .filter(({ photo, unset }) => photo && !unset.length)
    .sort((one, other) => other.id - one.id);
  if (!last?.photo || last.photo.isSingle || last.puzzle.kind !== "board") return undefined;
  const { rule, wrap, two_way, goal, modulus } = last.puzzle;
  const hints = { ...place, like: looksOf(last.photo), states: modulus, tiling: last.photo.sighting.tiling };
  const reading = await see(picture, hints, signal).then(readingIn, () => undefined);
  signal.throwIfAborted();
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
    photo: { picture, sighting: reading.sighting, states: modulus, taps: place?.taps },
    unset: await withNewQuestions(
      SETTINGS.filter((name) => isOpen[name]),
      puzzle,
    ),
  };
}

/** @param {Blob} file */
export function openPhoto(file) {
  state.dialog = undefined;
  run("link", async (signal) => {
    const picture = await addPicture(file);
    const level = await asNextLevel(picture, signal);
    if (level) {
      await open("link", level, "Edit");
      state.notice = SAME_GAME;
      return;
    }
    const { width, height } = canvasOf(picture);
    const side = 0.22 * Math.min(width, height);
    const around = (/** @type {number[]} */ [x, y]) =>
      /** @type {Point} */ ([width / 2 + x * side, height / 2 + y * side]);
    const corners = [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ].map(around);
    const seen = await see(picture, {}, signal);
    const { sighting, puzzle } =
      readingIn(seen) ?? blankAt(seen.guess ?? { size: [5, 5], corners, tiling: "squares" });
    const photo = { picture, sighting, doubt: seen.cause && `${sentence(seen.cause)}.` };
    await open("link", { puzzle, photo, unset: openSettings(sighting) }, "Edit");
  });
}

/**
 * Reads the board again, with some of its place and states changed. What the user has said of the game stays, as far as the
 * new reading has the same states and the same cells. A board that is not yet placed takes the changes and stays unread.
 * @param {string} name Where a refusal is shown.
 * @param {Hints} changes
 */
export function reread(name, changes) {
  return withPhoto(name, async (photo, signal) => {
    const hints = { ...hintsOf(photo), ...changes };
    if (photo.doubt && !changes.corners)
      return (step) => withReading(step, blankAt(hints), hints, photo.doubt);
    // Taps hold for any size, but the corners around them do not.
    const byTaps = photo.taps && !photo.doubt && { taps: photo.taps, corners: undefined };
    return placed(photo, { ...hints, ...byTaps }, signal);
  });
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
 * @returns {Promise<(step: PicturedStep) => Partial<Step>>}
 */
async function placed(photo, hints, signal) {
  const isFirst = photo.sighting.states.every(({ look }) => !look.length);
  const level = isFirst && !hints.states && (await asNextLevel(photo.picture, signal, hints));
  if (level) return () => level;
  const like = hints.states === photo.states ? looksOf(photo) : [];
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
 * @param {(photo: Photo, signal: AbortSignal) => Promise<(step: PicturedStep) => Partial<Step>>} work
 */
async function withPhoto(name, work) {
  const { photo, game } = state.game;
  if (!photo) return;
  await run(name, async (signal) => {
    const change = await work(photo, signal);
    await revise(name, ({ puzzle, photo, ...step }) =>
      step.game === game && puzzle.kind === "board" && photo ? change({ ...step, puzzle, photo }) : {},
    );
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
  const [given, wasRead] = [puzzle.start.flat(), read.flat()];
  const corrected = [...given.keys()].filter(
    (cell) =>
      isSameSize &&
      (given[cell] !== wasRead[cell] || photo.corrected?.includes(cell)) &&
      (isSameGame || given[cell] === null),
  );
  const start = cells.map((own, row) =>
    own.map((cell, column) =>
      corrected.includes(row * own.length + column) ? puzzle.start[row][column] : cell,
    ),
  );
  const goal = isSameGame && (isSameSize || !Array.isArray(puzzle.goal)) ? puzzle.goal : 0;
  const isSameTiling = tiling === photo.sighting.tiling;
  /** @type {Record<string, boolean>} */
  const isKept = { rule: isSameTiling, order: isSameGame, goal: isSameGame && goal === puzzle.goal };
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

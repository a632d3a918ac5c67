// Reads a board from the user's picture. The browser decodes it, and it goes no further than the engine on this device.

import { ask } from "../state/api.js";
import { addPicture, canvasOf } from "../state/canvases.js";
import { open, revise } from "../state/game.js";
import { withConditionsOf, withNewQuestions } from "../state/conditions.js";
import { SETTINGS, without } from "../state/parts.js";
import { board, canShareRule } from "../state/puzzle.js";
import { run, state } from "../state/store.js";
import { sentence } from "../state/wording.js";

/** @import { Board, States } from "../state/puzzle.js" */
/** @import { Step } from "../state/timeline.js" */
/** @import { Guess, Hints, Photo, Point, SeenState, Sighting } from "../state/looks.js" */

/** @type {SeenState} */
const UNSEEN = { name: "not on the board", color: [136, 136, 136], look: [], is_shape: false };

/**
 * @param {string} picture
 * @param {Hints} hints
 * @param {AbortSignal} signal
 */
async function see(picture, hints, signal) {
  const { width, height } = canvasOf(picture);
  const context = /** @type {CanvasRenderingContext2D} */ (canvasOf(picture).getContext("2d"));
  const { data } = context.getImageData(0, 0, width, height);
  const rgb = new Uint8Array(3 * width * height).map((_, part) => data[part + Math.floor(part / 3)]);
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([rgb]));
  await new Promise((resolve) => (reader.onloadend = resolve));
  const seen = await ask(
    "see",
    { width, height, pixels: String(reader.result).split(",")[1], hints },
    signal,
  );
  while (seen.sighting && seen.sighting.states.length < (hints.states ?? 2))
    seen.sighting.states.push(UNSEEN);
  return seen;
}

/**
 * Where no board was read, none is made up.
 * @param {Guess} guess
 * @returns {Sighting}
 */
function blankAt({ size: [rows, columns], corners, tiling }) {
  const cells = Array.from({ length: rows }, () => Array(columns).fill(0));
  return {
    cells,
    corners,
    tiling,
    states: [UNSEEN, UNSEEN],
    numbering: "dark_to_light",
    centres: [],
    unsure: [],
  };
}

/**
 * The looks of the states, if all are known.
 * @param {Photo} photo
 */
function looksOf({ sighting: { states } }) {
  const looks = states.map(({ look }) => look);
  return looks.every((look) => look.length) ? looks : [];
}

/**
 * The settings that a picture leaves open.
 * @param {Sighting} sighting
 */
const openSettings = ({ states }) => SETTINGS.filter((name) => name !== "order" || states.length > 2);

/** @param {Sighting} sighting */
const boardOf = ({ cells, states, tiling }) => ({
  ...board(tiling === "squares" ? "plus" : tiling, "0"),
  start: cells,
  modulus: states.length,
});

/**
 * The picture as the next level of the player's last pictured game, if it shows the same states.
 * @param {string} picture
 * @param {AbortSignal} signal
 * @returns {Promise<(Pick<Step, "puzzle"> & Partial<Step>) | undefined>}
 */
async function asNextLevel(picture, signal) {
  const [last] = state.timeline.steps
    .filter(({ photo, unset }) => photo && !unset.length)
    .sort((one, other) => other.id - one.id);
  if (!last?.photo || last.photo.isSingle || last.puzzle.kind !== "board") return undefined;
  const { rule, wrap, two_way, goal, modulus } = last.puzzle;
  const hints = { like: looksOf(last.photo), states: modulus, tiling: last.photo.sighting.tiling };
  const { sighting } = await see(picture, hints, signal).catch(() => ({ sighting: undefined }));
  signal.throwIfAborted();
  if (sighting?.numbering !== "as_before") return undefined;
  const puzzle = {
    ...boardOf(sighting),
    rule,
    wrap,
    two_way,
    goal: Array.isArray(goal) ? 0 : goal,
    ...withConditionsOf(boardOf(sighting), last.puzzle),
  };
  /** @type {Record<string, boolean>} */
  const isOpen = { rule: !canShareRule(puzzle, last.puzzle), order: false, goal: Array.isArray(goal) };
  return {
    puzzle,
    photo: { picture, sighting, states: modulus },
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
      state.notice = "The same game as your last picture.";
      return;
    }
    const { width, height } = canvasOf(picture);
    const side = 0.3 * Math.min(width, height);
    const around = (/** @type {number[]} */ [x, y]) =>
      /** @type {Point} */ ([width / 2 + x * side, height / 2 + y * side]);
    const corners = [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ].map(around);
    const seen = await see(picture, {}, signal);
    const sighting = seen.sighting ?? blankAt(seen.guess ?? { size: [5, 5], corners, tiling: "squares" });
    const photo = { picture, sighting, doubt: seen.cause && `${sentence(seen.cause)}.` };
    await open("link", { puzzle: boardOf(sighting), photo, unset: openSettings(sighting) }, "Edit");
  });
}

/**
 * Reads the board again, with some of its corners, size and states changed. What the user has said of the game stays, as
 * far as the new reading has the same states and the same cells.
 * @param {string} name Where a refusal is shown.
 * @param {Hints} changes
 */
export function reread(name, changes) {
  const { photo, game } = state.game;
  if (!photo) return;
  run(name, async (signal) => {
    const { corners, cells, tiling } = photo.sighting;
    /** @type {Guess & Hints} */
    const hints = {
      corners,
      size: [cells.length, cells[0].length],
      tiling,
      states: photo.states,
      ...changes,
    };
    const isPlaced = !photo.doubt || changes.corners;
    const seen = isPlaced
      ? await see(photo.picture, { ...hints, like: changes.states ? [] : looksOf(photo) }, signal)
      : {};
    // The library may snap the grid to the tiles, but a corner must stay where the user has put it.
    const sighting = { ...(seen.sighting ?? blankAt(hints)), corners: hints.corners };
    const doubt = seen.sighting ? undefined : seen.cause ? `${sentence(seen.cause)}.` : photo.doubt;
    const isSameGame = sighting.numbering === "as_before";
    await revise(name, (step) => {
      if (step.game !== game || step.puzzle.kind !== "board" || !step.photo) return {};
      const before = step.photo;
      if (doubt && !before.doubt && !changes.size) {
        if (!changes.corners) throw new Error(doubt);
        return { photo: { ...before, doubt, sighting: { ...before.sighting, corners: hints.corners } } };
      }
      const puzzle = carriedOver(step.puzzle, before.sighting.cells, sighting, isSameGame);
      /** @type {Record<string, boolean>} */
      const isKept = { rule: true, order: isSameGame, goal: isSameGame && puzzle.goal === step.puzzle.goal };
      const unset = openSettings(sighting).filter((name) => step.unset.includes(name) || !isKept[name]);
      return {
        puzzle,
        unset: [...unset, ...without(step.unset, SETTINGS)],
        photo: { ...before, sighting, doubt, states: hints.states },
      };
    });
  });
}

/**
 * @param {Board} puzzle
 * @param {States} read The cells of the reading before. Where the puzzle differs from them, the user has corrected it.
 * @param {Sighting} sighting
 * @param {boolean} isSameGame
 * @returns {Board}
 */
function carriedOver(puzzle, read, { cells, states }, isSameGame) {
  const isSameSize = cells.length === read.length && cells[0].length === read[0].length;
  const start = cells.map((own, row) =>
    own.map((cell, column) => {
      const corrected = puzzle.start[row]?.[column];
      return isSameSize && corrected !== read[row][column] && (isSameGame || corrected === null)
        ? corrected
        : cell;
    }),
  );
  const goal = isSameGame && (isSameSize || !Array.isArray(puzzle.goal)) ? puzzle.goal : 0;
  return { ...puzzle, start, modulus: states.length, goal, locked: isSameSize ? puzzle.locked : undefined };
}

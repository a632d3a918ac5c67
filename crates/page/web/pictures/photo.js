// Reads a board from the user's picture. The browser decodes it, and it goes no further than the engine on this device.

import { ask } from "../state/api.js";
import { addPicture, canvasOf } from "./canvases.js";
import { open, revise } from "../state/game.js";
import { board, SETTINGS } from "../state/puzzle.js";
import { run, state } from "../state/store.js";

/** @import { Board } from "../state/puzzle.js" */

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {{ cells: (number | null)[][], corners: Point[], centres: Point[], colors: string[], unsure: number[][] }} Sighting
 * @typedef {{ corners?: Point[], size?: [number, number], states?: number }} Hints
 * @typedef {object} Photo
 * @property {string} picture The name of its pixels.
 * @property {Sighting} sighting Its colours are in the order of the puzzle's states.
 * @property {boolean} isFound Whether the corners are a board's, and not just a place to start from.
 * @property {number} [states] If the user has said.
 */

/** For a state that no tile shows. */
const UNSEEN = "#888888";

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Hints} hints
 * @param {AbortSignal} signal
 */
async function see(canvas, hints, signal) {
  const { width, height } = canvas;
  const { data } = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")).getImageData(
    0,
    0,
    width,
    height,
  );
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([data]));
  await new Promise((resolve) => (reader.onloadend = resolve));
  const pixels = String(reader.result).split(",")[1];
  const { sighting } = await ask("see", { width, height, pixels, hints }, signal);
  const states = Math.max(2, hints.states ?? sighting?.colors.length ?? 0);
  return (
    sighting && {
      ...sighting,
      colors: Array.from({ length: states }, (_, state) => sighting.colors[state] ?? UNSEEN),
    }
  );
}

/** @param {File} file */
export function openPhoto(file) {
  state.dialog = undefined;
  run("link", async (signal) => {
    const picture = await addPicture(file);
    const canvas = canvasOf(picture);
    const found = await see(canvas, {}, signal);
    const [[left, top], [right, bottom]] = [0.2, 0.8].map((share) => [
      share * canvas.width,
      share * canvas.height,
    ]);
    /** @type {Point[]} */
    const corners = [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ];
    const sighting = found ?? (await see(canvas, { corners, size: [5, 5], states: 2 }, signal));
    if (!sighting) return;
    // Where no board was found, none is made up.
    const start = found ? sighting.cells : sighting.cells.map((row) => row.map(() => 0));
    const puzzle = { ...board("plus", "0"), start, modulus: sighting.colors.length };
    const photo = { picture, sighting, isFound: Boolean(found) };
    await open(
      "link",
      { puzzle, photo, unset: puzzle.modulus > 2 ? ["rule", "order", "goal"] : ["rule", "goal"] },
      "Edit",
    );
  });
}

/**
 * Reads the board again, with some of its corners, size and states changed.
 * @param {string} name Where a refusal is shown.
 * @param {Hints} changes
 */
export function reread(name, changes) {
  const { photo } = state.game;
  if (!photo) return;
  run(name, async (signal) => {
    const { corners, cells } = photo.sighting;
    /** @type {Hints} */
    const hints = { corners, size: [cells.length, cells[0].length], states: photo.states, ...changes };
    const sighting = await see(canvasOf(photo.picture), hints, signal);
    if (!sighting) return;
    const isFound = photo.isFound || Boolean(changes.corners);
    const modulus = isFound || hints.states ? sighting.colors.length : 2;
    const start = isFound ? sighting.cells : sighting.cells.map((row) => row.map(() => 0));
    const change = (/** @type {Board} */ { rule, wrap, goal }) => ({
      ...board("plus", "0"),
      rule,
      wrap,
      start,
      modulus,
      goal: goal === "equal" ? goal : Number(goal) % modulus || 0,
    });
    const seen = {
      ...photo,
      sighting: { ...sighting, colors: sighting.colors.slice(0, modulus) },
      isFound,
      states: hints.states,
    };
    await revise(name, ({ puzzle, unset }) => ({
      puzzle: change(/** @type {Board} */ (puzzle)),
      photo: seen,
      unset: SETTINGS.filter((name) =>
        name === "rule" ? unset.includes(name) : name === "goal" || modulus > 2,
      ),
    }));
  });
}

// What was read from the user's picture, and the states of a board as they look in it.

/** @import { Story, Tile } from "../views/panels.js" */
/** @import { States } from "./puzzle.js" */

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {{ name: string, color: number[], look: number[][], is_shape: boolean }} SeenState
 * @typedef {{ size: [number, number], corners: Point[], tiling: string }} Guess
 * @typedef {object} Sighting Its states have the numbers that they have in the puzzle.
 * @property {States} cells As they were read, before any correction.
 * @property {SeenState[]} states
 * @property {"dark_to_light" | "clockwise" | "as_before"} numbering
 * @property {string} tiling
 * @property {Point[]} corners
 * @property {Point[]} centres
 * @property {number[][]} unsure
 * @typedef {Partial<Guess> & { taps?: Point[], states?: number, like?: number[][][] }} Hints
 * @typedef {object} Photo
 * @property {string} picture The name of its pixels.
 * @property {Sighting} sighting
 * @property {string} [doubt] Why no board was read. The corners are then only a place to start from.
 * @property {boolean} [isFound] Whether the place is still the one from the search, which the player has not changed.
 * @property {Point[]} [taps] The corner tiles, if the board was placed by those.
 * @property {number[]} [corrected] The cells that the user set before the last reading, counted in reading order.
 * @property {number} [states] If the user has said.
 * @property {boolean} [isSingle] Whether the user has said that the next picture is not of this game.
 */

/** @type {WeakMap<SeenState, string>} */
const images = new WeakMap();

/**
 * The CSS background of a state: its colour, or a small picture of its shape.
 * @param {SeenState} seen
 */
export const faceOf = (seen) => (seen.is_shape ? pictureOf(seen) : `rgb(${seen.color})`);

/**
 * The CSS background that shows a state as its tiles look.
 * @param {SeenState} seen
 */
export function pictureOf(seen) {
  if (!seen.look.length) return `rgb(${seen.color})`;
  if (!images.has(seen)) {
    const side = Math.sqrt(seen.look.length);
    const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
    const pixels = Uint8ClampedArray.from(seen.look.flatMap((pixel) => [...pixel, 255]));
    canvas.getContext("2d")?.putImageData(new ImageData(pixels, side), 0, 0);
    images.set(seen, `url(${canvas.toDataURL()}) center / 118%`);
  }
  return /** @type {string} */ (images.get(seen));
}

/**
 * @param {Story} story
 * @param {Photo | undefined} photo
 * @returns {Story}
 */
export function inOwnLooks(story, photo) {
  if (!photo) return story;
  const faces = photo.sighting.states.map(faceOf);
  /** @type {(tile: Tile) => Tile} */
  const dressed = ([text, tone, mark, own, states, sign, track]) => [
    text,
    tone,
    mark,
    own,
    states,
    sign,
    track,
    faces[own ?? -1],
  ];
  const frames = story.frames.map((frame) => ({
    ...frame,
    panels: frame.panels.map((panel) => ({ ...panel, tiles: panel.tiles.map(dressed) })),
  }));
  return { ...story, frames };
}

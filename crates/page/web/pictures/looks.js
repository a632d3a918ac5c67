// Draws the states of a board as they look in the user's picture.

/** @import { Story, Tile } from "../views/panels.js" */
/** @import { Photo, SeenState } from "./photo.js" */

/** @type {WeakMap<SeenState, string>} */
const images = new WeakMap();

/**
 * The CSS background of a state: its colour, or a small picture of its shape.
 * @param {SeenState} seen
 */
export function faceOf(seen) {
  if (!seen.is_shape) return `rgb(${seen.color})`;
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
  const dressed = ([text, tone, mark, own, states, isLocked, track]) => [
    text,
    tone,
    mark,
    own,
    states,
    isLocked,
    track,
    faces[own ?? -1],
  ];
  const frames = story.frames.map((frame) => ({
    ...frame,
    panels: frame.panels.map((panel) => ({ ...panel, tiles: panel.tiles.map(dressed) })),
  }));
  return { ...story, frames };
}

// The part of the user's picture that is shown.

import { canvasOf } from "../state/canvases.js";

/** @import { Photo, Point } from "../state/looks.js" */

/** How much is shown around the board, as a share of its size. A corner can be dragged that far at a time. */
const MARGIN = 0.16;

/** @type {{ key: string, crop: ReturnType<typeof cropAround> } | undefined} */
let held;

/**
 * A board that was never read has only a place to start from.
 * @param {Photo} photo
 */
export const isUnplaced = ({ sighting }) => !sighting.centres.length;

/**
 * The part of the picture that is shown. It holds still between drags, until a corner reaches its edge.
 * @param {Photo} photo
 */
export function cropOf(photo) {
  const key = `${photo.picture} ${isUnplaced(photo)}`;
  const isWithin = (/** @type {number} */ offset, /** @type {number} */ side) =>
    Math.abs(offset / side - 0.5) < 0.49;
  const crop = held?.key === key && held.crop;
  const holds = (/** @type {Point} */ [x, y]) =>
    crop && isWithin(x - crop.left, crop.width) && isWithin(y - crop.top, crop.height);
  if (!held || !photo.sighting.corners.every(holds)) held = { key, crop: cropAround(photo) };
  return held.crop;
}

/** @param {Photo} photo */
function cropAround(photo) {
  const {
    picture,
    sighting: { corners },
  } = photo;
  const canvas = canvasOf(picture);
  const [[left, width], [top, height]] = [canvas.width, canvas.height].map((side, axis) => {
    const places = corners.map((corner) => corner[axis]);
    const [least, most] = [Math.min(...places), Math.max(...places)];
    const margin = isUnplaced(photo) ? side : MARGIN * (most - least);
    // A board that fills its picture still needs room for the handles.
    const room = 0.07 * (most - least);
    const [first, last] = [
      Math.min(least - room, Math.max(0, least - margin)),
      Math.max(most + room, Math.min(side, most + margin)),
    ];
    return [first, last - first];
  });
  // The share of the height that lay between the corners at first.
  const span = (Math.max(...corners.map(([, y]) => y)) - Math.min(...corners.map(([, y]) => y))) / height;
  return { left, top, width, height, span };
}

/**
 * The pixel of the picture under a pointer, which is on the canvas or on a handle.
 * @param {Photo} photo
 * @param {MouseEvent} event
 * @returns {Point}
 */
export function pointOf(photo, { target, clientX, clientY }) {
  const { left, top, width, height } = cropOf(photo);
  const box = /** @type {Element} */ (/** @type {Element} */ (target).parentElement).getBoundingClientRect();
  return [left + ((clientX - box.x) * width) / box.width, top + ((clientY - box.y) * height) / box.height];
}

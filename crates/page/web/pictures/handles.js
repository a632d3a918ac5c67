// The handles by which the corners of a board are moved on its picture.

import { cropOf, pointOf } from "./crop.js";
import { redraw } from "../state/store.js";

/** @import { Photo, Point } from "../state/looks.js" */

const CORNER_NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
/** How many pixels of the screen a finger may slip during a tap. */
const TAP_SLIP = 5;
/** @type {Record<string, Point>} */
const NUDGES = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/** @type {{ of: Photo, corners: Point[] } | undefined} The corners while they are being moved. */
let moving;
/** @type {{ pointer: Point, corner: Point } | undefined} Where the pointer and the corner were when a drag began. */
let grip;

/**
 * The corners as they are shown, which follow a drag before the board is read again.
 * @param {Photo} photo
 */
export const cornersOf = (photo) => (moving?.of === photo ? moving.corners : photo.sighting.corners);

/**
 * A corner follows a finger or the arrow keys, and the board is read again when it is let go. A handle may cover a corner
 * tile, so a tap on it goes to the picture.
 * @param {Photo} photo
 * @param {number} place
 * @param {(corners: Point[]) => unknown} onmove
 * @param {(tap: Point) => unknown} [ontap]
 */
export function handle(photo, place, onmove, ontap) {
  const { left, top, width, height } = cropOf(photo);
  const moveTo = (/** @type {number} */ x, /** @type {number} */ y) => {
    /** @type {Point} */
    const corner = [Math.min(Math.max(x, left), left + width), Math.min(Math.max(y, top), top + height)];
    moving = { of: photo, corners: cornersOf(photo).with(place, corner) };
    redraw();
  };
  const letGo = async () => {
    const moved = moving;
    if (moved?.of !== photo) return;
    await onmove(moved.corners);
    // Undo may bring this photo back, which must then show its own corners.
    if (moving === moved) moving = undefined;
    redraw();
  };
  const name = `${CORNER_NAMES[place]} corner`;
  return {
    type: "button",
    class: "handle",
    name,
    "aria-label": name,
    onpointerdown: (
      /** @type {PointerEvent & { target: Element }} */ { target, pointerId, pageX, pageY },
    ) => {
      target.setPointerCapture(pointerId);
      grip = { pointer: [pageX, pageY], corner: cornersOf(photo)[place] };
    },
    onpointermove: (
      /** @type {PointerEvent & { target: Element }} */ { target, pointerId, pageX, pageY },
    ) => {
      const scale = width / (target.parentElement?.clientWidth ?? width);
      if (!grip || !target.hasPointerCapture(pointerId)) return;
      const [right, down] = [pageX - grip.pointer[0], pageY - grip.pointer[1]];
      if (!ontap || moving?.of === photo || Math.hypot(right, down) > TAP_SLIP)
        moveTo(grip.corner[0] + right * scale, grip.corner[1] + down * scale);
    },
    onpointerup: letGo,
    // A tap takes the handles away. If the tap were taken before its click, that click would tap the picture again.
    onclick: (/** @type {MouseEvent} */ event) =>
      event.detail && moving?.of !== photo && ontap?.(pointOf(photo, event)),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const [nudge, [x, y]] = [NUDGES[event.key], cornersOf(photo)[place]];
      if (!nudge) return;
      event.preventDefault();
      moveTo(x + (nudge[0] * width) / 100, y + (nudge[1] * width) / 100);
    },
    onkeyup: (/** @type {KeyboardEvent} */ { key }) => key in NUDGES && letGo(),
  };
}

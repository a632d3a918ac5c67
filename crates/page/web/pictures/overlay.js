// Draws the user's picture, with the board that was read from it on top.

import { canvasOf } from "../state/canvases.js";
import { view } from "../views/dom.js";
import { drawControl, moveFocus, oneTabStop } from "../views/control.js";
import { drawPath } from "../views/path.js";
import { SIGN_MEANINGS } from "../views/tile.js";
import { faceOf } from "../state/looks.js";
import { redraw, state } from "../state/store.js";

/** @import { Controls, Panel } from "../views/panels.js" */
/** @import { Photo, Point } from "../state/looks.js" */

const CORNER_NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
/** How much is shown around the board, as a share of its size. A corner can be dragged that far at a time. */
const MARGIN = 0.16;
/** How many pixels of the screen a finger may slip during a tap. */
const TAP_SLIP = 5;
/** @type {Record<string, Point>} */
const NUDGES = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/** @type {{ of: Photo, corners: Point[] } | undefined} The corners while they are being moved. */
let moving;
/** @type {{ pointer: Point, corner: Point } | undefined} Where the pointer and the corner were when a drag began. */
let grip;

/** @type {{ key: string, crop: ReturnType<typeof cropAround> } | undefined} */
let held;

/**
 * A board that was never read has only a place to start from.
 * @param {Photo} photo
 */
const isUnplaced = ({ sighting }) => !sighting.centres.length;

/**
 * The part of the picture that is shown. It holds still between drags, until a corner reaches its edge.
 * @param {Photo} photo
 */
function cropOf(photo) {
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
  return { left, top, width, height };
}

/**
 * @param {Photo} photo
 * @param {Panel} board
 * @param {Controls} controls
 * @param {object} [placing]
 * @param {(corners: Point[]) => unknown} [placing.onmove] With it the reading is shown, and its corners can be moved.
 * @param {(tap: Point) => unknown} [placing.ontap] With it the picture takes taps.
 * @param {Point[]} [placing.taps] Those so far, which take the place of the corners.
 */
export function drawPhoto(photo, board, controls, { onmove, ontap, taps = [] } = {}) {
  const crop = cropOf(photo);
  const { centres, states, unsure } = photo.sighting;
  const corners = moving?.of === photo ? moving.corners : photo.sighting.corners;
  const at = (/** @type {Point} */ [x, y]) => ({
    x: (x - crop.left) / crop.width,
    y: (y - crop.top) / crop.height,
  });
  const columns = board.columns.length;
  const spot = (/** @type {Panel["tiles"][number]} */ tile, /** @type {number} */ cell) => {
    const [row, column, [, , , own, , sign]] = [Math.floor(cell / columns), cell % columns, tile];
    const isUnsure = onmove && unsure.some(([down, right]) => down === row && right === column);
    const control = controls.tile?.(row, column, tile) ?? {};
    const looks = [
      "spot",
      control.mark,
      onmove && (own === undefined ? "gone" : "read"),
      isUnsure && "unsure",
      sign,
    ];
    const properties = {
      class: looks.filter(Boolean).join(" "),
      name: `Board ${row + 1} ${column + 1}`,
      "data-place": `${row},${column}`,
      style: { ...at(centres[cell]), fill: faceOf(states[own ?? 0]) },
    };
    const words = `Row ${row + 1}, column ${column + 1}: ${own === undefined ? "hole" : states[own].name}${isUnsure ? ", unsure" : ""}${sign ? `, ${SIGN_MEANINGS[sign]}` : ""}`;
    return drawControl(control, properties, words, []);
  };
  const side = (/** @type {number} */ from, /** @type {number} */ to) =>
    Math.hypot(
      ...[0, 1].map((axis) => photo.sighting.corners[from][axis] - photo.sighting.corners[to][axis]),
    );
  const step = Math.min(
    side(0, 1) / columns,
    side(3, 2) / columns,
    side(0, 3) / board.rows.length,
    side(1, 2) / board.rows.length,
  );
  const spots = !photo.doubt && corners === photo.sighting.corners ? board.tiles.map(spot) : [];
  const hasHandles = onmove && !taps.length;
  const picture = view(
    "div",
    {
      class: isUnplaced(photo) ? "photo unplaced" : "photo",
      style: { zoom: state.choices.zoom, ratio: crop.width / crop.height, step: step / crop.width },
    },
    view("canvas", {
      role: "img",
      "aria-label": "Your picture",
      drawn: (/** @type {HTMLCanvasElement} */ canvas) =>
        paint(canvas, photo, hasHandles ? corners : undefined),
      onclick: (/** @type {MouseEvent} */ event) => ontap?.(pointOf(photo, event)),
    }),
    taps.map((tap) => view("span", { class: "tap", style: at(tap) })),
    controls.path && drawPath(controls.path),
    view("div", { onkeydown: moveFocus, ...oneTabStop }, spots),
    hasHandles &&
      corners.map((corner, place) =>
        view("button", {
          ...handle(photo, place, onmove, ontap),
          style: { ...at(corner), right: [-1, 1, 1, -1][place], down: [-1, -1, 1, 1][place] },
        }),
      ),
  );
  // A picture that is larger than the stage opens with the board in the middle.
  const drawn = (/** @type {HTMLElement} */ stage) => {
    const shown = `${photo.picture} ${state.choices.zoom} ${isUnplaced(photo)}`;
    if (stage.dataset.shown === shown) return;
    stage.dataset.shown = shown;
    const { x, y } = at([(corners[0][0] + corners[2][0]) / 2, (corners[0][1] + corners[2][1]) / 2]);
    // The stage has its size only once the rest of the page is drawn.
    requestAnimationFrame(() =>
      stage.scrollTo(
        x * stage.scrollWidth - stage.clientWidth / 2,
        y * stage.scrollHeight - stage.clientHeight / 2,
      ),
    );
  };
  return view("div", { class: "stage", key: "photo", drawn }, picture);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Photo} photo
 * @param {Point[] | undefined} outline
 */
function paint(canvas, photo, outline) {
  const { left, top, width, height } = cropOf(photo);
  const context = /** @type {CanvasRenderingContext2D} */ (
    Object.assign(canvas, { width, height }).getContext("2d")
  );
  context.translate(-left, -top);
  context.drawImage(canvasOf(photo.picture), 0, 0);
  if (!outline) return;
  for (const [x, y] of outline) context.lineTo(x, y);
  context.closePath();
  for (const [color, share] of Object.entries({ "#fff": 0.012, "#2350c8": 0.006 })) {
    Object.assign(context, { strokeStyle: color, lineWidth: share * Math.max(width, height) });
    context.stroke();
  }
}

/**
 * The pixel of the picture under a pointer, which is on the canvas or on a handle.
 * @param {Photo} photo
 * @param {MouseEvent} event
 * @returns {Point}
 */
function pointOf(photo, { target, clientX, clientY }) {
  const { left, top, width, height } = cropOf(photo);
  const box = /** @type {Element} */ (/** @type {Element} */ (target).parentElement).getBoundingClientRect();
  return [left + ((clientX - box.x) * width) / box.width, top + ((clientY - box.y) * height) / box.height];
}

/**
 * A corner follows a finger or the arrow keys, and the board is read again when it is let go. A handle may cover a corner
 * tile, so a tap on it goes to the picture.
 * @param {Photo} photo
 * @param {number} place
 * @param {(corners: Point[]) => unknown} onmove
 * @param {(tap: Point) => unknown} [ontap]
 */
function handle(photo, place, onmove, ontap) {
  const { left, top, width, height } = cropOf(photo);
  const now = () => (moving?.of === photo ? moving.corners : photo.sighting.corners);
  const moveTo = (/** @type {number} */ x, /** @type {number} */ y) => {
    /** @type {Point} */
    const corner = [Math.min(Math.max(x, left), left + width), Math.min(Math.max(y, top), top + height)];
    moving = { of: photo, corners: now().with(place, corner) };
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
      grip = { pointer: [pageX, pageY], corner: now()[place] };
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
    onpointerup: (/** @type {PointerEvent} */ event) =>
      moving?.of === photo ? letGo() : ontap?.(pointOf(photo, event)),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const [nudge, [x, y]] = [NUDGES[event.key], now()[place]];
      if (!nudge) return;
      event.preventDefault();
      moveTo(x + (nudge[0] * width) / 100, y + (nudge[1] * width) / 100);
    },
    onkeyup: (/** @type {KeyboardEvent} */ { key }) => key in NUDGES && letGo(),
  };
}

// Draws the user's picture, with the board that was read from it on top.

import { canvasOf } from "../state/canvases.js";
import { cropOf, isUnplaced, pointOf } from "./crop.js";
import { cornersOf, handle } from "./handles.js";
import { view } from "../views/dom.js";
import { drawControl, moveFocus, oneTabStop } from "../views/control.js";
import { drawPath } from "../views/path.js";
import { SIGN_MEANINGS } from "../views/tile.js";
import { faceOf } from "../state/looks.js";
import { state } from "../state/store.js";

/** @import { Controls, Panel } from "../views/panels.js" */
/** @import { Photo, Point } from "../state/looks.js" */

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
  const corners = cornersOf(photo);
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
      style: {
        zoom: state.choices.zoom,
        ratio: crop.width / crop.height,
        step: step / crop.width,
        span: crop.span,
      },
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
    requestAnimationFrame(() => {
      stage.scrollTo(
        x * stage.scrollWidth - stage.clientWidth / 2,
        y * stage.scrollHeight - stage.clientHeight / 2,
      );
      if (isUnplaced(photo)) stage.scrollIntoView({ block: "nearest" });
    });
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

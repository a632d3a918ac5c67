// The editor of a board that was read from a picture.

import { button, view } from "../views/dom.js";
import { card, choiceField, sizeFields } from "../widgets/fields.js";
import { drawPhoto } from "./overlay.js";
import { moveCorners, placeByTaps, reread, unplace } from "./placing.js";
import { redraw, set, state } from "../state/store.js";
import { panelsWithSuspects } from "../state/suspects.js";

/** @import { Child } from "../views/dom.js" */
/** @import { Editor } from "../modes/edit.js" */
/** @import { Controls } from "../views/panels.js" */
/** @import { Photo, Point } from "../state/looks.js" */
/** @import { Board } from "../state/puzzle.js" */

/** @type {{ photo: Photo, taps: Point[] } | undefined} The corner tiles that have been tapped so far. */
let tapped;

/** @param {Photo} photo */
const tapsOn = (photo) => (tapped?.photo === photo ? tapped.taps : []);

function forgetTaps() {
  tapped = undefined;
  redraw();
}

/**
 * @param {Photo} photo
 * @param {Controls} controls
 * @param {Child} tools
 * @param {string} toolHelp
 * @returns {Omit<Editor, "cards">}
 */
export function photoEditor(photo, controls, tools, toolHelp) {
  const { unsure, centres, cells } = photo.sighting;
  const [taps, wanted] = [tapsOn(photo), state.choices.isSlanted ? 4 : 2];
  const ontap = (/** @type {Point} */ tap) => {
    tapped = { photo, taps: [...taps, tap] };
    if (tapped.taps.length < wanted) return redraw();
    return placeByTaps(tapped.taps).finally(forgetTaps);
  };
  const placing = {
    onmove: moveCorners,
    taps,
    ontap: photo.doubt && taps.length < wanted ? ontap : undefined,
  };
  const stage = drawPhoto(photo, panelsWithSuspects()[0], controls, placing);
  const zoomButton = (/** @type {string} */ sign, /** @type {string} */ name, /** @type {number} */ zoom) =>
    button(sign, () => set(state.choices, { zoom }), {
      name,
      "aria-label": name,
      class: "zoom",
      idle: zoom < 0.5 || zoom > 8,
    });
  const { zoom } = state.choices;
  const row = view(
    "div",
    { class: "tools" },
    !photo.doubt && tools,
    zoomButton("−", "Zoom out", zoom / 1.5),
    zoomButton("+", "Zoom in", zoom * 1.5),
  );
  if (!photo.doubt) {
    const help = ["Start", "Exit"].includes(state.choices.tool)
      ? toolHelp
      : unsure.length === centres.length
        ? "The reading is in doubt. Check the size below, and tap any tile that is wrong."
        : unsure.length
          ? "Check the tiles marked ?, and tap any that is wrong."
          : "Tap any dot that does not look like its tile.";
    const size = photo.taps
      ? `Is the board ${cells.length}×${cells[0].length}? If not, set its size below. `
      : "";
    return { stage, tools: row, help: [unsure.length < centres.length ? size + help : help] };
  }
  const first = `${photo.doubt} Tap ${wanted === 4 ? "the four" : "two opposite"} corner tiles, or drag the corners and set the size below.`;
  const next = wanted === 4 ? "Tap the next corner tile." : "Tap the opposite corner tile.";
  const slanted = button(
    "Slanted",
    () => {
      set(state.choices, { isSlanted: wanted === 2 });
      forgetTaps();
    },
    { class: "slanted", "aria-pressed": String(wanted === 4) },
  );
  return {
    stage,
    tools: row,
    help: [taps.length ? next : first],
    actions: [
      slanted,
      taps.length
        ? button("Start again", forgetTaps)
        : button("Read it here", () => reread("tile", { corners: photo.sighting.corners }), {
            class: "primary",
          }),
    ],
  };
}

/**
 * @param {Board} puzzle
 * @param {Photo} photo
 */
export function photoCard({ start }, { sighting, doubt }) {
  /** @type {[number, number]} */
  const size = [start.length, start[0].length];
  return card(
    "The board in your picture",
    sizeFields(size, [1, 100], (name, change) => reread(name, { size: change(...size) })),
    choiceField(
      "Tiles",
      { squares: "In rows and columns", hex: "As in a honeycomb" },
      sighting.tiling,
      (tiling) => reread("Tiles", { tiling }),
    ),
    !doubt && button("Place it by hand", unplace),
  );
}

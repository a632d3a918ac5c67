// The editor of a board that was read from a picture.

import { button, view } from "../views/dom.js";
import { card, choiceField, sizeFields } from "../widgets/fields.js";
import { drawPhoto } from "./overlay.js";
import { moveCorners, reread } from "./photo.js";
import { set, state } from "../state/store.js";
import { panelsWithSuspects } from "../state/suspects.js";

/** @import { Child } from "../views/dom.js" */
/** @import { Editor } from "../modes/edit.js" */
/** @import { Controls } from "../views/panels.js" */
/** @import { Photo } from "../state/looks.js" */
/** @import { Board } from "../state/puzzle.js" */

/**
 * @param {Photo} photo
 * @param {Controls} controls
 * @param {Child} tools
 * @param {string} toolHelp
 * @returns {Omit<Editor, "cards">}
 */
export function photoEditor(photo, controls, tools, toolHelp) {
  const { unsure } = photo.sighting;
  const stage = drawPhoto(photo, panelsWithSuspects()[0], controls, moveCorners);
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
      : unsure.length
        ? "Check the tiles marked ?, and tap any that is wrong."
        : "Tap any dot that does not look like its tile.";
    return { stage, tools: row, help: [help] };
  }
  return {
    stage,
    tools: row,
    help: [`${photo.doubt} Drag the corners to your board, set its size below, and choose Read it here.`],
    actions: [
      button("Read it here", () => reread("tile", { corners: photo.sighting.corners }), { class: "primary" }),
    ],
  };
}

/**
 * @param {Board} puzzle
 * @param {Photo} photo
 */
export function photoCard({ start }, { sighting }) {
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
  );
}

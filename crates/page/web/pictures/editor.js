// The editor of a board that was read from a picture.

import { card, sizeFields } from "../views/fields.js";
import { drawPhoto } from "./overlay.js";
import { reread } from "./photo.js";
import { state } from "../state/store.js";

/** @import { Child } from "../views/dom.js" */
/** @import { Editor } from "../modes/edit.js" */
/** @import { Controls } from "../views/panels.js" */
/** @import { Photo } from "./photo.js" */
/** @import { Board } from "../state/puzzle.js" */

/**
 * @param {Photo} photo
 * @param {Controls} controls
 * @param {Child} tools
 * @returns {Omit<Editor, "cards">}
 */
export function photoEditor(photo, controls, tools) {
  const { unsure } = photo.sighting;
  const stage = drawPhoto(photo, state.game.start.frames[0].panels[0], controls, (corners) =>
    reread("tile", { corners }),
  );
  const help = !photo.isFound
    ? "No board was found. Drag the corners to it, and set its size below."
    : unsure.length
      ? "Check the tiles marked ?, and tap any that is wrong."
      : "Tap any dot that is not its tile's colour.";
  return { stage, tools, help: [help], actions: photo.isFound ? undefined : [] };
}

/** @param {Board} puzzle */
export function photoCard({ start }) {
  /** @type {[number, number]} */
  const size = [start.length, start[0].length];
  return card(
    "The board in your picture",
    sizeFields(size, [1, 100], (name, change) => reread(name, { size: change(...size) })),
  );
}

// Opens the user's picture as a game.

import { addPicture, canvasOf } from "../state/canvases.js";
import { open } from "../state/game.js";
import { SAME_GAME, asNextLevel, blankAt, openSettings, readingIn, see } from "./reading.js";
import { run, state } from "../state/store.js";
import { sentence } from "../state/wording.js";

/** @import { Point } from "../state/looks.js" */

/** @param {Blob} file */
export function openPhoto(file) {
  state.dialog = undefined;
  run("link", async (signal) => {
    const picture = await addPicture(file);
    const level = await asNextLevel(picture, signal);
    if (level) {
      await open("link", level, "Edit");
      state.notice = SAME_GAME;
      return;
    }
    const { width, height } = canvasOf(picture);
    const side = 0.22 * Math.min(width, height);
    const around = (/** @type {number[]} */ [x, y]) =>
      /** @type {Point} */ ([width / 2 + x * side, height / 2 + y * side]);
    const corners = [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ].map(around);
    const seen = await see(picture, {}, signal);
    const { sighting, puzzle } =
      readingIn(seen) ?? blankAt(seen.guess ?? { size: [5, 5], corners, tiling: "squares" });
    const photo = { picture, sighting, isFound: true, doubt: seen.cause && `${sentence(seen.cause)}.` };
    await open("link", { puzzle, photo, unset: openSettings(sighting) }, "Edit");
  });
}

// The editor of a board that was read from a picture.

import { button, view } from "../views/dom.js";
import { card, numberField, row, sizeFields } from "../views/fields.js";
import { edit } from "../state/game.js";
import { drawPhoto } from "./overlay.js";
import { moveEarlier, reread } from "./photo.js";
import { state } from "../state/store.js";

/** @import { Child } from "../views/dom.js" */
/** @import { Editor } from "../modes/edit.js" */
/** @import { Controls } from "../views/panels.js" */
/** @import { Photo } from "./photo.js" */
/** @import { Board } from "../state/puzzle.js" */

/** @param {Board["goal"]} goal */
const aimFor = (goal) => edit("tile", (/** @type {Board} */ board) => ({ ...board, goal }));

/**
 * @param {Photo} photo
 * @param {Board} puzzle
 * @param {Controls} controls
 * @param {Child} tools
 * @returns {Omit<Editor, "cards">}
 */
export function photoEditor(photo, puzzle, controls, tools) {
  const { colors, unsure } = photo.sighting;
  const stage = drawPhoto(photo, state.game.start.frames[0].panels[0], controls, (corners) =>
    reread("tile", { corners }),
  );
  const swatch = (/** @type {string} */ fill, /** @type {number} */ own) => {
    const name = `Goal: colour ${own + 1}`;
    return button("", () => aimFor(own), {
      name,
      "aria-label": name,
      class: "colored",
      style: { fill },
      "aria-pressed": String(puzzle.goal === own),
    });
  };
  const goals = view(
    "div",
    { class: "swatches", role: "group", "aria-label": "Goal" },
    view("b", {}, "Goal"),
    colors.map(swatch),
  );
  const help = !photo.isFound
    ? "No board was found. Drag the corners to it, and set its size below."
    : unsure.length
      ? "Check the tiles marked ?, and pick the colour that all must end as."
      : "Tap any dot that is not its tile's colour. Pick the colour that all must end as.";
  return {
    stage,
    tools: view("div", { class: "row tools" }, goals, tools),
    help: [state.notice || help],
    actions: photo.isFound ? undefined : [],
  };
}

/**
 * @param {Photo} photo
 * @param {Board} puzzle
 */
export function photoCard({ sighting: { colors } }, { start, modulus, goal }) {
  /** @type {[number, number]} */
  const size = [start.length, start[0].length];
  const step = (/** @type {string} */ fill, /** @type {number} */ own) => {
    const name = `Move colour ${own + 1} earlier`;
    return button(own ? "←" : "", () => moveEarlier(own), {
      name,
      "aria-label": name,
      idle: !own,
      class: "colored",
      style: { fill },
    });
  };
  return card(
    "The board in your picture",
    sizeFields(size, [1, 100], (name, change) => reread(name, { size: change(...size) })),
    row(
      numberField("Colours", modulus, [2, 16], (states) => reread("Colours", { states })),
      button("Any one colour wins", () => aimFor(goal === "equal" ? 0 : "equal"), {
        "aria-pressed": String(goal === "equal"),
      }),
    ),
    modulus > 2 &&
      view("p", { class: "quiet" }, "Put the colours in the order in which presses change a tile."),
    modulus > 2 &&
      view(
        "div",
        { class: "swatches order", role: "group", "aria-label": "Order of the colours" },
        colors.map(step),
      ),
  );
}

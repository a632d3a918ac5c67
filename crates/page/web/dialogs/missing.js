// Asks for the parts of a puzzle that are entered on the stage, and that the player has not touched.

import { button, view } from "../views/dom.js";
import { row } from "../widgets/fields.js";
import { enter, give, teach } from "../state/game.js";
import { leverPart, unsetLevers } from "../state/parts.js";
import { set, state } from "../state/store.js";
import { leverNames, startWord } from "../state/wording.js";

/** @import { Part } from "../state/parts.js" */
/** @import { Mode } from "../state/store.js" */

/**
 * One question at a time, about the first part that is missing.
 * @param {Mode} [next] The mode that the user asked for.
 */
export function missingDialog(next) {
  const { unset, puzzle } = state.game;
  const levers = unsetLevers(unset);
  const accept = (/** @type {string} */ label, /** @type {Part[]} */ parts) => {
    const onclick = async () => {
      await give(parts);
      if (state.game.unset.length) return;
      set(state, { dialog: undefined });
      if (next) enter(next);
    };
    return button(label, onclick, { "data-once": true });
  };
  const enterIt = (/** @type {string} */ part) =>
    button(`Enter the ${part}`, () => set(state, { dialog: undefined, notice: `Now enter the ${part}.` }), {
      class: "primary",
    });
  const [question, ...answers] = levers.length
    ? [
        `It is not known what ${levers.length > 1 ? "levers" : "lever"} ${leverNames(puzzle, levers)} ${levers.length > 1 ? "do" : "does"} in your game.`,
        button("Work it out", () => teach({ stage: "match", levers }), { class: "primary" }),
        accept("Moves nothing", levers.map(leverPart)),
      ]
    : unset.includes("start")
      ? [
          `You have not entered the ${startWord(puzzle)} yet. Is it just as it is shown?`,
          enterIt(startWord(puzzle)),
          accept("It is as shown", ["start"]),
        ]
      : unset.includes("walker")
        ? [
            "You have not said where you stand. Is it the tile with the figure?",
            button(
              "Choose the tile",
              () => set(state, { dialog: undefined, choices: { ...state.choices, tool: "Start" } }),
              { class: "primary" },
            ),
            accept("I stand there", ["walker"]),
          ]
        : [
            "You have not entered the target yet. Is it just as it is shown?",
            enterIt("target"),
            accept("It is as shown", ["target"]),
          ];
  return { title: "Still missing", parts: [view("p", { role: "status" }, question), row(answers)] };
}

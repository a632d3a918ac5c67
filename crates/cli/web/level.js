// A new level of a chosen difficulty, for the rules of the current puzzle.

import { ask } from "./api.js";
import { element, redraw } from "./dom.js";
import { choice, errorLine, field, numberInput, searchButton } from "./fields.js";
import { adopted } from "./puzzle.js";

/** @import { Session } from "./session.js" */

/** A picture or a table is as hard as it is large. */
const SIDES = {
  paint: { 4: "Easy", 7: "Medium", 12: "Hard" },
  chips: { 2: "Easy", 3: "Medium", 4: "Hard" },
};

/**
 * @param {Session} session
 * @param {HTMLElement} section
 * @param {AbortSignal} signal
 */
export function showLevelMaker(session, section, signal) {
  const { kind } = session.game.puzzle;
  const sides = kind === "paint" || kind === "chips" ? SIDES[kind] : null;
  const control = sides ? choice(sides, "") : numberInput(5, 1, 9999);
  const error = errorLine();
  const make = searchButton("New level", signal, error, async (cancel) => {
    if (!control.checkValidity()) throw new Error(control.validationMessage);
    const { puzzle } = session.game;
    const seed = crypto.getRandomValues(new Uint32Array(1))[0];
    const difficulty = Number(control.value);
    const colors = kind === "paint" ? 1 + Math.floor(difficulty / 2) : undefined;
    const order = sides
      ? { name: kind, size: [difficulty, difficulty], colors }
      : { like: puzzle, moves: difficulty };
    const level = await ask("generate", { ...order, seed }, cancel);
    await session.edit(() => adopted(level));
  });
  redraw(
    section,
    element("div", { className: "row" }, field(sides ? "Difficulty" : "Fewest presses", control), make),
    error,
  );
}

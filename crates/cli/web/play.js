// Playing by hand. A click becomes a move, and the library sends back the board after it.

import { ask } from "./api.js";
import { button, element, redraw } from "./dom.js";
import { errorLine, reporting, searchButton, swatches } from "./fields.js";
import { drawFrame } from "./player.js";
import { colorsOf } from "./puzzle.js";

/** @import { Hint } from "./api.js" */
/** @import { Handlers, Panel } from "./player.js" */
/** @import { Move } from "./puzzle.js" */
/** @import { Session, View } from "./session.js" */

const HOW_TO_PLAY = {
  board: "Press cells until the lights reach the goal.",
  flip: "Press cells until every light is off.",
  wired: "Press the buttons until the lights reach the goal. Each row shows what its button turns.",
  paint: "Pick a colour, then the number of a row or column, until the board matches the picture.",
  chips: "Pick a cell to take its last chip, then another in its row or column to put it in front.",
};

/** @param {View} view */
export function showPlay({ session, stage, tools, signal }) {
  const { puzzle, moves, position } = session.game;
  const [moveError, hintError] = [errorLine(), errorLine()];
  const advice = element("div", { className: "stack", ariaLive: "polite" });
  const make = (/** @type {Move} */ move) =>
    reporting(moveError, () => session.play((made) => [...made, move]));
  const colors = puzzle.kind === "paint" ? colorsOf(puzzle.picture) : [];
  if (colors.length && !colors.includes(session.preferences.color)) session.preferences.color = colors[0];
  let story = position.story;
  /** @type {[number, number] | undefined} */
  let selected;

  /** @type {(panel: Panel) => Handlers | undefined} */
  function handlersFor({ role }) {
    if (puzzle.kind === "wired") {
      const press = (/** @type {number} */ row) => make({ button: puzzle.buttons[row][0], times: 1 });
      return role === "buttons" ? { row: press } : undefined;
    }
    if (role !== "board") return undefined;
    if (puzzle.kind === "paint") {
      const stroke = (/** @type {string} */ line) => (/** @type {number} */ index) =>
        make({ line, index: index + 1, color: session.preferences.color });
      return { row: stroke("row"), column: stroke("column") };
    }
    if (puzzle.kind === "chips") return { tile: pickCell, selected };
    return { tile: (row, column) => make({ row: row + 1, column: column + 1, times: 1 }) };
  }

  /** @type {(row: number, column: number) => void} */
  function pickCell(row, column) {
    const from = selected;
    selected = from ? undefined : [row, column];
    drawBoard();
    if (from && (from[0] !== row || from[1] !== column))
      make({ from: [from[0] + 1, from[1] + 1], to: [row + 1, column + 1] });
  }

  function drawBoard() {
    const pick = (/** @type {string} */ color) => {
      session.preferences.color = color;
      drawBoard();
    };
    const palette = colors.length > 0 && swatches(colors, session.preferences.color, story.palette, pick);
    const words = position.solved ? `Solved in ${position.count}!` : HOW_TO_PLAY[puzzle.kind];
    const status = element(
      "p",
      { className: position.solved ? "caption won" : "caption quiet", role: "status" },
      words,
    );
    redraw(stage, drawFrame(story, 0, handlersFor), palette, moveError, status);
  }

  /** @param {Hint | null} hint */
  function showHint(hint) {
    if (!hint) return redraw(advice, element("p", {}, "There is no way to the goal from here."));
    story = hint.story;
    drawBoard();
    const plan = `${hint.remaining} to go${hint.optimal ? ", the fewest from here" : " in the best plan found"}`;
    redraw(
      advice,
      element("p", {}, `Next, ${hint.words}: ${plan}.`),
      button("Make this move", () => make(hint.move), { name: "Hint" }),
    );
  }

  const hint = searchButton("Hint", signal, hintError, async (cancel) =>
    showHint((await ask("hint", { puzzle, moves }, cancel)).hint),
  );
  Object.assign(hint, { className: "primary", disabled: position.solved });
  const back = (/** @type {string} */ label, /** @type {number} */ end) =>
    button(label, () => reporting(moveError, () => session.play((made) => made.slice(0, end))), {
      disabled: !moves.length,
    });
  drawBoard();
  redraw(
    tools,
    score(session),
    element("div", { className: "row" }, hint, back("Undo", -1), back("Restart", 0)),
    hintError,
    advice,
  );
}

/**
 * The moves made, beside the best known.
 * @param {Session} session
 */
function score(session) {
  const best = element("span", { id: "best" });
  session.onrated = () => {
    const known = session.rating?.best;
    const label = known === null ? "Solve shows why" : known?.optimal ? "Fewest possible" : "Best known";
    redraw(best, element("b", {}, known === null ? "Impossible" : String(known?.count ?? "…")), label);
  };
  session.onrated();
  const made = element(
    "span",
    { id: "made" },
    element("b", {}, String(session.game.position.count)),
    "Your moves",
  );
  return element("div", { className: "score" }, made, best);
}

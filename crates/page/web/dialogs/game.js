// "Your game": asks for the settings of a board that the player has not given, and lets them be changed.

import { button, view } from "../views/dom.js";
import { HANDLES, canShareRule, isSame } from "../state/puzzle.js";
import { enter, settled } from "../state/game.js";
import { row } from "../widgets/fields.js";
import { changeBoard, settingFields } from "../editors/settings.js";
import { EXAMPLES } from "../state/examples.js";
import { fieldErrors, set, state } from "../state/store.js";
import { gameWords } from "../state/wording.js";

/** @import { Board } from "../state/puzzle.js" */
/** @import { Mode } from "../state/store.js" */

const PRESETS = { "Lights Out": { rule: "plus" }, "The fridge": { rule: "rook", symbols: HANDLES } };

/**
 * The settings of the player's latest board that could be another level of the same game. The states of a pictured game
 * have no fixed numbers, so only another picture can continue it.
 * @param {(board: Board) => boolean} [fits]
 */
export function lastGame(fits = () => true) {
  const steps = state.timeline.steps.toSorted((one, other) => other.id - one.id);
  const candidates = [...steps, ...state.recent.map(({ saved }) => saved)];
  const found = candidates.find((step) => {
    const { puzzle, unset } = step;
    const isUnplayedExample =
      !step.moves.length && EXAMPLES.some((example) => isSame(example.puzzle, puzzle));
    return (
      puzzle.kind === "board" &&
      !unset?.length &&
      !isUnplayedExample &&
      !("photo" in step && step.photo) &&
      fits(puzzle)
    );
  });
  return /** @type {Board | undefined} */ (found?.puzzle);
}

/**
 * @param {string} words
 * @param {() => unknown} onclick
 */
export function sameGameButton(words, onclick) {
  const label = view("span", {}, "The same game as before", view("small", {}, words));
  return view(
    "div",
    { class: "choices wide" },
    view("button", { type: "button", name: "Same game", onclick }, label),
  );
}

/**
 * @param {Board} board
 * @param {Mode} [next] The mode that the user asked for.
 */
export function gameDialog(board, next) {
  const { unset, photo } = state.game;
  const proceed = async () => {
    await settled();
    if (state.game.unset.length || Object.keys(fieldErrors()).length) return;
    set(state, { dialog: undefined });
    if (next) enter(next);
  };
  const hasState = (/** @type {number} */ modulus) =>
    board.start.flat().every((own) => Number(own) < modulus);
  const last =
    unset.length > 0 &&
    !photo &&
    lastGame(
      (other) =>
        canShareRule(board, other) &&
        hasState(other.modulus) &&
        (other.modulus === 2 || other.symbols === board.symbols),
    );
  const takeOver = (/** @type {Board} */ { rule, wrap, modulus, two_way, goal, symbols }) => {
    const hasGoal = !Array.isArray(goal);
    const fields = {
      rule,
      wrap,
      modulus,
      two_way,
      symbols,
      ...(hasGoal && { goal }),
      ...(rule === "lines" && { locked: undefined }),
    };
    changeBoard("Rule", () => fields, hasGoal ? ["rule", "order", "goal"] : ["rule", "order"]);
    proceed();
  };
  const preset = (/** @type {[string, Partial<Board>]} */ [title, game]) =>
    button(title, () => takeOver({ ...board, ...game, wrap: false, goal: 0 }), { name: `Play as ${title}` });
  const hasPresets = unset.includes("rule") && !photo && board.modulus === 2;
  return {
    title: "Your game",
    parts: [
      unset.length > 0 &&
        view("p", {}, "The tiles alone do not say what a press does, or how the game ends."),
      last &&
        sameGameButton(gameWords({ puzzle: last, unset: Array.isArray(last.goal) ? ["goal"] : [] }), () =>
          takeOver(last),
        ),
      hasPresets && row(Object.entries(PRESETS).map(preset)),
      ...settingFields(board),
      button(next ?? "Done", proceed, { name: "Continue", class: "primary", idle: unset.length > 0 }),
    ],
  };
}

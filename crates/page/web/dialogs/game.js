// "Your game": asks for the settings that the player has not given, and lets them be changed.

import { button, view } from "../views/dom.js";
import { HANDLES, canShareRule, isSame } from "../state/puzzle.js";
import { enter } from "../state/game.js";
import { proceedButton, row } from "../widgets/fields.js";
import { changeBoard, settingFields } from "../editors/settings.js";
import { wiringGoalField } from "../editors/wiring.js";
import { missingDialog } from "./missing.js";
import { QUESTIONS, SETTINGS, without } from "../state/parts.js";
import { toWiring } from "../state/wiring.js";
import { withConditionsOf } from "../state/conditions.js";
import { EXAMPLES } from "../state/examples.js";
import { set, state } from "../state/store.js";
import { gameWords } from "../state/wording.js";

/** @import { Part } from "../state/parts.js" */
/** @import { Board } from "../state/puzzle.js" */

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
      !unset?.some((part) => SETTINGS.includes(part)) &&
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
 * A board with its unset settings taken from another game. What the player has given stays.
 * @param {Board} board
 * @param {Part[]} unset
 * @param {Board} other
 * @returns {{ puzzle: Board, unset: Part[] }}
 */
function filledFrom(board, unset, other) {
  const { rule, wrap, modulus, two_way, goal, symbols } = other;
  const takesGoal = unset.includes("goal") && !Array.isArray(goal);
  const puzzle = {
    ...board,
    ...(takesGoal && { goal }),
    ...(unset.includes("rule") && {
      rule,
      modulus,
      symbols,
      wrap: board.wrap || wrap,
      two_way: board.two_way || two_way,
      ...withConditionsOf(board, other),
      locked: rule === "lines" ? undefined : board.locked,
    }),
  };
  return { puzzle, unset: without(unset, takesGoal ? SETTINGS : ["rule", "order"]) };
}

/**
 * The ways to fill the unset settings of a board at once.
 * @param {Board} board
 * @param {() => unknown} proceed
 */
function shortcuts(board, proceed) {
  const { unset } = state.game;
  const needsRule = unset.includes("rule");
  const fill = async (/** @type {Board} */ other) => {
    const filled = filledFrom(board, unset, other);
    await changeBoard("Rule", () => filled.puzzle, without(unset, filled.unset));
    if (!state.game.unset.some((part) => QUESTIONS.includes(part))) proceed();
  };
  const last = lastGame(
    (other) =>
      (other.modulus === board.modulus || (needsRule && board.modulus === 2)) &&
      (other.modulus === 2 || other.symbols === board.symbols) &&
      (needsRule ? canShareRule(board, other) : !Array.isArray(other.goal)),
  );
  const preset = (/** @type {[string, Partial<Board>]} */ [title, game]) =>
    button(title, () => fill({ ...board, ...game, goal: 0 }), { name: `Play as ${title}` });
  const wordsOf = (/** @type {ReturnType<typeof filledFrom>} */ { puzzle, unset }) =>
    gameWords({ puzzle, unset: without(unset, ["start", "walker", "target"]) });
  return [
    last && sameGameButton(wordsOf(filledFrom(board, unset, last)), () => fill(last)),
    needsRule && board.modulus === 2 && row(Object.entries(PRESETS).map(preset)),
  ];
}

/** @param {Extract<typeof state.dialog, { kind: "game" }>} dialog */
export function gameDialog(dialog) {
  const { puzzle, unset, photo, teaching } = state.game;
  // While the rule is being worked out, it cannot be asked for.
  const open = unset.filter((part) => QUESTIONS.includes(part) && !(teaching && part === "rule"));
  // The dialog stays on the settings until the user goes on, although the last one has been chosen.
  dialog.hasSettings ??= open.length > 0 || (puzzle.kind === "board" && !dialog.next);
  if (!dialog.hasSettings) return unset.length > 0 && missingDialog(dialog.next);
  const proceed = () => {
    set(state, { dialog: undefined });
    if (dialog.next) enter(dialog.next);
    dialog.onready?.();
  };
  const fields =
    puzzle.kind === "board"
      ? [
          open.length > 0 &&
            view("p", {}, "The tiles alone do not say what a press does, or how the game ends."),
          view(
            "div",
            { class: "stack" },
            open.length > 0 && !photo && !teaching && shortcuts(puzzle, proceed),
          ),
          ...settingFields(puzzle),
        ]
      : [puzzle.kind === "wired" && wiringGoalField(toWiring(puzzle))];
  const properties = { name: "Continue", class: "primary", idle: open.length > 0 };
  return {
    title: "Your game",
    parts: [...fields, proceedButton(dialog.next ?? "Done", proceed, properties)],
  };
}

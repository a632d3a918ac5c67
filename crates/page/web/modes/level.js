// A new level of a chosen difficulty, for the rules of the current puzzle.

import { ask } from "../state/api.js";
import { card, choiceField, errorLine, numberField, row, searchButton } from "../widgets/fields.js";
import { open, settled } from "../state/game.js";
import { adopted, isSame } from "../state/puzzle.js";
import { run, set, state } from "../state/store.js";

/** @type {Record<string, Record<string, { size: [number, number], moves: number, colors?: number }>>} */
const ORDERS = {
  paint: {
    Easy: { size: [4, 4], moves: 5, colors: 3 },
    Medium: { size: [6, 6], moves: 9, colors: 4 },
    Hard: { size: [8, 8], moves: 14, colors: 5 },
  },
  chips: {
    Easy: { size: [2, 2], moves: 4 },
    Medium: { size: [2, 3], moves: 8 },
    Hard: { size: [3, 3], moves: 14 },
  },
};

export function levelCard() {
  const { choices, game } = state;
  const orders = ORDERS[game.puzzle.kind];
  const labels = Object.entries(orders ?? {}).map(([name, { moves }]) => [name, `${name}: ${moves} moves`]);
  const difficulty = orders
    ? choiceField("Difficulty", Object.fromEntries(labels), choices.difficulty, (difficulty) =>
        set(choices, { difficulty }),
      )
    : numberField("Presses it should take", choices.presses, [1, 9999], (presses) =>
        set(choices, { presses }),
      );
  return card(
    "Another level",
    row(difficulty, searchButton("New level", "level", makeLevel)),
    errorLine("level"),
  );
}

async function makeLevel() {
  await settled();
  const { puzzle } = state.game;
  if (state.errors["Presses it should take"]) return;
  run("level", async (signal) => {
    const order = ORDERS[puzzle.kind]?.[state.choices.difficulty];
    const subject = order ? { name: puzzle.kind, ...order } : { like: puzzle, moves: state.choices.presses };
    const seed = crypto.getRandomValues(new Uint32Array(1))[0];
    const make = (/** @type {number} */ count) => ask("levels", { ...subject, seed, count }, signal);
    const [first, own] = [await make(1), adopted(await ask("describe", { puzzle }, signal))];
    if (first.shortfall) throw new Error(first.shortfall);
    // Of two levels that differ, one is not the one on the table.
    const { levels } = isSame(adopted(first.levels[0][0]), own) ? await make(2) : first;
    const level = levels.map(([level]) => adopted(level)).find((level) => !isSame(level, own));
    if (!level) throw new Error("No other level of so many presses was found.");
    open("level", { puzzle: level });
  });
}

// Works out a board's rule. The user makes a press in their game and copies what changed, and the library says which
// rules still fit and which press to make next.

import { ask } from "../state/api.js";
import { button, view } from "../views/dom.js";
import { revise, teach } from "../state/game.js";
import { leverPart, without } from "../state/parts.js";
import { isSame, withCell } from "../state/puzzle.js";
import { changeBoard } from "./settings.js";
import { showDialog, state } from "../state/store.js";

/** @import { Editor } from "../modes/edit.js" */
/** @import { Controls } from "../views/panels.js" */
/** @import { Board } from "../state/puzzle.js" */
/** @import { Teaching } from "../state/store.js" */
/** @import { Step } from "../state/timeline.js" */

/** The wiring editor takes this many levers. */
const MOST_LEVERS = 100;

/**
 * @param {Teaching} teaching
 * @returns {Omit<Editor, "cards">}
 */
export function teachRule(teaching) {
  const { stage, pressed, observations = [] } = teaching;
  const turn = (/** @type {number} */ row, /** @type {number} */ column) =>
    changeBoard("tile", ({ start, modulus }) => ({
      start: withCell(start, row, column, (cell) => (cell === null ? null : (cell + 1) % modulus)),
    }));
  /** @type {NonNullable<Controls["tile"]>} */
  const tile = (row, column, [, tone, , , , sign]) => {
    if (tone === "hole" || stage === "misfit" || (stage === "pick" && sign === "locked")) return {};
    const pick = () => teach({ ...teaching, stage: "press", pressed: [row, column] });
    const isMarked = stage === "press" && isSame(pressed, [row, column]);
    return { press: stage === "pick" ? pick : () => turn(row, column), mark: isMarked ? "asked" : "" };
  };
  const next = button("Next", () => advance(teaching), { class: "primary wide", "data-once": true });
  const { start } = /** @type {Board} */ (state.game.puzzle);
  const fitsLevers = start.flat().length <= MOST_LEVERS && !start.flat().includes(null);
  const [help, ...actions] = {
    match: ["Tap the tiles until they match your game.", next],
    press: [
      `In your game, press the marked tile (${pressed?.map((line) => line + 1).join(",\u00a0")}) once. Then tap the tiles here until they match again.`,
      button("Other tile", () => teach({ ...teaching, stage: "pick" })),
      next,
    ],
    pick: ["Tap the tile that you press in your game."],
    misfit: [
      `No rule fits these presses. Undo to check what you copied${fitsLevers ? ", or copy each tile's press if the tiles differ" : ""}.`,
      fitsLevers && button("Tile by tile", teachEachTile, { "data-once": true }),
    ],
  }[stage];
  return {
    controls: ({ role }) => (role === "board" ? { tile } : {}),
    help: [stage === "press" && view("b", {}, `Press ${observations.length + 1}. `), help],
    actions: [button("Stop", () => teach(undefined)), ...actions],
  };
}

/**
 * @param {Teaching} teaching
 * @param {Board} board
 */
function withObservation({ stage, before, pressed, observations = [] }, { start, modulus }) {
  if (stage !== "press" || before?.kind !== "board" || !pressed) return observations;
  const earlier = before.start.flat();
  const turns = start.flat().map((own, cell) => (Number(own) - Number(earlier[cell]) + modulus) % modulus);
  if (!turns.some(Boolean))
    throw new Error(
      "Did nothing change in your game? Then choose Other tile. Otherwise tap the tiles that changed.",
    );
  return [...observations, { pressed, turns }];
}

/** @param {Teaching} teaching */
function advance(teaching) {
  let notice = "";
  /** @type {(step: Step) => Promise<Partial<Step>>} */
  const change = async ({ puzzle, unset: before, teaching: now }) => {
    if (now !== teaching || puzzle.kind !== "board") return {};
    const observations = withObservation(teaching, puzzle);
    const { fitting, next } = await ask("infer", { puzzle, observations });
    const unset = without(before, ["start"]);
    if (!fitting.length) return { unset, teaching: { stage: "misfit" } };
    if (next) return { unset, teaching: { stage: "press", before: puzzle, pressed: next, observations } };
    const [{ rule, wrap }] = fitting;
    const name = Array.isArray(rule)
      ? "No named rule does that, so it is now your own stencil"
      : `That is the ${rule} rule`;
    notice = `${name}${wrap ? ", with wrap" : ""}.`;
    return {
      puzzle: { ...puzzle, rule, wrap },
      unset: without(unset, ["rule"]),
      teaching: undefined,
    };
  };
  return revise("tile", change, () => notice);
}

/** Turns the board into a wiring with a lever for each tile that can be pressed. */
function teachEachTile() {
  return revise("tile", ({ puzzle: board, unset }) => {
    if (board.kind !== "board") return {};
    // The amounts of a lever count steps through the states, so their order must be known first.
    if (unset.includes("order")) {
      showDialog({ kind: "game", onready: teachEachTile });
      return {};
    }
    const { start, modulus, goal, locked = [], two_way } = board;
    const cells = start.flatMap((states, row) => states.map((_, column) => [row + 1, column + 1]));
    const names = cells.filter((cell) => !locked.some((lock) => isSame(lock, cell))).map(String);
    /** @type {import("../state/puzzle.js").Wired} */
    const puzzle = { kind: "wired", modulus, start, goal, two_way, buttons: names.map((name) => [name, []]) };
    return {
      puzzle,
      unset: [...unset, ...names.map((_, lever) => leverPart(lever))],
      photo: undefined,
      teaching: { stage: "press", before: puzzle, levers: [...names.keys()] },
    };
  });
}

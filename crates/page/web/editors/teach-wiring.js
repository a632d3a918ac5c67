// Works out a wiring. The user pulls each lever once in their game, and copies the dials each time.

import { ask } from "../state/api.js";
import { button, view } from "../views/dom.js";
import { revise, teach } from "../state/game.js";
import { drawPanels } from "../views/panels.js";
import { leverPart, without } from "../state/parts.js";
import { state } from "../state/store.js";
import { toWired, toWiring } from "../state/wiring.js";

/** @import { Editor } from "../modes/edit.js" */
/** @import { Controls } from "../views/panels.js" */
/** @import { Part } from "../state/parts.js" */
/** @import { Wired } from "../state/puzzle.js" */
/** @import { Teaching } from "../state/store.js" */
/** @import { Wiring } from "../state/wiring.js" */

/**
 * @param {string} name Where a refusal is shown.
 * @param {(wiring: Wiring) => unknown} alter It gets a copy.
 * @param {(unset: Part[], wiring: Wiring) => Part[]} [unsetAfter]
 */
export function changeWiring(name, alter, unsetAfter = (unset) => unset) {
  return revise(name, ({ puzzle, unset }) => {
    if (puzzle.kind !== "wired") return {};
    const wiring = toWiring(puzzle);
    alter(wiring);
    return { puzzle: toWired(wiring), unset: unsetAfter(unset, wiring) };
  });
}

/**
 * The user first matches the dials, and then pulls the first of the levers that are still unknown.
 * @param {Teaching} teaching
 * @param {Wiring} wiring
 * @returns {Omit<Editor, "cards">}
 */
export function teachWiring(teaching, wiring) {
  const {
    unknown = teaching.levers ?? [],
    is_back: isBack = false,
    needs_room: needsRoom,
  } = teaching.wiring ?? {};
  const [lever, parts] = [
    wiring.levers[unknown[0]],
    state.game.puzzle.kind === "wired" && state.game.puzzle.stops ? "sliders" : "dials",
  ];
  /** @type {Controls["tile"]} */
  const tile = (row, column, _, position) => ({
    press: () =>
      changeWiring("tile", ({ dials, columns }) => {
        const dial = dials[row * columns + column];
        dial.state = position ?? dial.state + 1;
      }),
  });
  const isPulling = teaching.stage === "press" && lever;
  const help = isPulling
    ? [
        view("b", {}, `${wiring.levers.length - unknown.length + 1}/${wiring.levers.length} `),
        "In your game, pull ",
        view("b", {}, lever.isTwoWay ? `${lever.name} ${isBack ? "left" : "right"}` : lever.name),
        ` once. Then match the ${parts} again.`,
      ]
    : [
        needsRoom
          ? `Make room with other levers in your game. Then match the ${parts}.`
          : `Tap the ${parts} until they match your game.`,
      ];
  const pull = (/** @type {boolean} */ hasMoved) => learn(teaching, unknown[0], isBack, hasMoved);
  const begin = () =>
    revise("tile", ({ puzzle, unset }) => ({
      unset: without(unset, ["start"]),
      teaching: { ...teaching, stage: "press", before: puzzle },
    }));
  const { frames, palette } = state.game.start;
  return {
    stage: drawPanels(frames[0].panels.slice(0, 1), palette, () => ({ tile })),
    help,
    actions: [
      button("Stop", () => teach(undefined)),
      isPulling && button("Nothing moved", () => pull(false), { "data-once": true }),
      button(isPulling && unknown.length === 1 ? "Done" : "Next", isPulling ? () => pull(true) : begin, {
        class: "primary wide",
        "data-once": true,
      }),
    ],
  };
}

/**
 * Tells the library of a pull, and wires the levers that it then knows, as one step for Undo.
 * @param {Teaching} teaching
 * @param {number} lever
 * @param {boolean} isBack
 * @param {boolean} hasMoved
 */
function learn(teaching, lever, isBack, hasMoved) {
  const statesOf = (/** @type {Wired} */ wired) => toWiring(wired).dials.map(({ state }) => state);
  /** @type {Parameters<typeof revise>[1]} */
  const change = async (step) => {
    if (step.teaching !== teaching || step.puzzle.kind !== "wired") return {};
    const [before, after] = [statesOf(/** @type {Wired} */ (teaching.before)), statesOf(step.puzzle)];
    if (hasMoved === (String(before) === String(after)))
      throw new Error(
        hasMoved
          ? "Did nothing move in your game? Say so, or tap what did."
          : "Something has moved here. Undo that, or choose Next.",
      );
    const pulls = [...(teaching.pulls ?? []), { button: lever, is_back: isBack, before, after }];
    const found = await ask("infer_wiring", { puzzle: step.puzzle, unknown: teaching.levers, pulls });
    const wiring = toWiring(step.puzzle);
    for (const [known, turns] of found.amounts) wiring.levers[known].turns = turns;
    const puzzle = toWired(wiring);
    const stage = found.needs_room ? "match" : "press";
    return {
      puzzle,
      unset: without(
        step.unset,
        found.amounts.map(([known]) => leverPart(known)),
      ),
      teaching: found.unknown.length
        ? { ...teaching, stage, before: puzzle, pulls, wiring: found }
        : undefined,
    };
  };
  const ending = () =>
    state.game.unset.includes("target") ? "Now enter the target." : "Everything stands as in your game.";
  return revise("tile", change, () => (state.game.teaching ? "" : `That is the wiring. ${ending()}`));
}

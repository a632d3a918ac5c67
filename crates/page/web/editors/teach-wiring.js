// Works out a wiring. The user pulls each lever once in their game, and copies the dials each time.

import { button, view } from "../views/dom.js";
import { edit, revise, teach } from "../state/game.js";
import { drawPanels } from "../views/panels.js";
import { state } from "../state/store.js";
import { asShown, toWired, toWiring } from "../state/wiring.js";

/** @import { Editor } from "../modes/edit.js" */
/** @import { Controls } from "../views/panels.js" */
/** @import { Wired } from "../state/puzzle.js" */
/** @import { Teaching } from "../state/store.js" */
/** @import { Wiring } from "../state/wiring.js" */

/**
 * @param {string} name Where a refusal is shown.
 * @param {(wiring: Wiring) => unknown} alter It gets a copy.
 */
export function changeWiring(name, alter) {
  return edit(name, (/** @type {Wired} */ wired) => {
    const wiring = toWiring(wired);
    alter(wiring);
    return toWired(wiring);
  });
}

/**
 * The user first matches the dials, and then pulls the first of the levers that are still unknown.
 * @param {Teaching} teaching
 * @param {Wiring} wiring
 * @returns {Omit<Editor, "cards">}
 */
export function teachWiring(teaching, wiring) {
  const { stage, isBack, blocked } = teaching;
  const unknown = (teaching.levers ?? []).filter((lever) => wiring.levers[lever]);
  const [lever, parts] = [wiring.levers[unknown[0]], hasStops(wiring) ? "sliders" : "dials"];
  /** @type {Controls["tile"]} */
  const tile = (row, column, _, position) => ({
    press: () =>
      changeWiring("tile", ({ dials, columns }) => {
        const dial = dials[row * columns + column];
        dial.state = position ?? dial.state + 1;
      }),
  });
  const isPulling = stage === "press" && lever;
  const help = isPulling
    ? [
        view("b", {}, `${wiring.levers.length - unknown.length + 1}/${wiring.levers.length} `),
        "In your game, pull ",
        view("b", {}, lever.isTwoWay ? `${lever.name} ${isBack ? "left" : "right"}` : lever.name),
        ` once. Then match the ${parts} again.`,
      ]
    : [
        blocked
          ? `Make room with other levers in your game. Then match the ${parts}.`
          : `Tap the ${parts} until they match your game.`,
      ];
  const names = unknown.map((lever) => wiring.levers[lever].name).join(", ");
  const next = isPulling ? () => learn(teaching) : () => teach({ stage: "press", levers: unknown });
  const { frames, palette } = state.game.start;
  return {
    stage: drawPanels(frames[0].panels.slice(0, 1), palette, () => ({ tile })),
    help,
    actions: [
      button("Stop", () => teach(undefined, `Not worked out: ${names}. Check the table.`)),
      isPulling && button("Nothing moved", () => skip(teaching, wiring), { "data-once": true }),
      button(isPulling && unknown.length === 1 ? "Done" : "Next", next, {
        class: "primary wide",
        "data-once": true,
      }),
    ],
  };
}

/** @param {Wiring} wiring */
function hasStops({ dials }) {
  return dials.some(({ hasStops }) => hasStops);
}

/**
 * Wires the lever that was asked for, and goes on to the next one, as one step for Undo.
 * @param {Teaching} teaching
 * @param {(wiring: Wiring) => number[]} turnsOf
 */
function wire(teaching, turnsOf) {
  const [lever, ...levers] = teaching.levers ?? [];
  return revise(
    "tile",
    (step) => {
      if (step.teaching !== teaching || step.puzzle.kind !== "wired") return {};
      const wiring = toWiring(step.puzzle);
      wiring.levers[lever].turns = turnsOf(wiring);
      const puzzle = toWired(wiring);
      return { puzzle, teaching: levers.length ? { stage: "press", before: puzzle, levers } : undefined };
    },
    () => (levers.length ? "" : "That is the wiring, and everything stands as in your game."),
  );
}

/**
 * The lever turns the dials by as much as they differ from before.
 * @param {Teaching} teaching
 */
function learn(teaching) {
  const earlier = toWiring(/** @type {Wired} */ (teaching.before)).dials;
  return wire(teaching, ({ dials }) => {
    const way = teaching.isBack ? -1 : 1;
    const turns = dials.map((dial, place) => asShown(way * (dial.state - earlier[place].state), dial));
    if (!turns.some(Boolean)) throw new Error("Did nothing move in your game? Say so, or tap what did.");
    return turns;
  });
}

/**
 * Without stops, a lever that moves nothing is wired to nothing. With stops it may be blocked, so it is tried the other
 * way, then after the other levers, and then once the user has made room.
 * @param {Teaching} teaching
 * @param {Wiring} wiring
 */
function skip(teaching, wiring) {
  const { levers = [], isBack, blocked = 0 } = teaching;
  const [lever, ...rest] = levers;
  if (!hasStops(wiring)) return wire(teaching, ({ dials }) => dials.map(() => 0));
  if (wiring.levers[lever].isTwoWay && !isBack)
    return teach({ stage: "press", levers, isBack: true, blocked });
  return teach({
    stage: blocked < rest.length ? "press" : "match",
    levers: [...rest, lever],
    blocked: blocked + 1,
  });
}

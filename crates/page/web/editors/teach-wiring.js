// Works out a wiring. The user pulls each lever once in their game, and copies the dials each time.

import { button, view } from "../views/dom.js";
import { edit, settled, teach } from "../state/game.js";
import { drawPanels } from "../views/panels.js";
import { set, state } from "../state/store.js";
import { toWired, toWiring } from "../state/wiring.js";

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
 * In step 0 the user matches the dials, and in step 1 pulls the first of the levers that are still unknown.
 * @param {Teaching} teaching
 * @param {Wiring} wiring
 * @returns {Omit<Editor, "cards">}
 */
export function teachWiring(teaching, wiring) {
  const { step, isBack, blocked } = teaching;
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
  const isPulling = step === 1 && lever;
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
  const next = isPulling ? () => learn(teaching) : () => ask(unknown);
  const { frames, palette } = state.game.start;
  return {
    stage: drawPanels(frames[0].panels.slice(0, 1), palette, () => ({ tile })),
    help: state.notice ? [state.notice] : help,
    actions: [
      button("Stop", () => teach(undefined, `Not worked out: ${names}. Check the table.`)),
      isPulling && button("Nothing moved", () => skip(teaching, wiring)),
      button(isPulling && unknown.length === 1 ? "Done" : "Next", next, { class: "primary wide" }),
    ],
  };
}

/** @param {Wiring} wiring */
function hasStops({ dials }) {
  return dials.some(({ hasStops }) => hasStops);
}

/** @param {number[]} levers Those that are still unknown. */
function ask(levers) {
  if (levers.length) return teach({ step: 1, levers });
  return teach(undefined, "That is the wiring, and everything stands as in your game.");
}

/**
 * The lever turns the dials by as much as they differ from before.
 * @param {Teaching} teaching
 */
async function learn(teaching) {
  await settled();
  const [{ before, isBack, levers = [] }, { puzzle }] = [teaching, state.game];
  if (state.teaching !== teaching || before?.kind !== "wired" || puzzle.kind !== "wired") return;
  const earlier = toWiring(before).dials;
  const turns = toWiring(puzzle).dials.map(
    ({ state }, dial) => (isBack ? -1 : 1) * (state - (earlier[dial]?.state ?? 0)),
  );
  if (!turns.some(Boolean))
    return set(state, { notice: "Did nothing move in your game? Say so, or tap what did." });
  changeWiring("tile", (wiring) => (wiring.levers[levers[0]].turns = turns));
  return ask(levers.slice(1));
}

/**
 * Without stops, a lever that moves nothing is wired to nothing. With stops it may be blocked, so it is tried the other
 * way, then after the other levers, and then once the user has made room.
 * @param {Teaching} teaching
 * @param {Wiring} wiring
 */
function skip({ levers = [], isBack, blocked = 0 }, wiring) {
  const [lever, ...rest] = levers;
  if (!hasStops(wiring)) {
    changeWiring("tile", (wiring) => wiring.levers[lever].turns.fill(0));
    return ask(rest);
  }
  if (wiring.levers[lever].isTwoWay && !isBack) return teach({ step: 1, levers, isBack: true, blocked });
  return teach({ step: blocked < rest.length ? 1 : 0, levers: [...rest, lever], blocked: blocked + 1 });
}

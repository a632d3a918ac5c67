// The editor of which button turns which lights.

import { element } from "./dom.js";
import { field, goalField, numberInput } from "./fields.js";
import { drawFrame } from "./player.js";
import { nextWanted } from "./puzzle.js";

/** @import { Editor } from "./edit.js" */
/** @import { Role } from "./player.js" */
/** @import { Wiring } from "./puzzle.js" */

const MOST = 32;

/**
 * @param {Wiring} wiring
 * @param {number} count
 * @returns {Partial<Wiring>}
 */
function withLights({ start, goal, buttons }, count) {
  const fit = (/** @type {(number | null)[]} */ states) =>
    Array.from({ length: count }, (_, light) => (light < states.length ? states[light] : 0));
  return {
    start: fit(start).map(Number),
    goal: Array.isArray(goal) ? fit(goal) : goal,
    buttons: buttons.map(([name, lights]) => [name, lights.filter((light) => light <= count)]),
  };
}

/**
 * @param {Wiring} wiring
 * @param {number} count
 * @returns {Partial<Wiring>}
 */
function withButtons(wiring, count) {
  const buttons = wiring.buttons.slice(0, count);
  for (let number = 0; buttons.length < count; number += 1) {
    const name = number < 26 ? String.fromCharCode("A".charCodeAt(0) + number) : `Button ${number + 1}`;
    if (!buttons.some(([taken]) => taken === name)) buttons.push([name, []]);
  }
  return { buttons };
}

/**
 * @param {Wiring} wiring
 * @param {number} modulus
 * @returns {Partial<Wiring>}
 */
function withModulus({ start, goal }, modulus) {
  const reduced = Array.isArray(goal)
    ? goal.map((state) => state && state % modulus)
    : typeof goal === "number"
      ? goal % modulus
      : goal;
  return { modulus, start: start.map((state) => state % modulus), goal: reduced };
}

/**
 * What a click does in each panel.
 * @type {Record<Role, (wiring: Wiring, row: number, light: number) => Partial<Wiring>>}
 */
const CLICKS = {
  board: ({ start, modulus }, _, light) => ({ start: start.with(light, (start[light] + 1) % modulus) }),
  target: ({ goal, modulus }, _, light) =>
    Array.isArray(goal) ? { goal: goal.with(light, nextWanted(goal[light], modulus)) } : {},
  buttons: ({ buttons, modulus }, row, light) => {
    const [name, lights] = buttons[row];
    const others = lights.filter((other) => other !== light + 1);
    const turns = (lights.length - others.length + 1) % modulus;
    return { buttons: buttons.with(row, [name, [...others, ...Array(turns).fill(light + 1)]]) };
  },
};

/** @type {Editor<Wiring>} */
export function editWiring({ puzzle, session, change, attempt }) {
  const { modulus, start, goal, buttons } = puzzle;
  const board = drawFrame(session.game.position.story, 0, ({ role }) => ({
    tile: (row, light) => attempt(() => change((wiring) => CLICKS[role](wiring, row, light))),
  }));
  /** @type {(label: string, value: number, least: number, most: number, changed: typeof withLights) => HTMLElement} */
  const count = (label, value, least, most, changed) =>
    field(label, numberInput(value, least, Math.max(most, value)), (text) =>
      change((wiring) => changed(wiring, Number(text))),
    );
  const tools = [
    element(
      "div",
      { className: "row" },
      count("Lights", start.length, 1, MOST, withLights),
      count("Buttons", buttons.length, 1, MOST, withButtons),
    ),
    element(
      "div",
      { className: "row" },
      count("States", modulus, 2, 255, withModulus),
      goalField(modulus, goal, (chosen) =>
        change((now) => ({ goal: chosen === "target" ? now.start.map(() => 0) : chosen })),
      ),
    ),
    element(
      "p",
      { className: "quiet" },
      "Click a light to change its state, and a button's row to choose the lights that it turns.",
    ),
  ];
  return { stage: [board], tools };
}

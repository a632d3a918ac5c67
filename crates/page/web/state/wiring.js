// A wiring in the one form that is easy to edit, from and to the library's data.

/** @import { Wired } from "./puzzle.js" */

/**
 * @typedef {{ name: string, states: number, state: number, wanted: number | null }} Dial
 * @typedef {{ name: string, turns: number[] }} Lever It has turns for each dial, from 0.
 * @typedef {object} Wiring
 * @property {Dial[]} dials
 * @property {Lever[]} levers
 * @property {number} columns How many dials lie in a row, or 0 for all.
 * @property {number | "equal" | "target"} goal
 * @property {(string | number)[]} [symbols]
 */

/** @type {(number: number, modulus: number) => number} */
export const remainder = (number, modulus) => ((number % modulus) + modulus) % modulus;

/**
 * @param {Wired} wired
 * @returns {Wiring}
 */
export function toWiring({ modulus, start, goal, lights, symbols, buttons }) {
  const stateOf = (/** @type {any} */ written) =>
    symbols && written !== null ? symbols.indexOf(written) : written;
  const targets = Array.isArray(goal) ? goal.flat().map(stateOf) : undefined;
  const dials = start.flat().map((written, dial) => ({
    name: lights?.[dial] ?? String(dial + 1),
    states: Array.isArray(modulus) ? modulus[dial] : modulus,
    state: stateOf(written),
    wanted: targets ? targets[dial] : 0,
  }));
  const places = new Map(dials.map(({ name }, dial) => [name, dial]));
  const levers = buttons.map(([name, reach]) => {
    const turns = dials.map(() => 0);
    for (const [light, amount] of Array.isArray(reach)
      ? reach.map((light) => [light, 1])
      : Object.entries(reach))
      turns[places.get(String(light)) ?? light - 1] += amount;
    return { name, turns: turns.map((amount, dial) => remainder(amount, dials[dial].states)) };
  });
  const columns = Array.isArray(start[0]) ? start[0].length : 0;
  return {
    dials,
    levers,
    columns,
    symbols,
    goal: targets ? "target" : goal === "equal" ? goal : stateOf(goal),
  };
}

/**
 * Whatever no longer fits a dial is wrapped round to fit.
 * @param {Wiring} wiring
 * @returns {Wired}
 */
export function toWired({ dials, levers, columns, goal, symbols }) {
  const moduli = dials.map(({ states }) => states);
  const isMixed = moduli.some((states) => states !== moduli[0]);
  const kept = !isMixed && symbols?.length === moduli[0] ? symbols : undefined;
  const written = (/** @type {number} */ state, /** @type {number} */ states) =>
    kept?.[state % states] ?? state % states;
  /** @type {(values: any[]) => any[]} */
  const shaped = (values) =>
    columns && dials.length % columns === 0
      ? Array.from({ length: dials.length / columns }, (_, row) =>
          values.slice(row * columns, (row + 1) * columns),
        )
      : values;
  const reach = (/** @type {number[]} */ turns) =>
    Object.fromEntries(
      dials.flatMap(({ name, states }, dial) => (turns[dial] % states ? [[name, turns[dial] % states]] : [])),
    );
  const target = () =>
    shaped(dials.map(({ wanted, states }) => (wanted === null ? null : written(wanted, states))));
  return {
    kind: "wired",
    modulus: isMixed ? moduli : moduli[0],
    symbols: kept,
    lights: dials.some(({ name }, dial) => name !== String(dial + 1))
      ? dials.map(({ name }) => name)
      : undefined,
    start: shaped(dials.map(({ state, states }) => written(state, states))),
    goal: goal === "target" ? target() : goal === "equal" ? goal : written(goal, Math.min(...moduli)),
    buttons: levers.map(({ name, turns }) => [name, reach(turns)]),
  };
}

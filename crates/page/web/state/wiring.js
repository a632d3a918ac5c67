// A wiring in the one form that is easy to edit, from and to the library's data.

import { isTwoWay } from "./puzzle.js";

/** @import { Wired } from "./puzzle.js" */

/**
 * @typedef {{ name: string, states: number, state: number, wanted: number | null, hasStops: boolean }} Dial
 * @typedef {{ name: string, turns: number[], isTwoWay: boolean, limit?: number }} Lever It has turns for each dial.
 * @typedef {object} Wiring
 * @property {Dial[]} dials
 * @property {Lever[]} levers
 * @property {number} columns How many dials lie in a row, or 0 for all.
 * @property {number | "equal" | "target"} goal
 * @property {(string | number)[]} [symbols]
 */

/** The answers to "Do the dials stop?" and "Do the levers go both ways?". */
export const ENDS = {
  false: "It comes round to the first",
  true: "The lever is blocked, and nothing moves",
  slips: "It stays there, and the others still move",
};
export const SLIPPING = "Rookwise does not solve this kind of lock. Its steps would fail in your game.";
export const WAYS = { false: "One way only", true: "Both ways" };

/**
 * An amount as the table shows it: on a dial that wraps, one short of a full round is one backwards. An amount that is
 * typed stays as typed, so that it means the same when the number of positions changes.
 * @param {number} amount
 * @param {Dial} dial
 */
export function asShown(amount, { states, hasStops }) {
  if (hasStops) return amount;
  const residue = ((amount % states) + states) % states;
  return residue > 1 && residue === states - 1 ? -1 : residue;
}

/**
 * @param {Wired} wired
 * @returns {Wiring}
 */
export function toWiring({ modulus, start, goal, lights, symbols, buttons, two_way, limit, stops }) {
  const stateOf = (/** @type {any} */ written) =>
    symbols && written !== null ? symbols.indexOf(written) : written;
  const targets = Array.isArray(goal) ? goal.flat().map(stateOf) : undefined;
  const dials = start.flat().map((written, dial) => ({
    name: lights?.[dial] ?? String(dial + 1),
    states: Array.isArray(modulus) ? modulus[dial] : modulus,
    state: stateOf(written),
    wanted: targets ? targets[dial] : 0,
    hasStops: stops === true,
  }));
  const places = new Map(dials.map(({ name }, dial) => [name, dial]));
  const placeOf = (/** @type {string | number} */ light) => places.get(String(light)) ?? Number(light) - 1;
  for (const light of Array.isArray(stops) ? stops : []) dials[placeOf(light)].hasStops = true;
  const limits = new Map(Object.entries(limit ?? {}));
  const levers = buttons.map(([name, reach]) => {
    const turns = dials.map(() => 0);
    for (const [light, amount] of Array.isArray(reach)
      ? reach.map((light) => [light, 1])
      : Object.entries(reach))
      turns[placeOf(light)] += amount;
    return {
      name,
      turns,
      isTwoWay: isTwoWay({ two_way }, name),
      limit: typeof limit === "number" ? limit : limits.get(name),
    };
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
    Object.fromEntries(dials.map((dial, place) => [dial.name, turns[place]]).filter(([, amount]) => amount));
  const target = () =>
    shaped(dials.map(({ wanted, states }) => (wanted === null ? null : written(wanted, states))));
  const limits = levers.filter(({ limit }) => limit !== undefined).map(({ name, limit }) => [name, limit]);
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
    two_way: namesOf(levers, ({ isTwoWay }) => isTwoWay),
    limit: limits.length ? Object.fromEntries(limits) : undefined,
    stops: namesOf(dials, ({ hasStops }) => hasStops),
  };
}

/**
 * The names of the chosen dials or levers: `true` for all, and nothing for none.
 * @template {{ name: string }} Part
 * @param {Part[]} parts
 * @param {(part: Part) => boolean} isChosen
 */
function namesOf(parts, isChosen) {
  const names = parts.filter(isChosen).map(({ name }) => name);
  return names.length === parts.length ? true : names.length ? names : undefined;
}

/**
 * The name of a new lever: A to Z, then A1 and so on.
 * @param {number} place
 */
export function leverName(place) {
  return String.fromCharCode(65 + (place % 26)) + (Math.floor(place / 26) || "");
}

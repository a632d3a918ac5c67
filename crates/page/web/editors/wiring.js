// The editor of levers and dials.

import { button, view } from "../views/dom.js";
import { card, checkField, choiceField, goalField, numberField, row, textField } from "../widgets/fields.js";
import { teach } from "../state/game.js";
import { drawPanels } from "../views/panels.js";
import { leverPart, unsetLevers, withGoalChosen, without } from "../state/parts.js";
import { nextWanted } from "../state/puzzle.js";
import { refitted, resized } from "../state/shelf.js";
import { state } from "../state/store.js";
import { panelsWithSuspects } from "../state/suspects.js";
import { changeWiring as change, teachWiring } from "./teach-wiring.js";
import { asShown, ENDS, leverName, SLIPPING, toWiring, WAYS } from "../state/wiring.js";
import { stateNames } from "../state/wording.js";

/** @import { Editor } from "../modes/edit.js" */
/** @import { Controls, Panel, Tile } from "../views/panels.js" */
/** @import { Wired } from "../state/puzzle.js" */
/** @import { Wiring } from "../state/wiring.js" */

/** What taps make of an amount on a slider. Larger amounts are typed. */
const SLIDES = [0, 1, -1, 2, -2];

/**
 * @param {Wired} puzzle
 * @returns {Editor}
 */
export function wiringEditor(puzzle) {
  const wiring = toWiring(puzzle);
  const cards = [sizeCard(wiring), dialsCard(wiring), leversCard(wiring)];
  if (state.game.teaching) return { ...teachWiring(state.game.teaching, wiring), cards: [] };
  /** @type {(panel: Panel) => Controls} */
  const controls = ({ role }) => ({
    tile: (row, column, _, position) => ({
      press: () =>
        change(
          "tile",
          ({ dials, levers, columns }) => {
            const [dial, turns] = [
              dials[role === "buttons" ? column : row * columns + column],
              levers[row]?.turns,
            ];
            if (!dial) return;
            if (role === "board") dial.state = position ?? dial.state + 1;
            else if (role === "target") dial.wanted = nextWanted(dial.wanted, dial.states);
            else if (turns)
              turns[column] = dial.hasStops
                ? (SLIDES[SLIDES.indexOf(turns[column]) + 1] ?? 0)
                : asShown(turns[column] + 1, dial);
          },
          (unset) =>
            without(unset, [role === "buttons" ? leverPart(row) : role === "board" ? "start" : "target"]),
        ),
    }),
  });
  const help = puzzle.stops
    ? "Tap where each slider stands, and the table to say how each lever moves them."
    : "Tap a dial to turn it, and the table to say how far each lever turns each dial.";
  const unknown = unsetLevers(state.game.unset);
  const levers = unknown.length ? unknown : wiring.levers.map((_, lever) => lever);
  const panels = panelsWithSuspects().map((panel) =>
    panel.role === "buttons" ? withUnknown(panel, unknown) : panel,
  );
  return {
    stage: drawPanels(panels, state.game.start.palette, controls),
    tools: button("Work out the wiring", () => teach({ stage: "match", levers }), { idle: !levers.length }),
    help: [help],
    cards,
  };
}

/**
 * The table, with question marks for the levers that are not worked out.
 * @param {Panel} panel
 * @param {number[]} levers
 */
function withUnknown(panel, levers) {
  /** @type {(tile: Tile, place: number) => Tile} */
  const shown = (tile, place) =>
    levers.includes(panel.rows[Math.floor(place / panel.columns.length)].index) ? ["?", "plain", ""] : tile;
  return { ...panel, tiles: panel.tiles.map(shown) };
}

/**
 * @param {Wiring} wiring
 * @param {number} dials
 * @param {number} levers
 */
function resize(wiring, dials, levers) {
  const turns = resized(
    "turns",
    wiring.levers.map(({ turns }) => turns),
    levers,
    dials,
    0,
  );
  const spare = { ...wiring.dials[0], name: "", state: 0, wanted: 0 };
  const [keptDials] = resized("dials", [wiring.dials], 1, dials, spare);
  const spareLever = { name: "", turns: [], isTwoWay: wiring.levers[0]?.isTwoWay ?? false };
  const [keptLevers] = resized("levers", [wiring.levers], 1, levers, spareLever);
  const dialNames = filled(
    keptDials.map(({ name }) => name),
    (place) => String(place + 1),
  );
  wiring.dials = keptDials.map((dial, place) => ({ ...dial, name: dialNames[place] }));
  const leverNames = filled(
    keptLevers.map(({ name }) => name),
    leverName,
  );
  wiring.levers = keptLevers.map((lever, place) => ({
    ...lever,
    name: leverNames[place],
    turns: turns[place],
  }));
}

/**
 * Gives each empty name the first from its own place on that is not taken.
 * @param {string[]} names
 * @param {(place: number) => string} nameAt
 */
function filled(names, nameAt) {
  const taken = new Set(names);
  return names.map((name, place) => {
    if (name) return name;
    while (taken.has(nameAt(place))) place += 1;
    taken.add(nameAt(place));
    return nameAt(place);
  });
}

/** @param {Wiring} wiring */
export function wiringGoalField({ dials, goal, symbols }) {
  const names = stateNames(Math.min(...dials.map(({ states }) => states)), symbols);
  const chosen = state.game.unset.includes("goal") ? undefined : goal === "target" ? [] : goal;
  return goalField(names, chosen, (goal) =>
    change(
      "Goal",
      (wiring) => (wiring.goal = goal),
      (unset) => withGoalChosen(unset, goal),
    ),
  );
}

/** @param {Wiring} wiring */
function sizeCard(wiring) {
  const { dials, levers, symbols, columns } = wiring;
  const fewest = Math.min(...dials.map(({ states }) => states));
  const setStates = (/** @type {Wiring} */ wiring, /** @type {number} */ states) => {
    const { dials } = wiring;
    const grid = [dials.map(({ state }) => state), dials.map(({ wanted }) => wanted)];
    const [starts, targets] = refitted("dials", grid, dials[0].states, states);
    wiring.dials = dials.map((dial, place) => ({
      ...dial,
      states,
      state: Number(starts[place]),
      wanted: targets[place],
    }));
  };
  const rename = (/** @type {string} */ text) =>
    change("Names of the positions", (wiring) => {
      const names = text
        .split(",")
        .map((name) => name.trim())
        .filter(Boolean);
      wiring.symbols = names.length ? names : undefined;
      if (names.length) setStates(wiring, names.length);
    });
  const lay = (/** @type {number} */ width) =>
    change("Dials in a row", (wiring) => {
      if (wiring.dials.length % width)
        throw new Error(`${wiring.dials.length} dials do not fill rows of ${width}.`);
      wiring.columns = width < wiring.dials.length ? width : 0;
    });
  return card(
    "Levers and dials",
    row(
      numberField("Dials", dials.length, [1, 100], (count) =>
        change("Dials", (wiring) => resize(wiring, count, wiring.levers.length)),
      ),
      numberField("Levers", levers.length, [1, 100], (count) =>
        change(
          "Levers",
          (wiring) => resize(wiring, wiring.dials.length, count),
          (unset, after) => [
            ...unset,
            ...after.levers.flatMap(({ turns }, lever) =>
              lever < levers.length || turns.some(Boolean) ? [] : [leverPart(lever)],
            ),
          ],
        ),
      ),
      numberField("Positions", fewest, [2, 255], (states) =>
        change("Positions", (wiring) => setStates(wiring, states)),
      ),
    ),
    row(
      // The dialog has the same field, and a field's name must be its own.
      !state.dialog && wiringGoalField(wiring),
      numberField("Dials in a row", columns || dials.length, [1, dials.length], lay),
    ),
    commonField(
      "Past its last position",
      ENDS,
      dials.map(({ hasStops }) => hasStops),
      ({ dials }, hasStops) => dials.forEach((dial) => (dial.hasStops = hasStops)),
    ),
    commonField(
      "A lever goes",
      WAYS,
      levers.map(({ isTwoWay }) => isTwoWay),
      ({ levers }, isTwoWay) => levers.forEach((lever) => (lever.isTwoWay = isTwoWay)),
    ),
    textField("Names of the positions", symbols?.join(", ") ?? "", rename, {
      placeholder: "such as north, east, south, west",
    }),
  );
}

/**
 * A choice that is made for all dials or all levers at once.
 * @param {string} label
 * @param {Record<string, string>} labels
 * @param {boolean[]} values
 * @param {(wiring: Wiring, value: boolean) => unknown} alter
 */
function commonField(label, labels, values, alter) {
  const isMixed = new Set(values).size > 1;
  const offered = isMixed ? { ...labels, mixed: "As set for each below" } : labels;
  return choiceField(label, offered, isMixed ? "mixed" : String(values[0]), (chosen) =>
    change(label, (wiring) => {
      if (chosen === "slips") throw new Error(SLIPPING);
      alter(wiring, chosen === "true");
    }),
  );
}

/**
 * @param {string} label
 * @param {string | number} value
 * @param {(wiring: Wiring, typed: string) => unknown} alter
 * @param {import("../views/dom.js").Properties} [properties]
 */
function partField(label, value, alter, properties = { required: true }) {
  return textField(
    label,
    String(value),
    (typed) => change(label, (wiring) => alter(wiring, typed.trim())),
    properties,
  );
}

/** @param {Wiring} wiring */
function dialsCard({ dials }) {
  const fields = dials.map(({ name, states, hasStops }, place) => [
    row(
      partField(`Name of dial ${place + 1}`, name, ({ dials }, name) => (dials[place].name = name)),
      numberField(`Positions of dial ${place + 1}`, states, [2, 255], (states) =>
        change(`Positions of dial ${place + 1}`, ({ dials }) => (dials[place].states = states)),
      ),
    ),
    checkField(`Dial ${place + 1} stops at its ends`, hasStops, (hasStops) =>
      change("tile", ({ dials }) => (dials[place].hasStops = hasStops)),
    ),
  ]);
  return card("Each dial", view("div", { class: "stack" }, fields.flat()));
}

/** @param {Wiring} wiring */
function leversCard({ levers }) {
  const fields = levers.map(({ name, turns, isTwoWay, limit }, place) => [
    row(
      partField(`Name of lever ${place + 1}`, name, ({ levers }, name) => (levers[place].name = name)),
      partField(
        `Most pulls of lever ${place + 1}`,
        limit ?? "",
        ({ levers }, typed) => (levers[place].limit = typed ? Number(typed) : undefined),
        { type: "number", min: 0, placeholder: "any" },
      ),
    ),
    textField(
      `Amounts of lever ${place + 1}`,
      state.game.unset.includes(leverPart(place)) ? "" : turns.join(" "),
      (typed) =>
        change(
          `Amounts of lever ${place + 1}`,
          ({ dials, levers }) => {
            const amounts = typed.trim().replaceAll("−", "-").split(/[ ,]+/).map(Number);
            if (amounts.length !== dials.length || !amounts.every(Number.isInteger))
              throw new Error(`Give ${dials.length} whole numbers, one for each dial.`);
            levers[place].turns = amounts;
          },
          (unset) => without(unset, [leverPart(place)]),
        ),
      { required: true },
    ),
    checkField(`Lever ${place + 1} goes both ways`, isTwoWay, (isTwoWay) =>
      change("tile", ({ levers }) => (levers[place].isTwoWay = isTwoWay)),
    ),
  ]);
  return card("Each lever", view("div", { class: "stack" }, fields.flat()));
}

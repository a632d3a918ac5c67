// The editor of levers and dials.

import { button, view } from "../views/dom.js";
import {
  card,
  control,
  errorLine,
  goalField,
  numberField,
  row,
  stateNames,
  textField,
} from "../views/fields.js";
import { edit, teach } from "../state/game.js";
import { drawPanels } from "../views/panels.js";
import { nextWanted } from "../state/puzzle.js";
import { resized } from "../state/shelf.js";
import { state } from "../state/store.js";
import { remainder, toWired, toWiring } from "../state/wiring.js";

/** @import { Editor } from "../modes/edit.js" */
/** @import { Controls, Panel } from "../views/panels.js" */
/** @import { Wired } from "../state/puzzle.js" */
/** @import { Teaching } from "../state/store.js" */
/** @import { Wiring } from "../state/wiring.js" */

/**
 * @param {string} name
 * @param {(wiring: Wiring) => unknown} alter It gets a copy.
 */
function change(name, alter) {
  return edit(name, (/** @type {Wired} */ wired) => {
    const wiring = toWiring(wired);
    alter(wiring);
    return toWired(wiring);
  });
}

/**
 * @param {Wired} puzzle
 * @returns {Editor}
 */
export function wiringEditor(puzzle) {
  const wiring = toWiring(puzzle);
  const cards = [sizeCard(wiring), namesCard(wiring)];
  if (state.teaching) return { ...teachWiring(state.teaching, wiring), cards };
  /** @type {(panel: Panel) => Controls} */
  const controls = ({ role }) => ({
    tile: (row, column) => ({
      press: () =>
        change("tile", ({ dials, levers, columns }) => {
          const dial = dials[role === "buttons" ? column : row * columns + column];
          if (!dial) return;
          if (role === "board") dial.state += 1;
          else if (role === "target") dial.wanted = nextWanted(dial.wanted, dial.states);
          else if (levers[row]) levers[row].turns[column] += 1;
        }),
    }),
  });
  return {
    controls,
    tools: button("Work out the wiring", () => teach({ step: 0 }), {
      idle: !wiring.levers.length,
    }),
    help: [state.notice || "Tap a dial to turn it, and the table to say how far each lever turns each dial."],
    cards,
  };
}

/**
 * The user pulls each lever once and copies the dials. The lever turns them by as much as they then differ from before.
 * @param {Teaching} teaching
 * @param {Wiring} wiring
 * @returns {Omit<Editor, "cards">}
 */
function teachWiring({ step, before }, { levers }) {
  const pulled = Math.min(step, levers.length) - 1;
  const tile = (/** @type {number} */ row, /** @type {number} */ column) => ({
    press: () => change("tile", ({ dials, columns }) => (dials[row * columns + column].state += 1)),
  });
  const isLast = pulled + 1 === levers.length;
  const next = () => {
    change("tile", ({ dials, levers }) => {
      if (pulled < 0 || before?.kind !== "wired") return;
      const earlier = toWiring(before).dials;
      levers[pulled].turns = dials.map(({ state, states }, dial) =>
        remainder(state - (earlier[dial]?.state ?? 0), states),
      );
    });
    if (isLast) teach(undefined, "That is the wiring, and the dials stand as in your game.");
    else teach({ step: pulled + 2 });
  };
  const { frames, palette } = state.game.start;
  const help =
    pulled < 0
      ? ["Tap the dials until they match your game."]
      : ["In your game, pull ", view("b", {}, levers[pulled].name), " once. Then match the dials again."];
  return {
    stage: drawPanels(frames[0].panels.slice(0, 1), palette, () => ({ tile })),
    help: [view("b", {}, `${pulled + 2}/${levers.length + 1} `), ...help],
    actions: [
      button("Stop", () => teach(undefined)),
      button(isLast ? "Done" : "Next", next, { class: "primary wide" }),
    ],
  };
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
  const spare = { name: "", states: wiring.dials[0].states, state: 0, wanted: 0 };
  const [keptDials] = resized("dials", [wiring.dials], 1, dials, spare);
  const [keptNames] = resized("levers", [wiring.levers.map(({ name }) => name)], 1, levers, "");
  const dialNames = filled(
    keptDials.map(({ name }) => name),
    (place) => String(place + 1),
  );
  wiring.dials = keptDials.map((dial, place) => ({ ...dial, name: dialNames[place] }));
  const letters = (/** @type {number} */ place) =>
    String.fromCharCode(65 + (place % 26)) + (Math.floor(place / 26) || "");
  wiring.levers = filled(keptNames, letters).map((name, lever) => ({ name, turns: turns[lever] }));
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
function sizeCard({ dials, levers, goal, symbols, columns }) {
  const fewest = Math.min(...dials.map(({ states }) => states));
  const setStates = (/** @type {Wiring} */ wiring, /** @type {number} */ states) => {
    for (const dial of wiring.dials) dial.states = states;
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
        change("Levers", (wiring) => resize(wiring, wiring.dials.length, count)),
      ),
      numberField("Positions", fewest, [2, 255], (states) =>
        change("Positions", (wiring) => setStates(wiring, states)),
      ),
    ),
    row(
      goalField(stateNames(fewest, symbols), goal === "target" ? [] : goal, (goal) =>
        change("Goal", (wiring) => (wiring.goal = goal)),
      ),
      numberField("Dials in a row", columns || dials.length, [1, dials.length], lay),
    ),
    textField("Names of the positions", symbols?.join(", ") ?? "", rename, {
      placeholder: "such as north, east, south, west",
    }),
  );
}

/** @param {Wiring} wiring */
function namesCard({ dials, levers }) {
  /** @type {(name: string, value: string | number, alter: (wiring: Wiring, value: string) => unknown) => import("../views/dom.js").View} */
  const field = (name, value, alter) => {
    const kind = typeof value === "number" ? { type: "number", min: 2, max: 255 } : {};
    return control("input", name, (typed) => change(name, (wiring) => alter(wiring, typed.trim())), {
      value,
      required: true,
      "aria-label": name,
      ...kind,
    });
  };
  const dialRows = dials.map(({ name, states }, place) => {
    const [own, positions] = [`Name of dial ${place + 1}`, `Positions of dial ${place + 1}`];
    const fields = row(
      field(own, name, ({ dials }, name) => (dials[place].name = name)),
      field(positions, states, ({ dials }, states) => (dials[place].states = Number(states))),
    );
    return view("div", {}, fields, errorLine(own), errorLine(positions));
  });
  const leverRows = levers.map(({ name }, place) => {
    const own = `Name of lever ${place + 1}`;
    return view(
      "div",
      {},
      row(field(own, name, ({ levers }, name) => (levers[place].name = name))),
      errorLine(own),
    );
  });
  return card(
    "Names",
    view("h3", {}, "Dials, and their positions"),
    view("div", { class: "stack" }, dialRows),
    view("h3", {}, "Levers"),
    view("div", { class: "stack" }, leverRows),
  );
}

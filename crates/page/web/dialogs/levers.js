// The questions about levers or a lock. A wrong assumption would give an answer that cannot be played, so the
// questions that a picture of the puzzle would not settle have no default.

import { view } from "../views/dom.js";
import { choiceField, numberField, proceedButton, row } from "../widgets/fields.js";
import { stateNames } from "../state/wording.js";
import { open } from "../state/game.js";
import { leverPart } from "../state/parts.js";
import { set, state } from "../state/store.js";
import { ENDS, leverName, SLIPPING, toWired, WAYS } from "../state/wiring.js";

/**
 * @typedef {object} Answers An empty string is a question that is still open.
 * @property {"dials" | "sliders"} parts
 * @property {number} count
 * @property {number} positions
 * @property {string} stops
 * @property {string} twoWay
 * @property {string} goal
 */

/**
 * @param {Answers["parts"]} parts
 * @param {number} count
 * @param {number} positions
 */
export function askAbout(parts, count, positions) {
  set(state, { answers: { parts, count, positions, stops: "", twoWay: "", goal: "" } });
}

/** @param {Answers} answers */
export function leversDialog(answers) {
  const { parts, count, positions, stops, twoWay, goal } = answers;
  const goals = Object.fromEntries([
    ...stateNames(positions).map((name, state) => {
      const place = state === 0 ? ", the first" : 2 * state + 1 === positions ? ", the middle" : "";
      return [state, `All at ${name}${place}`];
    }),
    ["equal", "All alike"],
    ["target", "Each has its own"],
  ]);
  /** @type {(label: string, labels: Record<string, string>, field: "stops" | "twoWay" | "goal") => import("../views/dom.js").View} */
  const question = (label, labels, field) =>
    choiceField(label, labels, answers[field], (chosen) => set(answers, { [field]: chosen }));
  const isReady = stops && stops !== "slips" && twoWay && goal in goals;
  return {
    title: `How do your ${parts} work?`,
    parts: [
      row(
        numberField(`How many ${parts}`, count, [1, 40], (count) => set(answers, { count })),
        numberField("Positions of each", positions, [2, 255], (positions) =>
          set(answers, { positions, goal: "" }),
        ),
      ),
      question("When one is pushed past its last position", ENDS, "stops"),
      stops === "slips" && view("p", { class: "error", role: "alert" }, SLIPPING),
      question("A lever can be pulled", WAYS, "twoWay"),
      question("Where they must end", goals, "goal"),
      proceedButton("Continue", () => begin(answers), { class: "primary", idle: !isReady }),
    ],
  };
}

/**
 * Opens a puzzle with a lever for each part. Where the parts stand and what the levers do is still unset.
 * @param {Answers} answers
 */
function begin({ count, positions, stops, twoWay, goal }) {
  const places = [...Array(count).keys()];
  const dial = { states: positions, state: Number(goal) || 0, wanted: 0, hasStops: stops === "true" };
  const puzzle = toWired({
    dials: places.map((place) => ({ ...dial, name: String(place + 1) })),
    levers: places.map((lever) => ({
      name: leverName(lever),
      turns: places.map(() => 0),
      isTwoWay: twoWay === "true",
    })),
    columns: 0,
    goal: goal === "equal" || goal === "target" ? goal : Number(goal),
  });
  set(state, { dialog: undefined, answers: undefined });
  open("gallery", { puzzle, unset: ["start", "target", ...places.map(leverPart)] }, "Edit");
}

// The parts of a puzzle that the player must give. Until then a part is unset: its value is a placeholder, which is shown
// in Edit and never solved.

/** @import { Puzzle } from "./puzzle.js" */

/** @typedef {"rule" | "order" | "goal" | "walls" | "walker" | "start" | "target" | `lever ${number}`} Part */

/**
 * What the cells of a board do not say.
 * @type {Part[]}
 */
export const SETTINGS = ["rule", "order", "goal"];

/**
 * What the dialog "Your game" asks for.
 * @type {Part[]}
 */
export const QUESTIONS = [...SETTINGS, "walls"];

/**
 * @param {number} lever Its place, from 0.
 * @returns {Part}
 */
export const leverPart = (lever) => `lever ${lever}`;

/**
 * The unset parts that the puzzle has, each once and in a fixed order.
 * @param {Puzzle} puzzle
 * @param {string[]} unset
 * @returns {Part[]}
 */
export function unsetIn(puzzle, unset) {
  /** @type {Part[]} */
  const parts = puzzle.kind === "board" ? [...QUESTIONS, "start"] : ["start"];
  if ("walk_from" in puzzle && puzzle.walk_from) parts.push("walker");
  if (puzzle.kind === "chips" || ("goal" in puzzle && Array.isArray(puzzle.goal))) parts.push("target");
  if (puzzle.kind === "wired") parts.push("goal", ...puzzle.buttons.map((_, lever) => leverPart(lever)));
  return parts.filter((part) => unset.includes(part));
}

/**
 * @param {Part[]} unset
 * @param {Part[]} given
 */
export function without(unset, given) {
  return unset.filter((part) => !given.includes(part));
}

/**
 * The places of the levers that are not worked out.
 * @param {Part[]} unset
 */
export function unsetLevers(unset) {
  return unset.filter((part) => part.startsWith("lever")).map((part) => Number(part.split(" ")[1]));
}

/**
 * The unset parts once a goal is chosen. A target that is still to be drawn is unset in its place.
 * @param {Part[]} unset
 * @param {number | "equal" | "target"} goal
 * @returns {Part[]}
 */
export function withGoalChosen(unset, goal) {
  return goal === "target" ? [...without(unset, ["goal"]), "target"] : without(unset, ["goal"]);
}

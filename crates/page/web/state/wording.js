// The player's game in plain words.

import { unsetLevers } from "./parts.js";
import { HANDLES, ITSELF, isSame } from "./puzzle.js";
import { state } from "./store.js";

/** @import { Board, Flip, Puzzle, Wired } from "./puzzle.js" */
/** @import { Step } from "./timeline.js" */

/** @typedef {Pick<Step, "puzzle" | "photo"> & Partial<Step>} Described */

const either = new Intl.ListFormat("en", { type: "disjunction" });
const all = new Intl.ListFormat("en");

/** @param {string} text */
export const sentence = (text) => text[0].toUpperCase() + text.slice(1);

/**
 * @param {number} count
 * @param {(string | number)[]} [symbols]
 */
export function stateNames(count, symbols) {
  const plain = count === 2 ? ["off", "on"] : Array.from({ length: count }, (_, state) => String(state));
  return symbols?.slice(0, count).map(String) ?? plain;
}

/**
 * @param {Board} board
 * @param {Step["photo"]} photo
 */
export function boardStateNames({ modulus, symbols }, photo) {
  if (symbols === HANDLES && !photo) return ["open", "closed"];
  const colors = photo?.sighting.states.map(({ name }) => name);
  return stateNames(modulus, colors ?? (symbols ? [...symbols.replace(/\p{M}/gu, "")] : undefined));
}

/**
 * What ends the game, as a clause that can follow "until".
 * @param {Board | Wired | Flip} puzzle
 * @param {Step["photo"]} photo
 */
export function goalWords(puzzle, photo) {
  if (puzzle.kind === "flip") return "every light is off";
  const { goal } = puzzle;
  if (Array.isArray(goal)) return "the board matches the target";
  if (goal === "equal") return "all are alike";
  if (puzzle.modulus === 2 && !puzzle.symbols && !photo) return `every light is ${goal ? "on" : "off"}`;
  if (puzzle.kind === "wired") return `all show ${goal}`;
  if (photo || puzzle.symbols === HANDLES) return `all are ${boardStateNames(puzzle, photo)[goal]}`;
  return goal === 0 && !puzzle.symbols ? "all are blank" : `all show ${boardStateNames(puzzle, photo)[goal]}`;
}

/**
 * @param {Board} board
 * @param {Described} step
 */
function boardMoveWords(board, { photo, unset = [] }) {
  const { rule, wrap, modulus, two_way } = board;
  if (unset.includes("rule")) return "The rule is not chosen";
  const reach = !Array.isArray(rule)
    ? state.rules[rule]
    : isSame(rule, ITSELF)
      ? "only itself"
      : "the tiles of your own stencil";
  const pressed = rule === "lines" ? "button" : board.symbols === HANDLES ? "handle" : "tile";
  const move = `A ${pressed} ${modulus > 2 ? "turns" : "flips"} ${reach}`;
  const names = boardStateNames(board, photo);
  const cycle = modulus > 6 ? [...names.slice(0, 2), "…", names.at(-1)] : names;
  const order = unset.includes("order")
    ? "in an order that is not chosen"
    : cycle.join(two_way ? " ↔ " : " → ");
  const { fit, press_only, walk_from, walk_to } = board;
  return [
    `${move}${wrap ? ", wrapping round the edges" : ""}${modulus > 2 ? `: ${order}` : ""}`,
    unset.includes("walls") && "It is not chosen whether a hole ends a line",
    fit && "The whole pattern must fit",
    press_only !== undefined && `Only tiles that are ${names[Number(press_only)]} can be pressed`,
    walk_from && `You walk from tile to tile${walk_to ? ", and end at the flag" : ""}`,
  ]
    .filter(Boolean)
    .join(". ");
}

/** @param {Wired} wired */
function leverMoveWords({ stops, two_way, limit }) {
  const some = (/** @type {unknown} */ parts) => (Array.isArray(parts) ? "some " : "");
  const ways = two_way ? `${some(two_way)}levers go both ways` : "levers go one way";
  const ends = stops ? `${some(stops)}sliders stop at their ends` : "dials come round";
  return sentence(`${ways}${limit === undefined ? "" : ", with limits"}, and ${ends}`);
}

/**
 * What a move does, the goal, and what the player has yet to enter.
 * @param {Described} step
 */
export function gameWords(step) {
  const { puzzle, unset = [] } = step;
  const levers = unsetLevers(unset);
  const missing = [
    unset.includes("start") && `the ${startWord(puzzle)}`,
    unset.includes("walker") && "where you stand",
    unset.includes("target") && "the target",
    levers.length > 0 &&
      (levers.length > 3 ? `${levers.length} levers` : `lever ${leverNames(puzzle, levers)}`),
  ].filter((words) => typeof words === "string");
  return ruleWords(step) + (missing.length ? ` Not entered: ${missing.join(", ")}.` : "");
}

/** @param {Puzzle} puzzle */
export const startWord = ({ kind }) => (kind === "paint" ? "picture" : "start");

/**
 * @param {Puzzle} puzzle
 * @param {number[]} levers
 * @param {Intl.ListFormat} [list]
 */
export function leverNames(puzzle, levers, list = all) {
  return list.format(levers.map((lever) => (puzzle.kind === "wired" ? puzzle.buttons[lever][0] : "")));
}

/**
 * What to check in an impossible puzzle, or nothing if no change was found that helps.
 * @param {Puzzle} puzzle
 * @param {import("./api.js").Suspects} suspects
 */
export function suspectWords(puzzle, { lights, needs_all, buttons }) {
  if (puzzle.kind !== "wired") {
    if (!lights.length) return "";
    const which =
      lights.length === 1 ? "the tile" : `${needs_all ? "all" : "any one of the"} ${lights.length} tiles`;
    return `It can be solved if ${which} marked ? ${needs_all ? "are" : "is"} different. Check ${lights.length > 1 ? "them" : "it"} against your game.`;
  }
  const names = lights.map(([light]) => puzzle.lights?.flat()[light] ?? String(light + 1));
  const part = puzzle.stops ? "slider" : "dial";
  const checks = [
    names.length > 0 &&
      (needs_all
        ? `where ${part}s ${all.format(names)} stand`
        : `where ${part} ${either.format(names)} stands`),
    buttons.length > 0 && `what lever ${leverNames(puzzle, buttons, either)} moves`,
  ].filter(Boolean);
  return checks.length ? `Check ${checks.join(", and ")}.` : "";
}

/** @param {Described} step */
function ruleWords(step) {
  const { puzzle, photo, unset = [] } = step;
  if (puzzle.kind === "paint") return "A stroke paints over a whole row or column. Goal: the picture.";
  if (puzzle.kind === "chips") return "A chip moves to a queue in its row or column. Goal: the target.";
  const move =
    puzzle.kind === "board"
      ? boardMoveWords(puzzle, step)
      : puzzle.kind === "wired"
        ? leverMoveWords(puzzle)
        : "Each tile flips a pattern of its own";
  return `${move}. ${unset.includes("goal") ? "The goal is not chosen" : `Goal: ${goalWords(puzzle, photo)}`}.`;
}

/**
 * The parts of the library's description of a puzzle. A cell such as `(2, 1)` stays whole.
 * @param {string} description
 */
export const partsOf = (description) => description.split(/, (?!\d+\))/);

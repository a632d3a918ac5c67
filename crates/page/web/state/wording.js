// The player's game in plain words.

import { HANDLES } from "./puzzle.js";
import { state } from "./store.js";

/** @import { Board, Flip, Puzzle, Wired } from "./puzzle.js" */
/** @import { Step } from "./timeline.js" */

/** @typedef {Pick<Step, "puzzle" | "photo"> & Partial<Step>} Described */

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
  const reach = Array.isArray(rule) ? "the tiles of your own stencil" : state.rules[rule];
  const pressed = rule === "lines" ? "button" : board.symbols === HANDLES ? "handle" : "tile";
  const move = `A ${pressed} ${modulus > 2 ? "turns" : "flips"} ${reach}`;
  const names = boardStateNames(board, photo);
  const cycle = modulus > 6 ? [...names.slice(0, 2), "…", names.at(-1)] : names;
  const order = unset.includes("order")
    ? "in an order that is not chosen"
    : cycle.join(two_way ? " ↔ " : " → ");
  return `${move}${wrap ? ", wrapping round the edges" : ""}${modulus > 2 ? `: ${order}` : ""}`;
}

/** @param {Wired} wired */
function leverMoveWords({ stops, two_way, limit }) {
  const some = (/** @type {unknown} */ parts) => (Array.isArray(parts) ? "some " : "");
  const ways = two_way ? `${some(two_way)}levers go both ways` : "levers go one way";
  const ends = stops ? `${some(stops)}sliders stop at their ends` : "dials come round";
  return sentence(`${ways}${limit === undefined ? "" : ", with limits"}, and ${ends}`);
}

/**
 * What a move does, and the goal.
 * @param {Described} step
 */
export function gameWords(step) {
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

// The npm package. Each function is one request to the engine, which runs on another thread.

import { PuzzleError } from "./error.js";
import { stringify } from "./json.js";
import { exchange } from "./pool.js";

/** @import * as Types from "./types.js" */

export { PuzzleError };

/**
 * @param {object} request
 * @param {Types.Limits} limits
 */
async function ask(request, { timeLimit = 10, signal }) {
  if (typeof timeLimit !== "number" || !(timeLimit >= 0))
    throw new PuzzleError({ field: "timeLimit", message: "`timeLimit` is a number of seconds" });
  const job = { request: stringify(request), seconds: timeLimit, isPage: false };
  const { reply, refusal } = await exchange(job, signal);
  if (refusal) throw new PuzzleError(refusal);
  return reply;
}

/** @param {Types.Flags} flags */
function named({ sizeLine, twoWay, ...flags }) {
  return { ...flags, size_line: sizeLine, two_way: twoWay };
}

/**
 * The shortest answer that can be found, or a proof that there is none.
 * @param {Types.Puzzle} puzzle
 * @param {{ method?: Types.Method, closest?: boolean, onDoubt?: (message: string) => void } & Types.Limits} [options]
 * @returns {Promise<Types.Answer>}
 */
export async function solve(puzzle, { timeLimit, signal, onDoubt = console.warn, ...options } = {}) {
  const request = { solve: { ...options, puzzle, keeps_searching: timeLimit !== undefined } };
  const { doubt, ...answer } = await ask(request, { timeLimit, signal });
  if (doubt) onDoubt(doubt.message);
  return answer;
}

/**
 * The number of shortest solutions of a toggle puzzle, or of `all` its solutions, and the first `limit`.
 * @param {Types.Puzzle} puzzle
 * @param {{ all?: boolean, limit?: number } & Types.Limits} [options]
 * @returns {Promise<Types.Solutions>}
 */
export async function solutions(puzzle, { timeLimit, signal, all = false, limit = 100, ...options } = {}) {
  return ask({ solutions: { ...options, puzzle, all, limit } }, { timeLimit, signal });
}

/**
 * A puzzle from its text, as the command reads it. An unlikely reading is told to `onDoubt`, or to the console.
 * @param {Types.PuzzleName} name
 * @param {string} text
 * @param {Types.Flags & { size?: [number, number], onDoubt?: (message: string) => void }} [options]
 * @returns {Promise<Types.Puzzle>}
 */
export async function read(name, text, { onDoubt = console.warn, ...flags } = {}) {
  const { puzzle, button_names, doubt } = await ask({ read: { name, text, flags: named(flags) } }, {});
  if (doubt) onDoubt(doubt.message);
  return inOrder(puzzle, button_names);
}

/**
 * An object sorts names that are numbers. Where that has moved a button, they become a list of pairs.
 * @param {Types.Puzzle} puzzle
 * @param {string[]} names
 * @returns {Types.Puzzle}
 */
function inOrder(puzzle, names) {
  if (puzzle.kind !== "wired" || !puzzle.buttons) return puzzle;
  const buttons = new Map(Object.entries(puzzle.buttons));
  if ([...buttons.keys()].every((name, place) => name === names[place])) return puzzle;
  /** @type {(name: string) => [string, any]} */
  const pair = (name) => [name, buttons.get(name)];
  return { ...puzzle, buttons: names.map(pair) };
}

/**
 * Judges an answer by the rules.
 * @param {Types.Puzzle} puzzle
 * @param {Types.Claim} answer
 * @param {Types.Limits} [options]
 * @returns {Promise<Types.Report>}
 */
export async function check(puzzle, answer, { timeLimit, signal, ...options } = {}) {
  return ask({ check: { ...options, puzzle, answer } }, { timeLimit, signal });
}

/**
 * The next move after `moves`, or null if the puzzle is solved or cannot be solved from there.
 * @param {Types.Puzzle} puzzle
 * @param {Types.Move[]} [moves]
 * @param {Types.Limits} [options]
 * @returns {Promise<Types.Hint | null>}
 */
export async function hint(puzzle, moves = [], { timeLimit, signal, ...options } = {}) {
  return (await ask({ hint: { ...options, puzzle, moves } }, { timeLimit, signal })).hint;
}

/**
 * A new puzzle of a name, or one like another: with its wiring and goal, colours or chips.
 * @param {Types.PuzzleName | Types.Puzzle} like
 * @param {Types.Recipe & Types.Flags & Types.Limits} [options]
 * @returns {Promise<Types.Puzzle>}
 */
export async function generate(like, options = {}) {
  const { timeLimit, signal, size, seed = 1, moves, shape, chips, colors, unique, ...flags } = options;
  const subject = typeof like === "string" ? { name: like } : { like };
  const order = { ...subject, flags: named(flags), size, seed, moves, shape, chips, colors, unique };
  const { puzzle, button_names } = await ask({ generate: order }, { timeLimit, signal });
  return inOrder(puzzle, button_names);
}

/**
 * New puzzles in rising order, spread from the fewest to the most `moves`, and no two alike.
 * @param {Types.PuzzleName | Types.Puzzle} like
 * @param {number} count
 * @param {Omit<Types.Recipe, "moves" | "shape"> & { moves?: number | [number, number] } & Types.Flags & Types.Limits} [options]
 * @returns {Promise<Types.Pack>}
 */
export async function levels(like, count, options = {}) {
  const { timeLimit, signal, size, seed = 1, moves, chips, colors, unique, ...flags } = options;
  const subject = typeof like === "string" ? { name: like } : { like };
  const order = { ...subject, flags: named(flags), count, size, seed, moves, chips, colors, unique };
  const reply = await ask({ levels: order }, { timeLimit, signal });
  /** @param {[{ puzzle: Types.Puzzle, button_names: string[] }, number]} level */
  const level = ([{ puzzle, button_names }, moves]) => ({ puzzle: inOrder(puzzle, button_names), moves });
  return { levels: reply.levels.map(level), shortfall: reply.shortfall };
}

/**
 * How many boards can be solved, and in how many ways: for a puzzle's wiring, or for a name and a size.
 * @param {Types.PuzzleName | Types.Puzzle} puzzle
 * @param {{ size?: [number, number], distances?: boolean } & Types.Flags & Types.Limits} [options]
 * @returns {Promise<Types.Analysis>}
 */
export async function analyze(puzzle, { timeLimit, signal, size, distances = false, ...flags } = {}) {
  const request =
    typeof puzzle === "string"
      ? { analyze_size: { name: puzzle, flags: named(flags), size, distances } }
      : { analyze: { ...flags, size, puzzle, distances } };
  return ask(request, { timeLimit, signal });
}

/**
 * An SVG storyboard of a solution or a proof, or of `answer` up to where it goes wrong.
 * @param {Types.Puzzle} puzzle
 * @param {{ answer?: Types.Claim, method?: Types.Method, explain?: boolean, frames?: number } & Types.Limits} [options]
 * @returns {Promise<string>}
 */
export async function draw(puzzle, { timeLimit, signal, ...options } = {}) {
  return (await ask({ draw: { ...options, puzzle } }, { timeLimit, signal })).svg;
}

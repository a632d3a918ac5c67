// The npm package. Each function is one request to an engine, which runs on another thread. The calls of a game in play
// use a small engine, so that a bundler leaves out the full one unless another call is imported.

import { full, game } from "generated:engines";
import { pack, unpack } from "./arrays.js";
import { PuzzleError } from "./error.js";
import { stringify } from "./json.js";
import { exchange } from "./pool.js";

/** @import * as Types from "./types.js" */

export { PuzzleError };

/**
 * @param {import("./pool.js").Engine} engine
 * @param {object} request
 * @param {Types.Limits} limits
 * @param {Uint8Array} [arrays]
 */
async function respond(engine, request, { timeLimit = 10, signal }, arrays) {
  if (typeof timeLimit !== "number" || !(timeLimit >= 0))
    throw new PuzzleError({ field: "timeLimit", message: "`timeLimit` is a number of seconds" });
  const job = { request: stringify(request), arrays, seconds: timeLimit, isPage: false };
  const response = await exchange(engine, job, signal);
  if (response.refusal) throw new PuzzleError(response.refusal);
  return response;
}

/** @type {(...details: Parameters<typeof respond>) => Promise<any>} */
const ask = async (...details) => (await respond(...details)).reply;

/** @param {Types.Flags} flags */
function named({ sizeLine, twoWay, pressOnly, walkFrom, walkTo, ...flags }) {
  return {
    size_line: sizeLine,
    two_way: twoWay,
    press_only: pressOnly,
    walk_from: walkFrom,
    walk_to: walkTo,
    ...flags,
  };
}

/**
 * The shortest answer that can be found, or a proof that there is none.
 * @param {Types.Puzzle} puzzle
 * @param {{ method?: Types.Method, closest?: boolean, onDoubt?: (message: string) => void } & Types.Limits} [options]
 * @returns {Promise<Types.Answer>}
 */
export async function solve(puzzle, { timeLimit, signal, onDoubt = console.warn, ...options } = {}) {
  const request = { solve: { ...options, puzzle, keeps_searching: timeLimit !== undefined } };
  const { doubt, ...answer } = await ask(game, request, { timeLimit, signal });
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
  return ask(full, { solutions: { ...options, puzzle, all, limit } }, { timeLimit, signal });
}

/**
 * A puzzle from its text, as the command reads it. An unlikely reading is told to `onDoubt`, or to the console.
 * @param {Types.PuzzleName} name
 * @param {string} text
 * @param {Types.Flags & { size?: [number, number], onDoubt?: (message: string) => void }} [options]
 * @returns {Promise<Types.Puzzle>}
 */
export async function read(name, text, { onDoubt = console.warn, ...flags } = {}) {
  const { puzzle, button_names, doubt } = await ask(full, { read: { name, text, flags: named(flags) } }, {});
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
  return ask(game, { check: { ...options, puzzle, answer } }, { timeLimit, signal });
}

/**
 * The next move after `moves`, or null if the puzzle is solved or cannot be solved from there. With `status`, the result
 * is never null, and its `status` tells those cases apart.
 * @template {boolean} [HasStatus=false]
 * @param {Types.Puzzle} puzzle
 * @param {Types.Move[]} [moves]
 * @param {{ status?: HasStatus } & Types.Limits} [options]
 * @returns {Promise<HasStatus extends true ? Types.HintStatus : Types.Hint | null>}
 */
export async function hint(puzzle, moves = [], { timeLimit, signal, status, ...options } = {}) {
  const reply = await ask(game, { hint: { ...options, puzzle, moves } }, { timeLimit, signal });
  return status ? { status: reply.status, ...reply.hint } : reply.hint;
}

/**
 * The position after `moves`, which need not solve the puzzle. An illegal move rejects.
 * @param {Types.Puzzle} puzzle
 * @param {Types.Move[]} [moves]
 * @returns {Promise<Types.Position>}
 */
export async function play(puzzle, moves = []) {
  return ask(game, { position: { puzzle, moves } }, {});
}

/**
 * The fewest presses of a toggle puzzle from each of `starts`. The time limit is for all starts together.
 * @param {Types.Puzzle} puzzle
 * @param {Types.Starts} starts
 * @param {{ onDoubt?: (message: string) => void } & Types.Limits} [options]
 * @returns {Promise<Types.Answers>}
 */
export async function solveMany(
  puzzle,
  starts,
  { timeLimit, signal, onDoubt = console.warn, ...options } = {},
) {
  const { states, shape } = pack(starts);
  const request = { solve_many: { ...options, puzzle, shape } };
  const { reply, arrays } = await respond(full, request, { timeLimit, signal }, states);
  if (reply.doubt) onDoubt(reply.doubt.message);
  return unpack(arrays.buffer, reply.starts, reply.signed);
}

/**
 * A row for each button of a toggle puzzle, with the amount by which a press turns each light.
 * @param {Types.Puzzle} puzzle
 * @returns {Promise<number[][]>}
 */
export async function matrix(puzzle) {
  return (await ask(full, { matrix: { puzzle } }, {})).matrix;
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
  const { puzzle, button_names } = await ask(full, { generate: order }, { timeLimit, signal });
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
  const reply = await ask(full, { levels: order }, { timeLimit, signal });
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
  return ask(full, request, { timeLimit, signal });
}

/**
 * An SVG storyboard of a solution or a proof, or of `answer` up to where it goes wrong.
 * @param {Types.Puzzle} puzzle
 * @param {{ answer?: Types.Claim, method?: Types.Method, explain?: boolean, frames?: number } & Types.Limits} [options]
 * @returns {Promise<string>}
 */
export async function draw(puzzle, { timeLimit, signal, ...options } = {}) {
  return (await ask(full, { draw: { ...options, puzzle } }, { timeLimit, signal })).svg;
}

/**
 * A method, taught on this puzzle step by step.
 * @param {Types.Puzzle} puzzle
 * @param {{ method?: Types.Method } & Types.Limits} [options]
 * @returns {Promise<Types.Lesson>}
 */
export async function lesson(puzzle, { timeLimit, signal, ...options } = {}) {
  return ask(full, { lesson: { ...options, puzzle } }, { timeLimit, signal });
}

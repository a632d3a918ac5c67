// The one way to the library.

import { send } from "./transport.js";

/** @import * as Data from "../../../wasm/js/data.js" */
/** @import { Guess, Sighting } from "./looks.js" */
/** @import { Story } from "../views/panels.js" */
/** @import { Board, Described, Move } from "./puzzle.js" */

/**
 * @typedef {Omit<Data.Hint, "move"> & { move: Move, story: Story }} Hint
 * @typedef {{ story: Story, count: number, solved: boolean }} Position
 * @typedef {Pick<Data.Solved, "count" | "optimal">} Best
 * @typedef {Pick<Data.Answer, "status" | "summary"> & { moves?: Move[] } & Best} Answer
 * @typedef {{ pressed: [number, number], turns: number[] }} Observation
 * @typedef {Data.Pull} Pull
 * @typedef {Data.InferredWiring} InferredWiring
 * @typedef {Data.Suspects} Suspects
 * @typedef {{ variants: Partial<Board>[], suspects: Suspects }} Diagnosis
 * @typedef {object} Replies
 * @property {{ fitting: Pick<Board, "rule" | "wrap">[], next: [number, number] | null }} infer
 * @property {InferredWiring} infer_wiring
 * @property {Diagnosis} diagnose
 * @property {{ rules: { name: string, about: string }[] }} rules
 * @property {{ sighting?: Sighting, puzzle?: Board, guess?: Guess | null, cause?: string }} see
 * @property {{ name: string }} recognize
 * @property {Described & { doubt?: Refusal }} read
 * @property {Described & { doubt?: Refusal }} describe
 * @property {{ levels: [Described, number][], shortfall: string | null }} levels
 * @property {Position} play
 * @property {{ words: string[] }} spell
 * @property {{ best: Best | null, unknown: boolean }} rate
 * @property {Answer} solve
 * @property {{ hint: Hint | null }} hint
 * @property {{ story: Story }} explain
 * @property {{ html: string }} replay
 * @property {{ pages: string[] }} worksheet
 *
 * @typedef {{ cause: string, line?: number, column?: number, remedy?: string | Record<string, number> }} Refusal
 */

/** @type {Record<string, string>} */
const ADVICE = {
  name_symbols: "; list the characters under Symbols, the unlit one first",
  give_modulus: "; set the number of States",
  say_size_line: "; say which under Size line",
  read_as_pack: "; open one at a time",
  give_size: "; if that is wrong, give its Size",
};

/** @param {NonNullable<Refusal["remedy"]>} remedy */
function advice(remedy) {
  if (typeof remedy === "string") return ADVICE[remedy] ?? "";
  const { count_from_one: states, give_square_size: side } = remedy;
  if (side) return `; if they fill a square, set Size to ${side}x${side}`;
  return `; if yours count from 1, set Symbols to ${"123456789".slice(0, states)}, and otherwise set the number of States`;
}

/** @param {Refusal} refusal */
export function inWords({ cause, line, column, remedy = "" }) {
  return (line ? `line ${line}, column ${column}: ` : "") + cause + advice(remedy);
}

/**
 * Rejects with an error whose message is meant for the user. Once cancelled, it gives no reply.
 * @template {keyof Replies} Action
 * @param {Action} action
 * @param {object} details
 * @param {AbortSignal} [signal]
 * @returns {Promise<Replies[Action]>}
 */
export async function ask(action, details, signal = undefined) {
  const { reply, refusal } = await send(JSON.stringify({ [action]: details }), signal);
  signal?.throwIfAborted();
  if (refusal) throw new Error(inWords(refusal));
  return reply;
}

/**
 * What to tell the user of a failure. A request that was cancelled is none.
 * @param {unknown} error
 */
export function complaint(error) {
  return error instanceof Error && error.name !== "AbortError" ? error.message : "";
}

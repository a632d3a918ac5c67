// The one way to the library. A WebAssembly build would replace only this file.

/** @import { Story } from "./player.js" */
/** @import { Move, Source } from "./puzzle.js" */

/**
 * @typedef {{ text: string, states?: (number | null)[][] }} Cleaned
 * @typedef {{ move: Move, words: string, remaining: number, optimal: boolean, story: Story }} Hint
 * @typedef {object} Replies
 * @property {Cleaned} read
 * @property {Cleaned} generate
 * @property {{ story: Story, count: number, solved: boolean }} play
 * @property {{ best: { count: number, optimal: boolean } | null }} rate
 * @property {{ hint: Hint | null }} hint
 * @property {{ story: Story }} solve
 */

/**
 * Rejects with an error whose message is meant for the user.
 * @template {keyof Replies} Action
 * @param {Action} action
 * @param {Source} puzzle
 * @param {object} [details]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Replies[Action]>}
 */
export async function ask(action, puzzle, details = {}, signal = undefined) {
  const body = JSON.stringify({ action, puzzle, ...details });
  const response = await fetch("api/v1", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body,
    signal,
  }).catch((error) => {
    throw signal?.aborted ? error : new Error("Rookwise has stopped. Start it again with `rookwise serve`.");
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.message);
  return reply;
}

/**
 * What to tell the user of a failure. A request that was cancelled is none.
 * @param {unknown} error
 */
export function complaint(error) {
  return error instanceof Error && error.name !== "AbortError" ? error.message : "";
}

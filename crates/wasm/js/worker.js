// Runs inside a thread, and answers one request at a time. The bundle names these exports `engine`.

import { exchange, initSync } from "generated:glue";

/** @import { Job, Done } from "./pool.js" */

/**
 * @param {Job & { module: WebAssembly.Module }} job
 * @returns {Done}
 */
export function answer({ module, request, seconds, isPage }) {
  // This does nothing after the first time.
  const { memory } = initSync({ module });
  return { response: exchange(request, seconds, isPage), bytes: memory.buffer.byteLength };
}

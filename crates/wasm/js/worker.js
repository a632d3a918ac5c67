// Runs inside a thread, and answers one request at a time. The bundle names these exports `engine`.

import { exchange, initSync } from "generated:glue";

/** @import { Job, Done } from "./pool.js" */

/**
 * @param {Job & { module: WebAssembly.Module }} job
 * @returns {Done}
 */
export function answer({ module, request, arrays = new Uint8Array(), seconds, isPage }) {
  // This does nothing after the first time.
  const { memory } = initSync({ module });
  const response = exchange(request, arrays, seconds, isPage);
  const end = response.indexOf("\n".charCodeAt(0));
  const json = new TextDecoder().decode(response.subarray(0, end));
  return { json, arrays: response.slice(end + 1), memory: memory.buffer.byteLength };
}

// The puzzle and the moves made on it, in the fragment of the address: `#v1.` and then JSON in base64url.
// People keep links, so version 1 must open for ever.

/** @import { Move, Source } from "./puzzle.js" */

/** @typedef {{ puzzle: Source, moves: Move[] }} Saved */

const PREFIX = "#v1.";
/** Browsers refuse much longer addresses. */
const MOST_BYTES = 700_000;

/**
 * @param {Saved} saved
 * @returns {string | null} The fragment, unless the puzzle is too large for one.
 */
export function toFragment(saved) {
  const bytes = new TextEncoder().encode(JSON.stringify(saved));
  if (bytes.length > MOST_BYTES) return null;
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} fragment
 * @returns {Saved}
 */
export function fromFragment(fragment) {
  if (/^#v\d+\./.test(fragment) && !fragment.startsWith(PREFIX))
    throw new Error("This link was made by a newer Rookwise.");
  try {
    const binary = atob(fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
    const { puzzle, moves = [] } = JSON.parse(
      new TextDecoder().decode(Uint8Array.from(binary, (byte) => byte.charCodeAt(0))),
    );
    return { puzzle, moves };
  } catch (cause) {
    throw new Error("This link is damaged; perhaps it was cut short.", { cause });
  }
}

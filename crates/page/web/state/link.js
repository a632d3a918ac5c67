// The puzzle and the moves made on it, in the fragment of the address: `#v2.` and then JSON in base64url.
// People keep links, so every version must open for ever.

import { ask } from "./api.js";
import { unsetIn } from "./parts.js";
import { adopted } from "./puzzle.js";

/** @import { Part } from "./parts.js" */
/** @import { Move, Puzzle } from "./puzzle.js" */

/** @typedef {{ puzzle: Puzzle, moves: Move[], unset?: Part[] }} Saved */

const VERSION = 2;
/** Browsers refuse much longer addresses. */
const MOST_BYTES = 700_000;

/**
 * The part of a step that a link holds.
 * @param {import("./timeline.js").Step} step
 * @returns {Saved}
 */
export function savedOf({ puzzle, moves, made, unset }) {
  return { puzzle, moves: moves.slice(0, made), ...(unset.length > 0 && { unset }) };
}

/**
 * @param {Saved} saved
 * @returns {string | null} The fragment, unless the puzzle is too large for one.
 */
export function toFragment(saved) {
  const bytes = new TextEncoder().encode(JSON.stringify(saved));
  if (bytes.length > MOST_BYTES) return null;
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#v${VERSION}.` + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} fragment
 * @returns {Promise<Saved>}
 */
export async function fromFragment(fragment) {
  const [, version, base64url = ""] = fragment.match(/^#v(\d+)\.(.*)/) ?? [];
  if (Number(version) > VERSION) throw new Error("This link was made by a newer Rookwise.");
  const { puzzle, moves, unset } = decoded(base64url);
  const described = await (version === "1" ? readVersion1(puzzle) : ask("describe", { puzzle }));
  return { puzzle: adopted(described), moves, unset: unsetIn(adopted(described), unset) };
}

/**
 * In version 1 the puzzle is text with the command's flags, which only a board takes notice of.
 * @param {Record<string, any>} puzzle
 */
function readVersion1({ name, text, rule, stencil, modulus, wrap, goal, target, symbols, size_line }) {
  const flags = { rule, stencil, modulus, wrap, goal, target, symbols, size_line };
  return ask("read", { name, text, flags: ["fridge", "toggle", "lights-out"].includes(name) ? flags : {} });
}

/**
 * @param {string} base64url
 * @returns {{ puzzle: Record<string, any>, moves: Move[], unset: string[] }}
 */
function decoded(base64url) {
  try {
    const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
    const {
      puzzle,
      moves = [],
      unset = [],
    } = JSON.parse(new TextDecoder().decode(Uint8Array.from(binary, (byte) => byte.charCodeAt(0))));
    if (!puzzle) throw new TypeError("The link has no puzzle.");
    return { puzzle, moves: [...moves], unset: [...unset] };
  } catch (cause) {
    throw new Error("This link is damaged; perhaps it was cut short.", { cause });
  }
}

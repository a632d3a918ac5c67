// The examples and the recent games as tiles, each with a small likeness.

import { view } from "../views/dom.js";
import { EXAMPLES } from "../state/examples.js";
import { card, errorLine } from "./fields.js";
import { open } from "../state/game.js";
import { savedOf } from "../state/link.js";
import { isSame } from "../state/puzzle.js";
import { movesMade } from "../state/recent.js";
import { state } from "../state/store.js";
import { partsOf } from "../state/wording.js";

/** @import { Puzzle } from "../state/puzzle.js" */
/** @import { Recent } from "../state/recent.js" */

/** A likeness shows this many rows and columns. */
const MOST_LINES = 8;

/** @param {Puzzle} puzzle */
export function likeness(puzzle) {
  /** @type {(number | null)[][]} */
  let rows;
  if (puzzle.kind === "paint")
    rows = puzzle.picture.map((row) => [...row].map((cell) => 1 + ((parseInt(cell, 36) || 0) % 10)));
  else if (puzzle.kind === "chips")
    rows = puzzle.start.map((row) => [...row.join("")].slice(0, 4).map(Number));
  else if (puzzle.kind === "wired" && puzzle.stops)
    rows = puzzle.start
      .flat()
      .map((state) =>
        Array.from({ length: Number([puzzle.modulus].flat()[0]) }, (_, at) => (at === state ? 3 : 0)),
      );
  else rows = puzzle.kind === "wired" ? [puzzle.start.flat().slice(0, 3)] : puzzle.start;
  rows = rows.slice(0, MOST_LINES).map((row) => row.slice(0, MOST_LINES));
  const isLit = puzzle.kind === "chips" || ("modulus" in puzzle && puzzle.modulus === 2);
  const dot = (/** @type {number | null} */ cell) => {
    const fill = cell && (isLit ? "var(--lit)" : state.game.start.palette[cell - 1]);
    return view("i", { style: { fill: cell === null ? "none" : fill || undefined } });
  };
  const isRound =
    puzzle.kind === "wired" || puzzle.kind === "chips" || ("rule" in puzzle && puzzle.rule === "hex");
  const properties = { class: isRound ? "likeness round" : "likeness", style: { columns: rows[0].length } };
  return view("span", { ...properties, "aria-hidden": "true" }, rows.flat().map(dot));
}

export function galleryCard() {
  const tile = (/** @type {(typeof EXAMPLES)[number]} */ { title, about, puzzle }) => {
    const onclick = () => open("gallery", { puzzle });
    const properties = {
      type: "button",
      name: title,
      onclick,
      "aria-current": String(isSame(puzzle, state.game.puzzle)),
    };
    return view("button", properties, likeness(puzzle), view("span", {}, title, view("small", {}, about)));
  };
  const tiles = view(
    "nav",
    { id: "gallery", class: "choices", "aria-label": "Examples" },
    EXAMPLES.map(tile),
  );
  return card("Examples", errorLine("gallery"), tiles);
}

/**
 * The title of an example, or else the size and the rules.
 * @param {Recent} recent
 */
function nameOf({ title, saved: { puzzle, unset = [] } }) {
  const example = EXAMPLES.find((example) => isSame(example.puzzle, puzzle));
  const isTelling = (/** @type {string} */ part) =>
    !part.includes("goal") && part !== "2 states" && !(unset.includes("rule") && part.includes("rule"));
  return example?.title ?? partsOf(title).filter(isTelling).slice(0, 3).join(", ");
}

export function recentCard() {
  const others = state.recent.filter(({ saved }) => !isSame(saved, savedOf(state.game)));
  const tile = (/** @type {Recent} */ recent, /** @type {number} */ place) => {
    const { time, saved, isSolved } = recent;
    const when = new Date(time).toLocaleString("en", {
      month: "short",
      day: "numeric",
      hour: "numeric",
      minute: "2-digit",
    });
    const count = movesMade(saved);
    const progress = isSolved
      ? `Solved in ${count}`
      : count
        ? `${count} ${count > 1 ? "moves" : "move"} made`
        : "Edited";
    const onclick = () => open("recent", saved, saved.unset ? "Edit" : "Play");
    return view(
      "button",
      { type: "button", name: `Recent ${place + 1}`, onclick },
      likeness(saved.puzzle),
      view("span", {}, nameOf(recent), view("small", {}, `${progress}, ${when}`)),
    );
  };
  const tiles = view("nav", { class: "choices", "aria-label": "Recent" }, others.map(tile));
  return others.length > 0 && card("Recent", errorLine("recent"), tiles);
}

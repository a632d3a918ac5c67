// The examples and the recent games as tiles, each with a small likeness.

import { view } from "../views/dom.js";
import { EXAMPLES } from "../state/examples.js";
import { card, errorLine } from "./fields.js";
import { open } from "../state/game.js";
import { isSame } from "../state/puzzle.js";
import { state } from "../state/store.js";

/** @import { Puzzle } from "../state/puzzle.js" */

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

export function recentCard() {
  const others = state.recent.filter(({ game }) => game !== state.game.game);
  const tile = (
    /** @type {(typeof others)[number]} */ { game, title, time, saved },
    /** @type {number} */ place,
  ) => {
    const when = new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
    const { length } = saved.moves;
    const about = view(
      "small",
      {},
      length ? `${length} ${length > 1 ? "moves" : "move"} made, ${when}` : when,
    );
    const onclick = () => open("recent", { ...saved, game }, saved.unset ? "Edit" : "Play");
    const properties = { type: "button", name: `Recent ${place + 1}`, onclick };
    return view("button", properties, likeness(saved.puzzle), view("span", {}, title.split(", ")[0], about));
  };
  const tiles = view("nav", { class: "choices", "aria-label": "Recent" }, others.map(tile));
  return others.length > 0 && card("Recent", errorLine("recent"), tiles);
}

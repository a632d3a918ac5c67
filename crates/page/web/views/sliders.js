// Draws the lights of a lock as knobs on tracks, one below the other.

import { drawControl, moveFocus, oneTabStop } from "./control.js";
import { view } from "./dom.js";

/** @import { Controls, Panel, Tile } from "./panels.js" */

/** The height of a track, and the room for one position, in tiles. */
const [HEIGHT, STEP] = [0.85, 1];
/** A track with more positions than this gets no longer, and its notches get narrower. */
const MOST_STEPS = 9;

/**
 * @param {Panel} panel
 * @param {Controls} controls
 * @param {boolean} hasCompany
 */
export function drawSliders({ title, rows, columns, tiles }, controls, hasCompany) {
  const labelOf = (/** @type {number} */ light) =>
    rows.length > 1 ? String(light + 1) : columns[light].label;
  const most = Math.max(...tiles.map(([, , , , states = 0]) => states));
  const length = STEP * Math.min(most, MOST_STEPS);
  const margin = 0.4 + 0.17 * Math.max(...tiles.map((_, light) => labelOf(light).length));
  const slider = (/** @type {Tile} */ tile, /** @type {number} */ light) => {
    const [row, column] = [
      rows[Math.floor(light / columns.length)].index,
      columns[light % columns.length].index,
    ];
    const [text, , own, state = 0, states = 0, , track] = tile;
    const label = labelOf(light);
    const notch = (/** @type {unknown} */ _, /** @type {number} */ position) => {
      const control = controls.tile?.(row, column, tile, position) ?? {};
      const properties = { class: position === track?.goal ? "notch goal" : "notch" };
      if (!control.press) return view("span", properties);
      const identity = { name: `Slider ${label} to ${position}`, "data-place": `${light},${position}` };
      return drawControl(control, { ...properties, ...identity }, identity.name, []);
    };
    const goal = typeof track?.goal === "number" ? `, goal ${track.goal}` : "";
    const properties = {
      class: `track ${track?.wraps ? "wraps" : ""} ${controls.tile?.(row, column, tile).mark ?? own}`,
      role: "group",
      "aria-label": `Slider ${label}: ${text}${goal}${track?.wraps ? ", wraps round" : ""}`,
      style: { state, states, length: (length * states) / most },
    };
    return view(
      "div",
      { class: "line" },
      view("span", { class: "heading row" }, view("span", {}, label)),
      view("div", properties, Array.from({ length: states }, notch), view("span", { class: "knob" }, text)),
    );
  };
  const figure = view(
    "figure",
    { style: { margin, scale: 1, height: HEIGHT } },
    (hasCompany || title.includes("(")) && view("figcaption", {}, title),
    view("div", { class: "grid sliders", onkeydown: moveFocus, ...oneTabStop }, tiles.map(slider)),
  );
  return { figure, scale: 1, width: margin + length + 0.2, height: HEIGHT * tiles.length };
}

// Marks the parts of an impossible puzzle that may have been copied wrongly.

import { state } from "./store.js";

/** @import { Panel, Tile } from "../views/panels.js" */

/**
 * The panels of the start, with a mark on each suspect light and a question mark beside each suspect lever.
 * @returns {Panel[]}
 */
export function panelsWithSuspects() {
  const { start, photo } = state.game;
  const { lights = [], buttons = [] } = state.findings.diagnosis?.suspects ?? {};
  return start.frames[0].panels.map((panel) => {
    if (panel.role === "buttons" && buttons.length)
      return {
        ...panel,
        rows: panel.rows.map((row) => ({ ...row, isSuspect: buttons.includes(row.index) })),
      };
    if (panel.role !== "board" || !lights.length) return panel;
    const width = panel.columns.length;
    const unsure = lights.filter(([light]) => unsureLights().includes(light));
    const marks = new Map(
      lights.map((own) => [
        own[0],
        photo && unsure.length && !unsure.includes(own) ? "suspect later" : "suspect",
      ]),
    );
    const tiles = panel.tiles.map((tile, place) => {
      const light = panel.rows[Math.floor(place / width)].index * width + panel.columns[place % width].index;
      return /** @type {Tile} */ (tile.with(2, marks.get(light) ?? tile[2]));
    });
    return { ...panel, tiles };
  });
}

/** The lights that the reading of the picture was unsure of. */
export function unsureLights() {
  const { unsure = [], cells = [[]] } = state.game.photo?.sighting ?? {};
  return unsure.map(([row, column]) => row * cells[0].length + column);
}

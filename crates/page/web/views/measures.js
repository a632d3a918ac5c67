// The room that a panel takes, in tiles.

/** @import { Controls, Panel, Tile } from "./panels.js" */

/** A target, and a wiring that cannot be clicked, are drawn this much smaller than the board. */
const ASIDE = 0.7;
/** A longer queue goes on in further lines. */
const CHIPS_IN_A_LINE = 10;

/**
 * @param {Panel} panel
 * @param {Controls} controls
 */
export function marginOf({ rows, role }, controls) {
  if (rows.length === 1 && role !== "buttons" && !controls.row) return 0;
  const label = longest(rows.map(({ label }) => label));
  if (controls.back) return 2 + Math.max(0.6, 0.17 * label);
  return Math.max(controls.row ? 1 : 0.45, label > 2 ? 0.5 + 0.2 * label : 0.4 * label);
}

/** @param {string[]} texts */
function longest(texts) {
  return texts.reduce((most, text) => Math.max(most, text.length), 0);
}

/**
 * How many half tiles a row of hexagons lies to the right of the leftmost row.
 * @param {Pick<Panel, "shape" | "rows">} panel
 * @param {number} down
 */
export function riseOf({ shape, rows }, down) {
  return shape === "hexagons mirrored" ? down : rows.length - 1 - down;
}

/**
 * How many holes each row of hexagons starts with, and the empty room that those at both ends leave.
 * @param {Panel} panel
 * @param {Controls} controls
 */
function trimOf({ shape, rows, columns, tiles }, controls) {
  const isSeen = (/** @type {Tile} */ tile) => tile[1] !== "hole" || controls.tile?.(0, 0, tile).press;
  const lines = shape.startsWith("hexagons")
    ? rows.map((_, down) => tiles.slice(down * columns.length, (down + 1) * columns.length))
    : [[]];
  const leads = lines.map((line) => Math.max(line.findIndex(isSeen), 0));
  if (!shape.startsWith("hexagons")) return { leads, left: 0, right: 0 };
  const left = Math.min(...leads.map((lead, down) => lead + riseOf({ shape, rows }, down) / 2));
  const right = Math.min(
    ...lines.map(
      (line, down) =>
        columns.length -
        1 -
        line.findLastIndex(isSeen) +
        (rows.length - 1 - riseOf({ shape, rows }, down)) / 2,
    ),
  );
  return { leads, left, right };
}

/**
 * The room that a panel takes, in tiles of the board.
 * @param {Panel} panel
 * @param {Controls} controls
 * @param {Panel[]} panels
 * @param {number} indent
 */
export function measure(panel, controls, panels, indent) {
  const texts = (/** @type {Panel} */ { tiles }) => tiles.map(([text]) => text);
  const names = longest(panel.columns.map(({ label }) => label));
  const chips = panel.shape === "queues" ? longest(panels.flatMap(texts).concat("00")) : 0;
  const tall = chips ? 0.45 + 0.55 * Math.ceil(chips / CHIPS_IN_A_LINE) : 1;
  const wide = chips
    ? 0.55 + 0.38 * Math.min(chips, CHIPS_IN_A_LINE)
    : Math.max(1, 0.2 * Math.min(names, 12), panel.shape === "dials" ? 0 : 0.26 * longest(texts(panel)));
  const [margin, trim] = [marginOf(panel, controls) || indent, trimOf(panel, controls)];
  const note = longest(panel.rows.map(({ note }) => note ?? ""));
  const [notes, below] = [
    note && Math.max(0.7, 0.18 * note),
    panel.columns.some(({ note }) => note) ? 0.7 : 0,
  ];
  const top = controls.column ? 1 : 0.45;
  const slant = panel.shape.startsWith("hexagons") ? (panel.rows.length - 1) / 2 : 0;
  const scale = panel.role === "board" || chips || controls.tile || controls.row ? 1 : ASIDE;
  const width = scale * (margin + wide * panel.columns.length + slant + notes - trim.left - trim.right);
  return {
    wide,
    tall,
    margin,
    top,
    notes,
    scale,
    trim,
    width,
    height: scale * (top + tall * panel.rows.length + below),
  };
}

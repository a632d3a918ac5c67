// Draws the frames that the library makes. It knows no rules and makes no moves.

import { drawControl, moveFocus, oneTabStop } from "./control.js";
import { view } from "./dom.js";
import { marginOf, measure, riseOf } from "./measures.js";
import { drawPath } from "./path.js";
import { drawSliders } from "./sliders.js";
import { drawTile } from "./tile.js";

/** @import { Control } from "./control.js" */
/** @import { View } from "./dom.js" */

/**
 * @typedef {{ wraps: boolean, goal: number | null }} Track
 * @typedef {[text: string, tone: string | number | string[], mark: string, state?: number, states?: number, sign?: "locked" | "walker" | "exit",
 *   track?: Track, face?: string]} Tile The face is the CSS background of a tile from the user's picture.
 * @typedef {{ index: number, label: string, note?: string, isSuspect?: boolean }} Heading
 * @typedef {object} Panel
 * @property {string} title
 * @property {"board" | "target" | "buttons"} role
 * @property {"squares" | "squares handles" | "hexagons" | "hexagons mirrored" | "dials" | "queues"} shape
 * @property {Heading[]} rows
 * @property {Heading[]} columns
 * @property {Tile[]} tiles
 * @typedef {{ caption: string, panels: Panel[] }} Frame
 * @typedef {{ title: string, description: string, summary: string, palette: string[], lesson: number,
 *   frames: Frame[] }} Story
 *
 * @typedef {object} Controls Rows and columns count from 0.
 * @property {(row: number, column: number, tile: Tile, position?: number) => Control} [tile] A slider has a control
 *   for each position.
 * @property {(row: number) => Control} [row]
 * @property {(row: number) => Control | undefined} [back] With it a row has an arrow each way, and `row` is forwards.
 * @property {(column: number) => Control} [column]
 * @property {number[][]} [path] The places of tiles that can be pressed, through which a line is drawn.
 */

/** More tiles than this are drawn without glow or motion, which would make them slow. */
const MOST_ADORNED = 900;

/**
 * The tiles are as large as lets all panels fit the stage, side by side or one above the other.
 * @param {Panel[]} panels
 * @param {string[]} palette
 * @param {(panel: Panel) => Controls | undefined} [controlsFor]
 */
export function drawPanels(panels, palette, controlsFor) {
  const drawn = panels.map((panel) => {
    const controls = controlsFor?.(panel) ?? {};
    if (panel.role === "board" && panel.tiles[0]?.[6]) return drawSliders(panel, controls, panels.length > 1);
    // A row of dials stands over the columns of its wiring.
    const wiring = panel.rows.length === 1 && panels.find(({ role }) => role === "buttons");
    const measures = measure(
      panel,
      controls,
      panels,
      wiring ? marginOf(wiring, controlsFor?.(wiring) ?? {}) : 0,
    );
    return { ...measures, figure: drawPanel(panel, palette, controls, measures, panels.length > 1) };
  });
  const [widths, heights] = [drawn.map(({ width }) => width), drawn.map(({ height }) => height)];
  const sum = (/** @type {number[]} */ numbers) => numbers.reduce((total, number) => total + number, 0);
  const [main, asides] = [true, false].map((isMain) => drawn.filter(({ scale }) => (scale === 1) === isMain));
  const style = {
    count: panels.length,
    "main-across": sum(main.map(({ width }) => width)),
    "main-down": sum(main.map(({ height }) => height)),
    "aside-across": sum(asides.map(({ width }) => width)) || 1,
    "aside-down": sum(asides.map(({ height }) => height)) || 1,
    across: sum(widths),
    tallest: Math.max(...heights),
    widest: Math.max(...widths),
    down: sum(heights),
  };
  const figures = drawn.map(({ figure }) => figure);
  const stage = {
    class: "stage",
    role: "group",
    "aria-label": "Puzzle",
    tabindex: controlsFor ? undefined : 0,
    drawn: (/** @type {HTMLElement} */ element) => followMove(element, panels[0]),
  };
  return view(
    "div",
    stage,
    view("div", { class: controlsFor ? "panels pressed" : "panels", style }, figures),
  );
}

/**
 * Scrolls a stage that is too small for its board to each new move.
 * @param {HTMLElement} stage
 * @param {Panel | undefined} panel
 */
function followMove(stage, panel) {
  const isMarked = (/** @type {Tile} */ [, , mark]) =>
    ["acted", "last", "wrong", "key", "suspect"].includes(mark);
  const move = String([panel?.tiles.findIndex(isMarked), panel?.rows[0]?.index, panel?.columns[0]?.index]);
  if (stage.dataset.move === move) return;
  stage.dataset.move = move;
  const [tile, box] = [
    stage.querySelector(".acted, .last, .wrong, .key, .suspect")?.getBoundingClientRect(),
    stage.getBoundingClientRect(),
  ];
  if (!tile) return;
  if (tile.left < box.left || tile.right > box.right)
    stage.scrollLeft += tile.left - box.left - box.width / 2;
  if (tile.top < box.top || tile.bottom > box.bottom) stage.scrollTop += tile.top - box.top - box.height / 2;
}

/**
 * @param {Panel} panel
 * @param {string[]} palette
 * @param {Controls} controls
 * @param {ReturnType<typeof measure>} measures
 * @param {boolean} hasCompany
 */
function drawPanel(panel, palette, controls, { wide, tall, margin, top, notes, scale, trim }, hasCompany) {
  const { rows, columns, role, shape } = panel;
  const note = (/** @type {Heading} */ { note }) => view("span", { class: "note" }, note);
  const line = (/** @type {number} */ down, /** @type {View[]} */ cells) =>
    view(
      "div",
      {
        class: rows[down]?.isSuspect ? "line suspect" : "line",
        style: { rise: riseOf(panel, Math.max(down, 0)), lead: trim.leads[down] },
      },
      cells,
    );
  const corner = view("span", { class: "corner" });
  const lines = [
    line(-1, [
      corner,
      ...columns.map((column, right) => drawHeading(column, "column", [-1, right], controls.column)),
    ]),
    ...rows.map((row, down) => {
      const tiles = columns.map((column, right) => {
        const tile = panel.tiles[down * columns.length + right];
        const place = {
          name: `${panel.title.replace(/ \(.*/, "")} ${row.index + 1} ${column.index + 1}`,
          down,
          right,
          // The columns of hexagons slant, so each tile has the number of its column.
          number: shape.startsWith("hexagons") && column.label,
        };
        const words = `${role === "buttons" ? "" : "Row "}${row.label}, column ${column.label}`;
        return drawTile(
          tile,
          shape,
          palette,
          place,
          words,
          controls.tile?.(row.index, column.index, tile) ?? {},
        );
      });
      const heading = controls.back
        ? drawArrows(row, down, controls)
        : marginOf(panel, controls)
          ? drawHeading(row, "row", [down, -1], controls.row)
          : corner;
      return line(down, [heading, ...tiles, ...(row.note ? [note(row)] : [])]);
    }),
  ];
  if (columns.some(({ note }) => note)) lines.push(line(rows.length - 1, [corner, ...columns.map(note)]));
  const grid = {
    class: `grid ${shape} ${role} ${panel.tiles.length > MOST_ADORNED ? "dense" : ""}`,
    onkeydown: moveFocus,
    ...oneTabStop,
  };
  return view(
    "figure",
    {
      class: scale < 1 && "aside",
      style: { wide, tall, margin, top, notes, scale, left: trim.left, right: trim.right },
    },
    (hasCompany || panel.title.includes("(")) && view("figcaption", {}, panel.title),
    view("div", grid, lines, controls.path && drawPath(controls.path)),
  );
}

/**
 * The name of a button between its two arrows. A button that goes one way has only the right arrow.
 * @param {Heading} heading
 * @param {number} down
 * @param {Controls} controls
 */
function drawArrows({ index, label }, down, { back, row }) {
  /** @type {(control: Control | undefined, way: string, place: number) => View} */
  const arrow = (control, way, place) => {
    if (!control) return view("span");
    const name = `${label} ${way}`;
    const properties = {
      class: `lever ${way} ${control.mark ?? ""}`,
      name,
      "data-place": `${down},${place}`,
    };
    return drawControl(control, properties, name, [view("span")]);
  };
  return view(
    "span",
    { class: "heading row arrows" },
    arrow(back?.(index), "left", -2),
    view("span", { title: label }, label),
    arrow(row?.(index), "right", -1),
  );
}

/**
 * @param {Heading} heading
 * @param {"row" | "column"} kind
 * @param {[number, number]} place
 * @param {((index: number) => Control) | undefined} controlOf
 */
function drawHeading({ index, label }, kind, place, controlOf) {
  const text = view("span", {}, label);
  if (!controlOf) return view("span", { class: `heading ${kind}`, title: label }, text);
  const control = controlOf(index);
  const name = `${kind} ${label}`;
  const properties = {
    class: `heading ${kind} lever ${control.mark ?? ""}`,
    name,
    "data-place": String(place),
  };
  return drawControl(control, properties, name, [text]);
}

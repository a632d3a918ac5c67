// Draws the frames that the library makes. It knows no rules and makes no moves.

import { drawControl, moveFocus, oneTabStop } from "./control.js";
import { view } from "./dom.js";
import { drawSliders } from "./sliders.js";

/** @import { Control } from "./control.js" */
/** @import { View } from "./dom.js" */

/**
 * @typedef {{ wraps: boolean, goal: number | null }} Track
 * @typedef {[text: string, tone: string | number, mark: string, state?: number, states?: number, isLocked?: boolean,
 *   track?: Track, face?: string]} Tile The face is the CSS background of a tile from the user's picture.
 * @typedef {{ index: number, label: string, note?: string }} Heading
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
 */

/** @type {Record<string, string>} */
const MARK_MEANINGS = {
  acted: "the move",
  received: "receives",
  changed: "changed",
  wrong: "wrong",
  key: "marked",
  faded: "left out",
  picked: "picked",
  asked: "press this one",
};
/** A target, and a wiring that cannot be clicked, are drawn this much smaller than the board. */
const ASIDE = 0.7;
/** A longer queue goes on in further lines. */
const CHIPS_IN_A_LINE = 10;
/** More tiles than this are drawn without glow or motion, which would make them slow. */
const MOST_ADORNED = 900;
/** A state up to this is drawn as so many pips, which cannot be taken for a count of presses. */
const MOST_PIPS = 6;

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
  const style = {
    count: panels.length,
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
  return view("div", stage, view("div", { class: "panels", style }, figures));
}

/**
 * Scrolls a stage that is too small for its board to each new move.
 * @param {HTMLElement} stage
 * @param {Panel | undefined} panel
 */
function followMove(stage, panel) {
  const isMarked = (/** @type {Tile} */ [, , mark]) => ["acted", "wrong", "key"].includes(mark);
  const move = String([panel?.tiles.findIndex(isMarked), panel?.rows[0]?.index, panel?.columns[0]?.index]);
  if (stage.dataset.move === move) return;
  stage.dataset.move = move;
  const [tile, box] = [
    stage.querySelector(".acted, .wrong, .key")?.getBoundingClientRect(),
    stage.getBoundingClientRect(),
  ];
  if (!tile) return;
  if (tile.left < box.left || tile.right > box.right)
    stage.scrollLeft += tile.left - box.left - box.width / 2;
  if (tile.top < box.top || tile.bottom > box.bottom) stage.scrollTop += tile.top - box.top - box.height / 2;
}

/**
 * @param {Panel} panel
 * @param {Controls} controls
 */
function marginOf({ rows, role }, controls) {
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
function riseOf({ shape, rows }, down) {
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
function measure(panel, controls, panels, indent) {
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
      { class: "line", style: { rise: riseOf(panel, Math.max(down, 0)), lead: trim.leads[down] } },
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
    { style: { wide, tall, margin, top, notes, scale, left: trim.left, right: trim.right } },
    (hasCompany || panel.title.includes("(")) && view("figcaption", {}, panel.title),
    view("div", grid, lines),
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

/**
 * @param {Tile} tile
 * @param {Panel["shape"]} shape
 * @param {string[]} palette
 * @param {{ name: string, down: number, right: number, number: string | false }} place
 * @param {string} words
 * @param {Control} control
 */
function drawTile(
  [text, tone, own, state, states, isLocked, track, picture],
  shape,
  palette,
  { name, down, right, number },
  words,
  control,
) {
  const mark = control.mark ?? own;
  const isLamp = !track && states === 2 && /^[01+-]$/.test(text);
  const look = lookOf(shape, isLamp, Boolean(states && !track));
  const shown = tone === "hole" ? "" : text;
  const twoStates = look === "fridge-handle" ? ["open", "closed"] : ["off", "on"];
  const meaning = isLamp
    ? twoStates[state ?? 0]
    : look === "queue" && text === "-"
      ? "empty"
      : shown || (tone === "hole" ? "hole" : "empty");
  const classes = [
    look,
    typeof tone === "number" ? "colored" : tone,
    mark,
    picture && "pictured",
    isLocked && "locked",
    text === "." && "blank",
  ];
  const properties = {
    class: `tile ${classes.filter(Boolean).join(" ")}`,
    name,
    "data-place": `${down},${right}`,
    style: {
      fill: typeof tone === "number" ? palette[tone] : undefined,
      turn: look === "dial" && states ? (state ?? 0) / states : undefined,
      states: look === "dial" ? states : undefined,
      letters: shown.length,
      picture,
    },
  };
  const chips = () => [...shown].map((chip) => view("i", { "data-chip": chip }, chip));
  const hasPips = look === "flat" && !track && text === String(state) && Number(states) <= MOST_PIPS + 1;
  const pips = hasPips ? Array.from({ length: Number(state) }, () => view("i")) : [];
  const face = view(
    "span",
    { class: "face", "data-column": tone !== "hole" && number },
    look === "queue"
      ? chips()
      : [
          view("span", { hidden: isLamp || hasPips }, shown),
          hasPips && view("span", { class: "pips" }, pips),
        ],
  );
  const remarks = [meaning, isLocked && "locked", MARK_MEANINGS[mark]].filter(Boolean).join(", ");
  return drawControl(control, properties, `${words}: ${remarks}`, [face]);
}

/**
 * @param {Panel["shape"]} shape
 * @param {boolean} isLamp
 * @param {boolean} comesRound
 */
function lookOf(shape, isLamp, comesRound) {
  if (shape === "queues") return "queue";
  if (isLamp) return shape === "squares handles" ? "fridge-handle" : "lamp";
  return comesRound && shape === "dials" ? "dial" : "flat";
}

// Draws the frames that the library makes, and steps through them. It knows no rules and makes no moves.
// The exported replay is this file after dom.js, so it may import nothing else.

import { button, element, redraw } from "./dom.js";

/**
 * @typedef {[text: string, tone: string | number, mark: string]} Tile
 * @typedef {{ index: number, label: string, note?: string }} Heading
 * @typedef {"board" | "target" | "buttons"} Role
 * @typedef {{ title: string, role: Role, aside: boolean, rows: Heading[], columns: Heading[], tiles: Tile[] }} Panel
 * @typedef {{ caption: string, panels: Panel[] }} Frame
 * @typedef {{ title: string, summary: string, palette: string[], lesson: number, frames: Frame[] }} Story
 *
 * @typedef {object} Handlers What can be clicked in a panel. Rows and columns count from 0.
 * @property {(row: number, column: number) => void} [tile]
 * @property {(row: number) => void} [row]
 * @property {(column: number) => void} [column]
 * @property {[number, number]} [selected]
 */

const MILLISECONDS_A_MOVE = 900;
const MILLISECONDS_A_CHARACTER = 45;
/** @type {Record<string, string>} */
const MARK_MEANINGS = {
  acted: "the move",
  changed: "changed",
  wrong: "wrong",
  key: "marked",
  faded: "peeled",
};
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {Story} story
 * @param {number} index
 * @param {(panel: Panel) => Handlers | undefined} [handlersFor]
 */
export function drawFrame(story, index, handlersFor) {
  const panels = story.frames[index].panels;
  const drawn = panels.map((panel) => drawPanel(panel, story.palette, handlersFor?.(panel) ?? {}));
  return element("div", { className: panels.length > 1 ? "panels several" : "panels" }, ...drawn);
}

/**
 * @param {Panel} panel
 * @param {string[]} palette
 * @param {Handlers} handlers
 */
function drawPanel(panel, palette, handlers) {
  const grid = element("div", { className: "grid" });
  const longest = Math.max(...panel.tiles.map(([text]) => text.length), 1);
  grid.style.setProperty("--columns", String(panel.columns.length));
  grid.style.setProperty("--side", String(Math.max(panel.rows.length, panel.columns.length)));
  grid.style.setProperty("--characters", String(longest));
  grid.classList.toggle("wordy", longest > 2);

  const note = (/** @type {string | undefined} */ text) => element("span", { className: "note" }, text);
  const across = (/** @type {Node[]} */ cells) => grid.append(note(""), ...cells, note(""));
  across(panel.columns.map((column) => drawHeading(column, "column", handlers.column)));
  /** @type {HTMLElement[][]} */
  const tiles = panel.rows.map((row, down) =>
    panel.columns.map((column, right) => {
      const tile = panel.tiles[down * panel.columns.length + right];
      return drawTile(
        tile,
        `${panel.title} ${row.index + 1} ${column.index + 1}`,
        [row.index, column.index],
        palette,
        handlers,
      );
    }),
  );
  panel.rows.forEach((row, down) =>
    grid.append(drawHeading(row, "row", handlers.row), ...tiles[down], note(row.note)),
  );
  if (panel.columns.some((column) => column.note)) across(panel.columns.map((column) => note(column.note)));
  if (handlers.tile && tiles.length) moveFocusByArrows(tiles);
  return element(
    "figure",
    {},
    element("figcaption", {}, panel.title),
    element("div", { className: "scroller" }, grid),
  );
}

/**
 * @param {Heading} heading
 * @param {"row" | "column"} kind
 * @param {((index: number) => void) | undefined} onclick
 */
function drawHeading({ index, label }, kind, onclick) {
  if (!onclick) return element("span", { className: "heading" }, label);
  const name = `${kind} ${label}`;
  return button(label, () => onclick(index), { className: "heading", name, ariaLabel: name });
}

/**
 * @param {Tile} tile
 * @param {string} name
 * @param {[number, number]} place
 * @param {string[]} palette
 * @param {Handlers} handlers
 */
function drawTile([text, tone, mark], name, [row, column], palette, { tile: onclick, selected }) {
  const isSelected = selected?.[0] === row && selected[1] === column;
  const className = `tile ${typeof tone === "number" ? "colored" : tone} ${isSelected ? "key" : mark}`;
  const shown = tone === "hole" ? "" : text;
  const ariaLabel = `Row ${row + 1}, column ${column + 1}: ${shown || "hole"}${mark && `, ${MARK_MEANINGS[mark]}`}`;
  const drawn = onclick
    ? button(shown, () => onclick(row, column), { className, name, ariaLabel, tabIndex: -1 })
    : element("span", { className, role: "img", ariaLabel }, shown);
  if (typeof tone === "number") drawn.style.setProperty("--fill", palette[tone]);
  return drawn;
}

/**
 * A board is one stop for the Tab key, and the arrow keys move within it.
 * @param {HTMLElement[][]} tiles
 */
function moveFocusByArrows(tiles) {
  tiles[0][0].tabIndex = 0;
  tiles.forEach((row, down) =>
    row.forEach((tile, right) => {
      tile.onfocus = () => (tiles[0][0].tabIndex = tile === tiles[0][0] ? 0 : -1);
      tile.onblur = () => (tiles[0][0].tabIndex = 0);
      tile.onkeydown = (event) => {
        const step = ARROWS[event.key];
        if (!step) return;
        event.preventDefault();
        tiles[down + step[0]]?.[right + step[1]]?.focus();
      };
    }),
  );
}

/**
 * @param {Story} story
 * @returns {{ element: HTMLElement, pause: () => void }}
 */
export function createPlayer(story) {
  const last = story.frames.length - 1;
  let index = 0;
  let timer = 0;

  const stage = element("div");
  const caption = element("p", { className: "caption", ariaLive: "polite" });
  const position = element("span", { className: "position" });
  const slider = element("input", { type: "range", min: "0", max: String(last), ariaLabel: "Frame" });
  const toggle = button("Play", () => (timer ? pause() : play()), { className: "primary" });
  slider.oninput = () => seek(slider.valueAsNumber);

  function show() {
    redraw(stage, drawFrame(story, index));
    // A cell such as (2, 3) stays on one line.
    const words = story.frames[index].caption.replace(/(\(\d+,) /g, "$1\u00a0");
    redraw(caption, index < story.lesson && element("b", {}, "How it works"), words);
    position.textContent = `${index + 1} / ${last + 1}`;
    slider.value = String(index);
  }

  function pause() {
    clearTimeout(timer);
    timer = 0;
    toggle.textContent = "Play";
  }

  function seek(/** @type {number} */ wanted) {
    pause();
    index = Math.max(0, Math.min(last, wanted));
    show();
  }

  function play() {
    seek(index === last ? 0 : index + 1);
    if (index === last) return;
    const reading = index < story.lesson ? MILLISECONDS_A_CHARACTER * story.frames[index].caption.length : 0;
    timer = window.setTimeout(play, MILLISECONDS_A_MOVE + reading);
    toggle.textContent = "Pause";
  }

  const back = button("Back", () => seek(index - 1));
  const forward = button("Step", () => seek(index + 1));
  const controls =
    last > 0 && element("div", { className: "controls" }, toggle, back, forward, slider, position);
  show();
  return { element: element("div", { className: "player" }, controls, stage, caption), pause };
}

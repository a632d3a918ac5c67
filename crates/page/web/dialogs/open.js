// Opens a puzzle that is pasted, dropped or picked. The library reads it, and the user sees how before it is opened.

import { ask, inWords } from "../state/api.js";
import { button, view } from "../views/dom.js";
import { checkField, choiceField, errorLine, numberField, row, textField } from "../views/fields.js";
import { open } from "../state/game.js";
import { drawPanels } from "../views/panels.js";
import { openPhoto } from "../pictures/photo.js";
import { adopted, board } from "../state/puzzle.js";
import { redraw, run, state } from "../state/store.js";

/** @import { Story } from "../views/panels.js" */
/** @import { Board, Puzzle } from "../state/puzzle.js" */

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {string} kind Empty for the library to work out.
 * @property {Board} like The rule, the states and the goal that a board gets.
 * @property {boolean} isChosen Whether the user has set any of those here.
 * @property {string} symbols
 * @property {string} size
 * @property {string} sizeLine
 * @property {string} [ownText] The text of the puzzle on the table.
 * @property {string} [found] The kind that it was read as.
 * @property {{ puzzle: Puzzle, story?: Story, words: string }} [reading]
 * @property {Promise<void>} [done]
 */

const KINDS = {
  "": "Work it out",
  toggle: "A board of lights or handles",
  paint: "A picture to paint",
  chips: "Tables of chips",
  wired: "A wiring, as JSON",
  flip: "A Flip game ID",
  json: "Any puzzle, as JSON data",
};
const SIZE_LINE = { "": "Guess", yes: "Yes", no: "No" };
const MOST_FILE_BYTES = 8 << 20;
/** A longer text gets no picture in the dialog. */
const MOST_PREVIEWED = 1500;

/**
 * FileReader follows a byte order mark, which `File.text` does not.
 * @param {File} file
 * @returns {Promise<string>}
 */
function textOfFile(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_FILE_BYTES)
      throw new Error("The page opens files of up to 8 MiB; use `rookwise solve`.");
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/**
 * Without a text it shows the puzzle on the table. If the dialog is open, its settings stay.
 * @param {string | File} [given]
 */
export function showOpenDialog(given) {
  if (given instanceof File && given.type.startsWith("image/")) return openPhoto(given);
  const { puzzle } = state.game;
  const like = puzzle.kind === "board" ? puzzle : board("plus", "0");
  const fresh = { text: "", kind: "", like, isChosen: false, symbols: "", size: "", sizeLine: "" };
  const draft = (state.dialog = typeof state.dialog === "object" ? state.dialog : fresh);
  read(draft, async (signal) => {
    if (given !== undefined) return { text: given instanceof File ? await textOfFile(given) : given };
    const { text } = await ask("describe", { puzzle }, signal);
    return { text, ownText: text, symbols: like.symbols ?? "" };
  });
}

/**
 * @param {Draft} draft
 * @param {(signal: AbortSignal) => Promise<Partial<Draft>>} [fetch] What must be waited for first.
 */
function read(draft, fetch) {
  draft.done = run("open", async (signal) => {
    try {
      Object.assign(draft, await fetch?.(signal));
      redraw();
      draft.reading = draft.text.trim() ? await reading(draft, signal) : undefined;
    } catch (error) {
      if (!signal.aborted) draft.reading = undefined;
      throw error;
    }
  });
}

/**
 * @param {Draft} draft
 * @param {AbortSignal} signal
 */
async function reading(draft, signal) {
  const { text, like, symbols, sizeLine } = draft;
  const flags = {
    rule: like.rule,
    modulus: symbols ? undefined : like.modulus,
    symbols: symbols || undefined,
    size: draft.size ? draft.size.split(/\D+/).map(Number) : undefined,
    size_line: sizeLine ? sizeLine === "yes" : undefined,
  };
  const found = draft.kind || (await ask("recognize", { text, flags }, signal)).name;
  // Plus and minus are the fridge's own signs, so they bring its rule unless the user has chosen one.
  const isFridge = found === "fridge" && !draft.isChosen && text !== draft.ownText;
  if (isFridge && (like.rule !== "rook" || like.modulus > 2 || like.wrap || like.goal)) {
    draft.like = board("rook", "0");
    return reading(draft, signal);
  }
  const name = (draft.found = found === "fridge" ? "toggle" : found);
  const read = await ask("read", { name, text, flags: name === "toggle" ? flags : {} }, signal);
  const own = adopted(read);
  const puzzle = name === "toggle" && own.kind === "board" ? withSettings(own, like) : own;
  const { story } = await ask("play", { puzzle, moves: [] }, signal);
  const words = `Read as: ${story.title}.${read.doubt ? ` Note: ${inWords(read.doubt)}.` : ""}`;
  return { puzzle, story: text.length <= MOST_PREVIEWED ? story : undefined, words };
}

/**
 * What a board's text does not say comes from the board that it is like, as far as that fits.
 * @param {Board} read
 * @param {Board} like
 * @returns {Board}
 */
function withSettings(read, { start, wrap, goal, locked, modulus, two_way }) {
  const isSameSize = read.start.length === start.length && read.start[0].length === start[0].length;
  const fits = Array.isArray(goal)
    ? isSameSize && read.modulus >= modulus
    : goal === "equal" || goal < read.modulus;
  return {
    ...read,
    wrap,
    ...(two_way && { two_way }),
    goal: fits ? goal : 0,
    locked: isSameSize && read.rule !== "lines" ? locked : undefined,
  };
}

/** @param {Draft} draft */
export function openDialog(draft) {
  const change = (/** @type {Partial<Draft>} */ fields) => read(Object.assign(draft, fields));
  const settle = (/** @type {Partial<Board>} */ fields) =>
    change({ like: { ...draft.like, ...fields }, isChosen: true });
  const { like, reading } = draft;
  const isOwnRule = typeof like.rule !== "string";
  const rules = isOwnRule ? { ...state.rules, own: "My own stencil" } : state.rules;
  const boardFields = () => [
    row(
      choiceField("Rule", rules, isOwnRule ? "own" : String(like.rule), (rule) => settle({ rule })),
      numberField("States", like.modulus, [2, 255], (modulus) => settle({ modulus })),
    ),
    row(
      textField("Symbols", draft.symbols, (symbols) => change({ symbols }), { placeholder: ".x" }),
      textField("Size", draft.size, (size) => change({ size }), {
        placeholder: "3x3",
        pattern: "\\d+ *[x×] *\\d+",
      }),
      choiceField("Size line", SIZE_LINE, draft.sizeLine, (sizeLine) => change({ sizeLine })),
    ),
    checkField("Wrap around the edges", like.wrap, (wrap) => settle({ wrap })),
  ];
  const oninput = (/** @type {{ target: HTMLTextAreaElement }} */ { target }) =>
    change({ text: target.value });
  const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
    target.files?.[0] && showOpenDialog(target.files[0]);
  const text = view("textarea", {
    name: "Text",
    rows: 6,
    spellcheck: "false",
    autofocus: true,
    value: draft.text,
    oninput,
  });
  const confirm = async (/** @type {"Play" | "Solve"} */ mode) => {
    await draft.done;
    if (draft.reading && (await open("open", draft.reading.puzzle, mode))) state.dialog = undefined;
    redraw();
  };
  const { story } = reading ?? {};
  return {
    title: "Open a puzzle",
    parts: [
      view(
        "div",
        { class: "pair" },
        view("label", {}, "Paste or type it", text),
        view(
          "div",
          { class: "preview" },
          story &&
            drawPanels(
              story.frames[0].panels.slice(reading?.puzzle.kind === "paint" ? 1 : 0).slice(0, 1),
              story.palette,
            ),
        ),
      ),
      view(
        "div",
        { class: "report" },
        errorLine("open"),
        view("p", { id: "reading", role: "status" }, reading?.words),
      ),
      row(
        button("Solve it", () => confirm("Solve"), { class: "primary" }),
        button("Open", () => confirm("Play")),
        view(
          "label",
          { class: "button" },
          "Choose a file",
          view("input", { type: "file", class: "unseen", onchange }),
        ),
      ),
      choiceField("Kind", KINDS, draft.kind, (kind) => change({ kind })),
      ...((draft.kind || draft.found || "toggle") === "toggle" ? boardFields() : []),
    ],
  };
}

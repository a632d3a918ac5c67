// Opens a puzzle that is pasted, dropped or picked. The library reads it, and the user sees how before it is opened.

import { withConditionsOf, withNewQuestions } from "../state/conditions.js";
import { ask, inWords } from "../state/api.js";
import { view } from "../views/dom.js";
import { choiceField, errorLine, numberField, proceedButton, row, textField } from "../widgets/fields.js";
import { lastGame, sameGameButton } from "./game.js";
import { open } from "../state/game.js";
import { fromFragment, savedOf } from "../state/link.js";
import { drawPanels } from "../views/panels.js";
import { openPhoto } from "../pictures/photo.js";
import { adopted, canShareRule } from "../state/puzzle.js";
import { ruleLabels } from "../editors/settings.js";
import { redraw, run, showDialog, state } from "../state/store.js";
import { gameWords, partsOf } from "../state/wording.js";

/** @import { Story } from "../views/panels.js" */
/** @import { Saved } from "../state/link.js" */
/** @import { Part } from "../state/parts.js" */
/** @import { Board } from "../state/puzzle.js" */

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {string} kind Empty for the library to work out.
 * @property {string} rule Empty until the user chooses one.
 * @property {number} modulus
 * @property {Board} [like] The earlier game that the user has said this is a level of.
 * @property {string} symbols
 * @property {string} size
 * @property {string} sizeLine
 * @property {string} [ownText] The text of the puzzle on the table.
 * @property {string} [found] The kind that it was read as.
 * @property {{ saved: Saved, story?: Story, words: string }} [reading]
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
const SIZE_LINE = { "": "As it fits", yes: "Yes", no: "No" };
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
  const fresh = { text: "", kind: "", rule: "", modulus: 2, symbols: "", size: "", sizeLine: "" };
  const draft = state.dialog?.kind === "open" ? state.dialog.draft : fresh;
  if (draft === fresh) showDialog({ kind: "open", draft });
  read(draft, async (signal) => {
    if (given !== undefined) return { text: given instanceof File ? await textOfFile(given) : given };
    const { text } = await ask("describe", { puzzle }, signal);
    return { text, ownText: text };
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
  const link = draft.text.trim().match(/^(?:\w+:\/\/[^#\n]*)?(#v\d+\.\S*)$/);
  const whole = link ? await fromFragment(link[1]) : draft.text === draft.ownText && savedOf(state.game);
  const { saved, doubt } = whole ? { saved: whole, doubt: undefined } : await readText(draft, signal);
  if (whole) draft.found = "json";
  const { puzzle, moves, unset = [] } = saved;
  const { story } = await ask("play", { puzzle, moves }, signal);
  // The library's description has a default in place of each setting that is not chosen.
  const parts = partsOf(story.description).filter((part) => !unset.some((name) => part.includes(name)));
  const words = `Read as: ${parts.join(", ")}.${doubt ? ` Note: ${inWords(doubt)}.` : ""}`;
  return { saved, story: link || draft.text.length <= MOST_PREVIEWED ? story : undefined, words };
}

/**
 * A board's text has only its cells. Its rule and goal are those that the user gives here, and are otherwise left open.
 * @param {Draft} draft
 * @param {AbortSignal} signal
 */
async function readText(draft, signal) {
  const { text, rule, like, symbols, sizeLine } = draft;
  const flags = {
    rule: rule || like?.rule || "plus",
    modulus: symbols ? undefined : draft.modulus,
    symbols: symbols || undefined,
    size: draft.size ? draft.size.split(/\D+/).map(Number) : undefined,
    size_line: sizeLine ? sizeLine === "yes" : undefined,
  };
  const found = draft.kind || (await ask("recognize", { text, flags }, signal)).name;
  const name = (draft.found = found === "fridge" ? "toggle" : found);
  const ownFlags = { toggle: flags, paint: { size_line: flags.size_line } }[name] ?? {};
  const read = await ask("read", { name, text, flags: ownFlags }, signal);
  const puzzle = adopted(read);
  if (name !== "toggle" || puzzle.kind !== "board")
    return { saved: { puzzle, moves: [] }, doubt: read.doubt };
  const hasGoal = like && !Array.isArray(like.goal) && like.modulus === puzzle.modulus;
  /** @type {Part[]} */
  const unset = [];
  if (!rule && !(like && canShareRule(puzzle, like))) unset.push("rule");
  if (!hasGoal) unset.push("goal");
  const taken = like && {
    wrap: like.wrap,
    two_way: like.two_way,
    goal: hasGoal ? like.goal : 0,
    ...withConditionsOf(puzzle, like),
  };
  const board = { ...puzzle, ...taken };
  return {
    saved: { puzzle: board, moves: [], unset: await withNewQuestions(unset, board) },
    doubt: read.doubt,
  };
}

/** @param {Draft} draft */
export function openDialog(draft) {
  const change = (/** @type {Partial<Draft>} */ fields) => read(Object.assign(draft, fields));
  const { like, reading } = draft;
  const last = !like && lastGame();
  const takeOver = (/** @type {Board} */ like) =>
    change({
      like,
      modulus: draft.modulus === 2 ? like.modulus : draft.modulus,
      symbols: draft.symbols || (like.modulus > 2 && like.symbols) || "",
    });
  const likeRule = like && (Array.isArray(like.rule) ? "own" : like.rule);
  const rules = likeRule === "own" ? { ...ruleLabels(), own: "My own stencil" } : ruleLabels();
  const sizeLineField = () =>
    choiceField("Size line", SIZE_LINE, draft.sizeLine, (sizeLine) => change({ sizeLine }));
  const boardFields = () => [
    last &&
      sameGameButton(gameWords({ puzzle: last, unset: Array.isArray(last.goal) ? ["goal"] : [] }), () =>
        takeOver(last),
      ),
    row(
      choiceField("Rule", rules, draft.rule || likeRule || "", (rule) =>
        change({ rule: rule === "own" ? "" : rule }),
      ),
      numberField("States", draft.modulus, [2, 255], (modulus) => change({ modulus })),
    ),
    row(
      textField("Symbols", draft.symbols, (symbols) => change({ symbols }), { placeholder: ".x" }),
      textField("Size", draft.size, (size) => change({ size }), {
        placeholder: "3x3",
        pattern: "\\d+ *[x×] *\\d+",
      }),
      sizeLineField(),
    ),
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
    if (draft.reading) open("open", draft.reading.saved, mode);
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
              story.frames[0].panels.slice(reading?.saved.puzzle.kind === "paint" ? 1 : 0).slice(0, 1),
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
        proceedButton("Solve it", () => confirm("Solve"), { class: "primary" }),
        proceedButton("Open", () => confirm("Play")),
        view(
          "label",
          { class: "button" },
          "Choose a file",
          view("input", { type: "file", class: "unseen", onchange }),
        ),
      ),
      choiceField("Kind", KINDS, draft.kind, (kind) => change({ kind })),
      ...((draft.kind || draft.found || "toggle") === "toggle" ? boardFields() : []),
      (draft.kind || draft.found) === "paint" && sizeLineField(),
    ],
  };
}

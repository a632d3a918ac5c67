// Opens a puzzle that is pasted, dropped or picked. The library reads it, as it does for the command.

import { ask } from "./api.js";
import { button, element, redraw } from "./dom.js";
import { choice, errorLine, field, numberInput, reporting } from "./fields.js";
import { adopted } from "./puzzle.js";

/** @import { Session } from "./session.js" */

const KINDS = {
  toggle: "A board of lights or handles",
  paint: "A picture",
  chips: "Tables of chips",
  wired: "A wiring, as JSON",
  flip: "A Flip game ID",
  json: "Any puzzle, as JSON data",
};
const SIZE_LINE = { "": "Decide by its shape", yes: "Yes", no: "No" };

/**
 * FileReader follows a byte order mark, which `File.text` does not.
 * @param {File} file
 * @returns {Promise<string>}
 */
function textOfFile(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/**
 * Shows the text with the flags that will read it. Nothing is guessed: the user confirms both.
 * @param {Session} session
 * @param {HTMLDialogElement} dialog
 * @param {string | File} [given]
 */
export async function showOpenDialog(session, dialog, given) {
  const { puzzle } = session.game;
  const board = puzzle.kind === "board" ? puzzle : undefined;
  const text = element("textarea", {
    rows: 8,
    spellcheck: false,
    autofocus: true,
    value: typeof given === "string" ? given : (await ask("describe", { puzzle })).text,
  });
  const error = errorLine();
  const load = (/** @type {File} */ file) =>
    reporting(error, async () => (text.value = await textOfFile(file)));
  if (given instanceof File) load(given);
  const picker = element("input", { type: "file" });

  const kind = choice(KINDS, board ? "toggle" : puzzle.kind);
  const rule = choice(session.rules, typeof board?.rule === "string" ? board.rule : "plus");
  const states = numberInput(board?.modulus ?? 2, 2, 255);
  const symbols = element("input", { placeholder: "such as .x" });
  const sizeLine = choice(SIZE_LINE, "");
  const boardFlags = element(
    "div",
    { className: "stack", hidden: !board },
    element("div", { className: "row" }, field("Rule", rule), field("States", states)),
    element("div", { className: "row" }, field("Symbols", symbols), field("Size line", sizeLine)),
  );

  async function open() {
    if (!states.checkValidity()) throw new Error(states.validationMessage);
    const name = kind.value;
    const modulus = [...symbols.value].length || states.valueAsNumber;
    const flags = {
      rule: rule.value,
      modulus,
      symbols: symbols.value || undefined,
      size_line: sizeLine.value ? sizeLine.value === "yes" : undefined,
    };
    const read = await ask("read", { name, text: text.value, flags: name === "toggle" ? flags : {} });
    await session.edit(() => adopted(read));
    dialog.close();
  }

  const actions = [
    button("Open", () => reporting(error, open), { className: "primary" }),
    button("Close", () => dialog.close()),
  ];
  const parts = [
    element("h2", {}, "Open a puzzle"),
    field("Kind", kind, () => (boardFlags.hidden = kind.value !== "toggle")),
    field("Paste or type it", text),
    error,
    field("Or choose a file", picker, () => picker.files?.[0] && load(picker.files[0])),
    boardFlags,
    element("div", { className: "row" }, ...actions),
  ];
  redraw(dialog, element("div", { className: "stack" }, ...parts));
  if (!dialog.open) dialog.showModal();
}

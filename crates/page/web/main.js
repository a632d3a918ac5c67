// Puts the page together.

import { ruleLabels } from "./state/api.js";
import { chooseDialog } from "./dialogs/choose.js";
import { button, patch, view } from "./views/dom.js";
import { editViews } from "./modes/edit.js";
import { EXAMPLES } from "./state/examples.js";
import { card, errorLine, row, segments } from "./views/fields.js";
import { galleryCard } from "./views/gallery.js";
import { enter, followAddress, remember, undo } from "./state/game.js";
import { learnViews } from "./modes/learn.js";
import { openDialog, showOpenDialog } from "./dialogs/open.js";
import { playViews } from "./modes/play.js";
import { solveViews } from "./modes/solve.js";
import { cancel, drawWith, run, set, state } from "./state/store.js";

const MODES = { Play: playViews, Edit: editViews, Solve: solveViews, Learn: learnViews };

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** The address that was last copied. */
let copied = "";

function page() {
  const { table, cards } = MODES[state.mode]();
  const title = view("h2", { id: "title" }, state.game.start.title);
  const top = view(
    "div",
    { class: "top" },
    segments("Mode", Object.keys(MODES), state.mode, enter),
    title,
    errorLine("link"),
  );
  const keeping = card(
    "Open or share",
    row(
      button("Open…", () => showOpenDialog()),
      button(copied === location.href ? "Copied" : "Copy link", copyLink, { name: "Copy link" }),
    ),
    errorLine("share"),
  );
  return [
    view("section", { class: `table ${state.mode}`, "aria-labelledby": "title" }, top, table),
    view("div", { class: "side stack" }, view("div", { class: "stack" }, cards), galleryCard(), keeping),
    dialog(),
  ];
}

function dialog() {
  if (!state.dialog) return null;
  const { title, parts } = state.dialog === "choose" ? chooseDialog() : openDialog(state.dialog);
  const onclose = () => {
    cancel("open");
    delete state.errors.open;
    set(state, { dialog: undefined });
  };
  const close = (/** @type {{ target: HTMLElement }} */ { target }) => target.closest("dialog")?.close();
  const heading = view(
    "div",
    { class: "row" },
    view("h2", {}, title),
    button("Close", () => {}, { onclick: close }),
  );
  const drawn = (/** @type {HTMLDialogElement} */ element) => element.open || element.showModal();
  return view(
    "dialog",
    { key: title, class: "card", "aria-label": title, onclose, drawn },
    view("div", { class: "stack" }, heading, parts),
  );
}

function copyLink() {
  run("share", async () => {
    remember();
    if (!location.hash) throw new Error("This puzzle is too large for a link.");
    await navigator.clipboard.writeText(location.href);
    copied = location.href;
  });
}

/**
 * A spreadsheet puts a picture of its cells beside their text.
 * @param {DataTransfer | null} data
 */
function receive(data) {
  const text = data?.getData("text/plain");
  const file = data?.files[0];
  const isNameOfFile = file && text && (text.includes(file.name) || /^\w+:\/\//.test(text));
  if (text || file) showOpenDialog(text && !isNameOfFile ? text : file);
}

/** @param {Event} event */
function isTyping({ target }) {
  return (
    target instanceof HTMLTextAreaElement ||
    (target instanceof HTMLInputElement && target.type !== "checkbox")
  );
}

await followAddress(EXAMPLES[0].puzzle);
if (!state.game.puzzle) {
  part("app").textContent = `Rookwise cannot start in this browser. ${state.errors.link}`;
  throw new Error(state.errors.link);
}
state.rules = await ruleLabels();
drawWith(() => patch(part("app"), page()));

part("solve-mine").onclick = () => set(state, { dialog: "choose", answers: undefined });
part("examples").onclick = () => part("gallery").scrollIntoView({ block: "center" });
window.onpopstate = () => followAddress(EXAMPLES[0].puzzle);
document.onpaste = (event) => {
  if (isTyping(event) && event.clipboardData?.types.includes("text/plain")) return;
  event.preventDefault();
  receive(event.clipboardData);
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  receive(event.dataTransfer);
};
document.onkeydown = (event) => {
  if (state.dialog || isTyping(event)) return;
  if (event.key === "Escape") set(state, { turn: {} });
  if (event.key === "z" && (event.ctrlKey || event.metaKey)) undo();
};

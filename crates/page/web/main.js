// Puts the page together.

import { ask } from "./state/api.js";
import { chooseDialog } from "./dialogs/choose.js";
import { copy } from "./widgets/clipboard.js";
import { button, patch, view } from "./views/dom.js";
import { editViews } from "./modes/edit.js";
import { card, errorLine, row, segments } from "./widgets/fields.js";
import { galleryCard, recentCard } from "./widgets/gallery.js";
import { enter, followAddress, followRecent, shift } from "./state/game.js";
import { gameDialog } from "./dialogs/game.js";
import { learnViews } from "./modes/learn.js";
import { savedOf, toFragment } from "./state/link.js";
import { openDialog, showOpenDialog } from "./dialogs/open.js";
import { printStepsOf } from "./views/print.js";
import { QUESTIONS } from "./state/parts.js";
import { playViews, walkByKey } from "./modes/play.js";
import { solveViews } from "./modes/solve.js";
import { cancel, drawWith, set, showDialog, state } from "./state/store.js";
import { isReadingPicture } from "./pictures/reading.js";
import { ignoreDoubleTaps } from "./widgets/taps.js";
import { shifted } from "./state/timeline.js";
import { gameWords } from "./state/wording.js";

const MODES = { Play: playViews, Edit: editViews, Solve: solveViews, Learn: learnViews };

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

function page() {
  const { mode } = state.game;
  const { table, cards } = MODES[mode]();
  const top = view(
    "div",
    { class: "top" },
    row(segments("Mode", Object.keys(MODES), mode, enter), shiftButton("Undo", -1), shiftButton("Redo", 1)),
    view("h2", { id: "title", class: "spoken" }, state.game.start.description),
    gameLine(),
    errorLine("link"),
    isReadingPicture() && view("p", { class: "busy", role: "status" }, "Reading the picture…"),
  );
  const isCopied =
    state.copied.includes("#v") && state.copied.endsWith(toFragment(savedOf(state.game)) ?? " ");
  const keeping = card(
    "Open or share",
    row(
      button("Open…", () => showOpenDialog()),
      button(isCopied ? "Copied" : "Copy link", () => copy("share", link), { name: "Copy link" }),
    ),
    errorLine("share"),
  );
  return [
    view("section", { class: `table ${mode}`, "aria-labelledby": "title" }, top, table),
    view(
      "div",
      { class: "side stack" },
      view("div", { class: "stack" }, cards),
      galleryCard(),
      recentCard(),
      keeping,
    ),
    dialog(),
  ];
}

/**
 * @param {string} name
 * @param {-1 | 1} way
 */
function shiftButton(name, way) {
  const idle = !shifted(state.timeline, way);
  return button("", () => shift(way), {
    name,
    "aria-label": name,
    title: name,
    class: `shift ${name}`,
    idle,
  });
}

/** The game that every answer is for, with the way to change it. */
function gameLine() {
  const { puzzle, unset, mode } = state.game;
  const words = view("span", {}, gameWords(state.game));
  const properties = { id: "game", class: unset.length > 0 && "unset" };
  const onclick = () => (puzzle.kind === "board" ? showDialog({ kind: "game" }) : enter("Edit"));
  if (puzzle.kind !== "board" && (puzzle.kind !== "wired" || mode === "Edit"))
    return view("p", properties, words);
  const action = view("u", {}, unset.some((part) => QUESTIONS.includes(part)) ? "Choose" : "Change");
  return view("button", { ...properties, type: "button", name: "Your game", onclick }, words, " ", action);
}

function link() {
  const fragment = toFragment(savedOf(state.game));
  if (!fragment) throw new Error("This puzzle is too large for a link.");
  return new URL(fragment, location.href).href;
}

function dialogContent() {
  const { dialog } = state;
  if (dialog?.kind === "game") return gameDialog(dialog);
  return dialog && (dialog.kind === "open" ? openDialog(dialog.draft) : chooseDialog());
}

function dialog() {
  const content = dialogContent();
  if (!content) return null;
  const { title, parts } = content;
  const onclose = () => {
    cancel("open");
    showDialog(undefined);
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

await followAddress();
if (!state.game.puzzle) {
  part("app").textContent = `Rookwise cannot start in this browser. ${state.errors.link}`;
  throw new Error(state.errors.link);
}
state.rules = Object.fromEntries((await ask("rules", {})).rules.map(({ name, about }) => [name, about]));
ignoreDoubleTaps();
printStepsOf(() =>
  state.game.mode === "Learn" && !part("worksheet") ? state.findings.player?.story : undefined,
);
drawWith(() => patch(part("app"), page()));

part("solve-mine").onclick = () => {
  state.answers = undefined;
  showDialog({ kind: "choose" });
};
part("examples").onclick = () => part("gallery").scrollIntoView({ block: "center" });
window.onpopstate = followAddress;
for (const event of ["storage", "pageshow"]) addEventListener(event, followRecent);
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
// On a floor the arrows walk, before a tile can take them to move the focus.
addEventListener("keydown", (event) => !state.dialog && !isTyping(event) && walkByKey(event), true);
document.onkeydown = (event) => {
  if (state.dialog || isTyping(event)) return;
  if (event.key === "Escape") set(state, { turn: {} });
  if (!event.ctrlKey && !event.metaKey) return;
  if (event.key.toLowerCase() === "z") shift(event.shiftKey ? 1 : -1);
  else if (event.key === "y" && event.ctrlKey) shift(1);
};

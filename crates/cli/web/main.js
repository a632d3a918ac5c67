// Puts the page together, and keeps the address in step with the puzzle.

import { complaint } from "./api.js";
import { button, element, redraw } from "./dom.js";
import { showEdit } from "./edit.js";
import { reporting } from "./fields.js";
import { GALLERY } from "./gallery.js";
import { showLevelMaker } from "./level.js";
import { fromFragment, toFragment } from "./link.js";
import { showOpenDialog } from "./open.js";
import { showPlay } from "./play.js";
import { Session } from "./session.js";
import { showSolve } from "./solve.js";

const MODES = { Play: showPlay, Edit: showEdit, Solve: showSolve };

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));
const session = await Session.start(GALLERY[0].puzzle).catch((error) => {
  part("stage").textContent = `Rookwise cannot start in this browser. ${complaint(error)}`;
  throw error;
});
let mode = MODES.Play;
let view = new AbortController();
let levelMaker = { kind: "", controller: new AbortController() };

function draw() {
  const { puzzle, position } = session.game;
  view.abort();
  view = new AbortController();
  part("title").textContent = position.story.title;
  const modes = Object.entries(MODES).map(([label, show]) =>
    button(label, () => enter(show), { ariaPressed: String(show === mode) }),
  );
  redraw(part("modes"), ...modes);
  redraw(part("gallery"), ...GALLERY.map(exampleButton));
  mode({ session, stage: part("stage"), tools: part("tools"), signal: view.signal, refresh: draw });
  if (levelMaker.kind !== puzzle.kind) {
    levelMaker.controller.abort();
    levelMaker = { kind: puzzle.kind, controller: new AbortController() };
    showLevelMaker(session, part("level"), levelMaker.controller.signal);
  }
}

/** @param {typeof mode} next */
function enter(next) {
  mode = next;
  // The editor shows the start, so the moves made on it are taken back.
  if (next === MODES.Edit && session.game.moves.length)
    reporting(part("notice"), () => session.play(() => []));
  else draw();
}

/** @param {(typeof GALLERY)[number]} example */
function exampleButton({ title, about, puzzle }) {
  const ariaCurrent = String(JSON.stringify(puzzle) === JSON.stringify(session.game.puzzle));
  const control = button(title, () => reporting(part("notice"), () => session.edit(() => puzzle)), {
    ariaCurrent,
  });
  control.append(element("small", {}, about));
  return control;
}

function openLink() {
  return reporting(part("notice"), async () => {
    const { puzzle, moves } = await fromFragment(location.hash);
    await session.edit(() => puzzle, moves);
  });
}

function saveLink() {
  const { puzzle, moves } = session.game;
  const fragment = toFragment({ puzzle, moves });
  history.replaceState(null, "", fragment ?? location.pathname);
  part("copy").textContent = fragment ? "Copy link" : "Too large to link";
}

if (location.hash) await openLink();
session.onchange = () => {
  saveLink();
  draw();
};
draw();

window.onhashchange = openLink;
part("open").onclick = () => showOpenDialog(session, dialog);
part("copy").onclick = () =>
  reporting(part("notice"), async () => {
    saveLink();
    if (!location.hash) return;
    await navigator.clipboard.writeText(location.href);
    part("copy").textContent = "Copied";
  });

const isTyping = (/** @type {Event} */ event) =>
  dialog.open || event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
document.onpaste = (event) => {
  if (isTyping(event)) return;
  event.preventDefault();
  showOpenDialog(session, dialog, event.clipboardData?.files[0] ?? event.clipboardData?.getData("text"));
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  showOpenDialog(session, dialog, event.dataTransfer?.files[0] ?? event.dataTransfer?.getData("text"));
};
document.onkeydown = (event) => {
  if (event.key === "z" && (event.ctrlKey || event.metaKey) && mode === MODES.Play && !isTyping(event)) {
    reporting(part("notice"), () => session.play((moves) => moves.slice(0, -1)));
  }
};

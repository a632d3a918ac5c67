// "Solve my puzzle": from what the user has in front of them to the editor for it.

import { button, view } from "../views/dom.js";
import { table } from "../state/examples.js";
import { likeness } from "../widgets/gallery.js";
import { open } from "../state/game.js";
import { askAbout, leversDialog } from "./levers.js";
import { showOpenDialog } from "./open.js";
import { openPhoto } from "../pictures/photo.js";
import { ITSELF, board } from "../state/puzzle.js";
import { set, state } from "../state/store.js";

/** @import { Part } from "../state/parts.js" */
/** @import { Puzzle } from "../state/puzzle.js" */

/**
 * @param {Puzzle} blank
 * @param {Part[]} [settings] The settings that the choice of this kind leaves open.
 */
function begin(blank, settings = ["rule", "goal"]) {
  set(state, { dialog: undefined });
  open("gallery", { puzzle: blank, unset: [...settings, "start", "target"] }, "Edit");
}

/** @type {{ title: string, about: string, looks: Puzzle, onclick: () => void }[]} */
const KINDS = [
  {
    title: "Lights on a grid",
    about: "Pressing a tile changes others",
    looks: board("plus", "010/111/010"),
    onclick: () => begin(board("plus", "00000/00000/00000/00000/00000")),
  },
  {
    title: "A floor to walk",
    about: "Each plate flips as you step on it",
    looks: board(ITSELF, "110/011/001"),
    onclick: () => begin(board(ITSELF, "0000/0000/0000/0000", { walk_from: [1, 1] }), ["goal", "walker"]),
  },
  {
    title: "Levers and dials",
    about: "Statues, rings, torches, cubes",
    looks: { kind: "wired", modulus: 4, start: [1, 2, 3], goal: 0, buttons: [] },
    onclick: () => askAbout("dials", 3, 4),
  },
  {
    title: "A lock with sliders",
    about: "Plates or pins that move each other",
    looks: { kind: "wired", modulus: 5, start: [3, 0, 4, 1], goal: 2, buttons: [], stops: true },
    onclick: () => askAbout("sliders", 6, 7),
  },
  {
    title: "A picture to paint",
    about: "Whole rows and columns",
    looks: { kind: "paint", picture: ["ABA", "CCC", "ABA"] },
    onclick: () => begin({ kind: "paint", picture: Array(5).fill("AAAAA") }),
  },
  {
    title: "Queues of chips",
    about: "From a start to a target",
    looks: { kind: "chips", start: table("0 1 1/1 0 0"), target: [] },
    onclick: () => begin({ kind: "chips", start: table("0 1/0 1"), target: table("0 1/0 1") }),
  },
];

function pictureTile() {
  const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
    target.files?.[0] && openPhoto(target.files[0]);
  return view(
    "label",
    { class: "button" },
    view("span", { class: "likeness camera", "aria-hidden": "true" }),
    view(
      "span",
      {},
      "I have a screenshot or a photo",
      view("small", {}, "Of lights on a grid. It stays on this device"),
    ),
    view("input", { type: "file", accept: "image/*", class: "unseen", onchange }),
  );
}

export function chooseDialog() {
  const tile = (/** @type {(typeof KINDS)[number]} */ { title, about, looks, onclick }) =>
    view(
      "button",
      { type: "button", name: title, onclick },
      likeness(looks),
      view("span", {}, title, view("small", {}, about)),
    );
  if (state.answers) return leversDialog(state.answers);
  return {
    title: "What does your puzzle look like?",
    parts: [
      view("div", { class: "choices wide" }, pictureTile(), KINDS.map(tile)),
      button("I have it as text, or in a file", () => showOpenDialog("")),
    ],
  };
}

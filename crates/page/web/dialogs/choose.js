// "Solve my puzzle": from what the user has in front of them to the editor for it.

import { button, view } from "../views/dom.js";
import { table } from "../state/examples.js";
import { likeness } from "../views/gallery.js";
import { open } from "../state/game.js";
import { showOpenDialog } from "./open.js";
import { openPhoto } from "../pictures/photo.js";
import { board } from "../state/puzzle.js";
import { set, state } from "../state/store.js";

/** @import { Puzzle } from "../state/puzzle.js" */

/** @type {(start: number[]) => Puzzle} */
const levers = (start) => ({
  kind: "wired",
  modulus: 4,
  start,
  goal: 0,
  buttons: [
    ["A", [1]],
    ["B", [2]],
    ["C", [3]],
  ],
});

/** @type {{ title: string, about: string, looks: Puzzle, blank: Puzzle }[]} */
const KINDS = [
  {
    title: "Lights on a grid",
    about: "Pressing a tile changes others",
    looks: board("plus", "010/111/010"),
    blank: board("plus", "00000/00000/00000/00000/00000"),
  },
  {
    title: "Levers and dials",
    about: "Statues, rings, torches, cubes",
    looks: levers([1, 2, 3]),
    blank: levers([0, 0, 0]),
  },
  {
    title: "A picture to paint",
    about: "Whole rows and columns",
    looks: { kind: "paint", picture: ["ABA", "CCC", "ABA"] },
    blank: { kind: "paint", picture: Array(5).fill("AAAAA") },
  },
  {
    title: "Queues of chips",
    about: "From a start to a target",
    looks: { kind: "chips", start: table("0 1 1/1 0 0"), target: [] },
    blank: { kind: "chips", start: table("0 1/0 1"), target: table("0 1/0 1") },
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
  const tile = (/** @type {(typeof KINDS)[number]} */ { title, about, looks, blank }) => {
    const onclick = () => {
      set(state, { dialog: undefined });
      open("gallery", blank, "Edit");
    };
    return view(
      "button",
      { type: "button", name: title, onclick },
      likeness(looks),
      view("span", {}, title, view("small", {}, about)),
    );
  };
  return {
    title: "What does your puzzle look like?",
    parts: [
      view("div", { class: "choices wide" }, pictureTile(), KINDS.map(tile)),
      button("I have it as text, or in a file", () => showOpenDialog("")),
    ],
  };
}

// One tile: a lamp, a handle, a dial, a queue of chips or a flat colour.

import { drawControl } from "./control.js";
import { view } from "./dom.js";

/** @import { Control } from "./control.js" */
/** @import { Panel, Tile } from "./panels.js" */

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
  last: "the last move",
  suspect: "check this one",
};
export const SIGN_MEANINGS = { locked: "locked", walker: "you stand here", exit: "the exit" };
/** A state up to this is drawn as so many pips, which cannot be taken for a count of presses. */
const MOST_PIPS = 6;

/**
 * @param {Tile} tile
 * @param {Panel["shape"]} shape
 * @param {string[]} palette
 * @param {{ name: string, down: number, right: number, number: string | false }} place
 * @param {string} words
 * @param {Control} control
 */
export function drawTile(
  [text, tone, own, state, states, sign, track, picture],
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
    typeof tone === "string" ? tone : "colored",
    mark,
    picture && "pictured",
    sign,
    text === "." && "blank",
  ];
  const properties = {
    class: `tile ${classes.filter(Boolean).join(" ")}`,
    name,
    "data-place": `${down},${right}`,
    style: {
      ...colorsOfTone(tone, palette),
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
  const remarks = [meaning, sign && SIGN_MEANINGS[sign], MARK_MEANINGS[mark]].filter(Boolean).join(", ");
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

/**
 * The colour of a tile, and that of its text where the usual one would not read.
 * @param {Tile[1]} tone
 * @param {string[]} palette
 */
export function colorsOfTone(tone, palette) {
  const [fill, text] = Array.isArray(tone) ? tone : [typeof tone === "number" ? palette[tone] : undefined];
  return { fill, text };
}

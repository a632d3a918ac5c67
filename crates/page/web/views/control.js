// A part of a board that can be pressed, and the keyboard's way among such parts.

import { view } from "./dom.js";

/** @import { Properties, View } from "./dom.js" */

/**
 * @typedef {object} Control What the page adds to a tile or a heading.
 * @property {() => unknown} [press]
 * @property {(isOver: boolean) => unknown} [hover]
 * @property {string} [mark] In place of its own.
 * @property {string} [badge]
 * @property {string} [steps] In place of a badge: the numbers of its steps, where the order matters.
 * @property {boolean} [isDone]
 */

/** @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {Control} control
 * @param {Properties} properties
 * @param {string} words
 * @param {(View | string)[]} children
 */
export function drawControl(
  { press, hover, badge, steps, isDone },
  { name, "data-place": place, ...properties },
  words,
  children,
) {
  const label = `${words}${badge ? `, press ${badge}×${isDone ? ", done" : ""}` : ""}${steps ? `, step ${steps}` : ""}`;
  const inside = [
    ...children,
    Boolean(badge) &&
      view("b", { class: isDone ? "badge done" : "badge", "data-text": isDone ? "✓" : badge }),
    Boolean(steps) &&
      view("b", { class: "badge numbered", "data-text": steps, style: { letters: steps?.length } }),
  ];
  if (!press) return view("span", { ...properties, role: "img", "aria-label": label }, inside);
  // A finger has no hover, and would leave one behind.
  const onpointerenter = (/** @type {PointerEvent} */ event) =>
    event.pointerType === "mouse" && hover?.(true);
  const onfocus = (/** @type {{ target: HTMLElement }} */ { target }) =>
    target.matches(":focus-visible") && hover?.(true);
  const leave = () => hover?.(false);
  const handlers = { onclick: press, onpointerenter, onfocus, onpointerleave: leave, onblur: leave };
  const identity = { type: "button", name, "data-place": place, "aria-label": label, tabindex: -1 };
  return view("button", { ...properties, ...identity, ...handlers }, inside);
}

/** @param {KeyboardEvent & { target: HTMLElement, currentTarget: HTMLElement }} event */
export function moveFocus(event) {
  const [step, place] = [ARROWS[event.key], event.target.dataset.place?.split(",").map(Number)];
  if (!step || !place) return;
  event.preventDefault();
  // Holes are stepped over. Rows and columns of buttons meet at the corner, which has none.
  const ahead = Array.from({ length: 20 }, (_, far) =>
    place.map((own, axis) => own + (far + 1) * step[axis]),
  );
  const around = place[0] < 0 ? [0, -1] : place[1] < 0 ? [-1, 0] : [];
  const passesCorner = String(ahead[0]) === "-1,-1" || place.some((own, axis) => own < 0 && step[axis] > 0);
  const candidates = [...ahead, ...(passesCorner ? [around] : [])];
  const next = candidates
    .map((place) => event.currentTarget.querySelector(`[data-place="${place}"]`))
    .find(Boolean);
  if (next instanceof HTMLElement) next.focus();
}

/** With these properties, all the buttons in an element are one stop for the Tab key. */
export const oneTabStop = {
  /** @param {HTMLElement} grid */
  drawn(grid) {
    grid.addEventListener("focusin", takeTabStop);
    if (!grid.querySelector('[tabindex="0"]')) grid.querySelector("button")?.setAttribute("tabindex", "0");
  },
};

/** @param {any} event */
function takeTabStop({ target, currentTarget }) {
  currentTarget.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
  target.tabIndex = 0;
}

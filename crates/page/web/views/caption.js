// The words below the stage.

import { view } from "./dom.js";

/** @import { Child, Properties } from "./dom.js" */

/** @param {HTMLElement} element */
function markRest(element) {
  element.toggleAttribute("data-more", element.scrollHeight - element.scrollTop > element.clientHeight + 4);
}

/**
 * A caption grows with its text. Past its largest height it scrolls, and then says that there is more.
 * @param {Properties} properties
 * @param {...(Child | Child[])} children
 */
export function caption({ class: looks = "", ...properties }, ...children) {
  const drawn = (/** @type {HTMLElement} */ element) => {
    if (element.dataset.text !== element.textContent) element.scrollTop = 0;
    element.dataset.text = element.textContent ?? "";
    markRest(element);
    if (element.scrollHeight > element.clientHeight + 4) element.tabIndex = 0;
    else element.removeAttribute("tabindex");
  };
  const onscroll = (/** @type {{ target: HTMLElement }} */ { target }) => markRest(target);
  return view(
    "p",
    { class: `caption ${looks}`, role: "status", drawn, onscroll, ...properties },
    ...children,
  );
}

/**
 * Keeps each cell, such as (2, 3), on one line.
 * @param {string} text
 */
export function withWholeCells(text) {
  return text.replace(/(\(\d+,) /g, "$1\u00a0");
}

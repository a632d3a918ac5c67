// The line of a walk, over tiles that are laid out in any way.

import { view } from "./dom.js";

/**
 * It covers its parent, and is drawn in shares of that, so that it needs no redrawing when the board is resized.
 * @param {number[][]} places
 */
export function drawPath(places) {
  const measure = (/** @type {HTMLElement} */ layer) => {
    const box = layer.getBoundingClientRect();
    const point = (/** @type {number[]} */ place) => {
      const tile = layer.parentElement?.querySelector(`[data-place="${place}"]`)?.getBoundingClientRect();
      if (!tile || !box.width) return "";
      return `${(tile.left + tile.width / 2 - box.left) / box.width},${(tile.top + tile.height / 2 - box.top) / box.height}`;
    };
    layer.innerHTML = `<svg viewBox="0 0 1 1" preserveAspectRatio="none"><polyline points="${places.map(point).join(" ")}"/></svg>`;
  };
  // The tiles are in place only once the whole page is patched.
  return view("div", {
    class: "path",
    "aria-hidden": "true",
    drawn: (/** @type {HTMLElement} */ layer) => queueMicrotask(() => measure(layer)),
  });
}

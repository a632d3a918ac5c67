// A button such as Next is replaced at once by another in the same place. The second half of a double tap is not meant
// for that one. Touch screens do not count taps reliably, so the time and the place decide.

const MILLISECONDS = 400;
const PIXELS = 30;

/** Ignores a click that closely follows one on a button with `data-once`. */
export function ignoreDoubleTaps() {
  /** @type {MouseEvent | undefined} */
  let last;
  const onclick = (/** @type {MouseEvent} */ event) => {
    // A click from the keyboard has no count.
    if (!event.detail) return;
    const isNear = last && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < PIXELS;
    if (last && isNear && event.timeStamp - last.timeStamp < MILLISECONDS) {
      event.stopPropagation();
      event.preventDefault();
    } else last = event.target instanceof Element && event.target.closest("[data-once]") ? event : undefined;
  };
  addEventListener("click", onclick, { capture: true });
}

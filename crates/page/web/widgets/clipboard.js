// Copying a text.

import { run, state } from "../state/store.js";

/**
 * @param {string} task Where a failure is shown.
 * @param {() => string} textOf
 */
export function copy(task, textOf) {
  run(task, async () => {
    const text = textOf();
    if (navigator.clipboard) await navigator.clipboard.writeText(text);
    else copyByEvent(text);
    state.copied = text;
  });
}

/**
 * A page on plain HTTP has no `navigator.clipboard`, and Safari copies only while something is selected.
 * @param {string} text
 */
function copyByEvent(text) {
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("textarea"), {
    value: text,
    readOnly: true,
    className: "spoken",
  });
  document.body.append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  if (!isCopied) throw new Error("This browser does not let the page copy.");
}

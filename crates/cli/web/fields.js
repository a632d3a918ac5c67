// Labelled controls. One whose change is refused shows the reason right beside it.

import { complaint } from "./api.js";
import { button, element } from "./dom.js";

/** @typedef {(value: string) => unknown} OnChange It may throw, or return a promise that rejects. */

export function errorLine() {
  return element("p", { className: "error", role: "alert" });
}

/**
 * Runs `work`, and puts its failure, or nothing, in `line`.
 * @param {HTMLElement} line
 * @param {() => unknown} work
 */
export async function reporting(line, work) {
  try {
    await work();
    line.textContent = "";
  } catch (error) {
    line.textContent = complaint(error);
  }
}

/**
 * @param {string} label
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control
 * @param {OnChange} [onchange]
 */
export function field(label, control, onchange) {
  const error = errorLine();
  control.name = label;
  control.onchange = async () => {
    await reporting(error, () => {
      if (!control.checkValidity()) throw new Error(control.validationMessage);
      return onchange?.(control.value);
    });
    control.ariaInvalid = String(Boolean(error.textContent));
  };
  const parts = control.type === "checkbox" ? [control, label] : [label, control];
  return element("div", {}, element("label", {}, ...parts), error);
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function numberInput(value, least, most) {
  return element("input", {
    type: "number",
    required: true,
    min: String(least),
    max: String(most),
    value: String(value),
  });
}

/**
 * @param {Record<string, string>} labels For each value.
 * @param {string} chosen
 */
export function choice(labels, chosen) {
  const options = Object.entries(labels).map(([value, label]) =>
    element("option", { value, selected: value === chosen }, label),
  );
  return element("select", {}, ...options);
}

/**
 * @param {string[]} symbols
 * @param {string} chosen
 * @param {string[]} palette
 * @param {(symbol: string) => void} onpick
 */
export function swatches(symbols, chosen, palette, onpick) {
  const buttons = symbols.map((symbol) => {
    const fill = palette[symbol.charCodeAt(0) - "A".charCodeAt(0)];
    const ariaLabel = { ".": "Stays blank", "?": "Anything" }[symbol] ?? `Colour ${symbol}`;
    const swatch = button(symbol, () => onpick(symbol), {
      ariaLabel,
      title: ariaLabel,
      ariaPressed: String(symbol === chosen),
    });
    swatch.classList.toggle("colored", Boolean(fill));
    if (fill) swatch.style.setProperty("--fill", fill);
    return swatch;
  });
  return element("div", { className: "swatches", role: "group", ariaLabel: "Palette" }, ...buttons);
}

/**
 * A button for a search, which turns into Cancel while the search runs.
 * @param {string} label
 * @param {AbortSignal} outer Ends the search when its view goes away.
 * @param {HTMLElement} error
 * @param {(signal: AbortSignal) => Promise<unknown>} search
 */
export function searchButton(label, outer, error, search) {
  /** @type {AbortController | null} */
  let running = null;
  const control = button(label, async () => {
    if (running) return running.abort();
    running = new AbortController();
    const signal = AbortSignal.any([outer, running.signal]);
    control.textContent = "Cancel";
    await reporting(error, () => search(signal));
    running = null;
    control.textContent = label;
  });
  return control;
}

/**
 * @param {number} rows
 * @param {number} columns
 * @param {number} least
 * @param {number} most
 * @param {(rows: number, columns: number) => unknown} onresize
 */
export function sizeFields(rows, columns, least, most, onresize) {
  const [height, width] = [rows, columns].map((side) => numberInput(side, least, Math.max(most, side)));
  const resize = () =>
    height.checkValidity() && width.checkValidity() && onresize(height.valueAsNumber, width.valueAsNumber);
  return element("div", { className: "row" }, field("Rows", height, resize), field("Columns", width, resize));
}

/**
 * @param {number} modulus
 * @param {number | "equal" | unknown[]} goal
 * @param {(goal: number | "equal" | "target") => unknown} onchange
 */
export function goalField(modulus, goal, onchange) {
  const states = Object.fromEntries(Array.from({ length: modulus }, (_, state) => [state, `All ${state}`]));
  const labels = { ...states, equal: "All alike", target: "A target picture" };
  return field("Goal", choice(labels, Array.isArray(goal) ? "target" : String(goal)), (chosen) =>
    onchange(chosen === "equal" || chosen === "target" ? chosen : Number(chosen)),
  );
}

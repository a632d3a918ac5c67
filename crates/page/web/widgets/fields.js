// Labelled controls. One whose change is refused shows the reason right beside it.

import { button, view } from "../views/dom.js";
import { colorsOfTone } from "../views/tile.js";
import { settled } from "../state/game.js";
import { cancel, fieldErrors, isRunning, redraw, set, shownFields, state } from "../state/store.js";

/** @import { Child, Properties } from "../views/dom.js" */

/** @param {string} name */
export function errorLine(name) {
  return view("p", { class: "error", role: "alert" }, state.errors[name]);
}

/** @param {...(Child | Child[])} children */
export function row(...children) {
  return view("div", { class: "row" }, ...children);
}

/**
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function card(title, ...children) {
  return view("section", { class: "card stack", key: title }, view("h2", {}, title), ...children);
}

/**
 * A control that calls `onchange` with each valid value.
 * @param {string} tag
 * @param {string} name
 * @param {(value: string) => unknown} onchange
 * @param {Properties} properties
 * @param {Child[]} [children]
 */
export function control(tag, name, onchange, properties, children = []) {
  shownFields.add(name);
  const changed = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    if (!target.checkValidity()) return set(state.errors, { [name]: target.validationMessage });
    delete state.errors[name];
    redraw();
    return onchange(target.value);
  };
  const isFaulty = Boolean(state.errors[name]);
  // A value that was refused goes when its error does.
  const drawn = (/** @type {HTMLInputElement} */ element) => {
    const isSettled = !isFaulty && element.dataset.wasFaulty && element !== document.activeElement;
    if (isSettled) element.value = String(properties.value);
    if (isFaulty || isSettled) element.dataset.wasFaulty = isFaulty ? "yes" : "";
  };
  return view(
    tag,
    { name, onchange: changed, drawn, "aria-invalid": isFaulty && "true", ...properties },
    children,
  );
}

/**
 * @param {string} label
 * @param {Child} control
 */
function labelled(label, control) {
  return view("div", { class: "field" }, view("label", {}, label, control), errorLine(label));
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => unknown} onchange
 * @param {Properties} [properties]
 */
export function textField(label, value, onchange, properties = {}) {
  return labelled(label, control("input", label, onchange, { value, autocapitalize: "off", ...properties }));
}

/**
 * @param {string} label
 * @param {number} value
 * @param {[number, number]} range
 * @param {(value: number) => unknown} onchange
 */
export function numberField(label, value, [min, most], onchange) {
  const properties = {
    type: "number",
    inputmode: "numeric",
    required: true,
    min,
    max: Math.max(most, value),
  };
  return textField(label, String(value), (typed) => onchange(Number(typed)), properties);
}

/**
 * @param {string} label
 * @param {Record<string, string>} labels For each value.
 * @param {string} value A value that has no label asks for a choice.
 * @param {(value: string) => unknown} onchange
 */
export function choiceField(label, labels, value, onchange) {
  const options = Object.entries(labels).map(([value, label]) => view("option", { value }, label));
  if (!(value in labels)) options.unshift(view("option", { value, disabled: true }, "Choose…"));
  return labelled(
    label,
    control("select", label, onchange, { value, key: `${Object.keys(labels)} ${value in labels}` }, options),
  );
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onchange
 */
export function checkField(label, checked, onchange) {
  const changed = (/** @type {{ target: HTMLInputElement }} */ { target }) => onchange(target.checked);
  const box = view("input", { type: "checkbox", name: label, checked, onchange: changed });
  return view("label", { class: "check" }, box, view("span", {}, label));
}

/**
 * @param {[number, number]} size
 * @param {[number, number]} range
 * @param {(name: string, change: (rows: number, columns: number) => [number, number]) => unknown} onresize
 */
export function sizeFields([rows, columns], range, onresize) {
  return row(
    numberField("Rows", rows, range, (height) => onresize("Rows", (_, width) => [height, width])),
    numberField("Columns", columns, range, (width) => onresize("Columns", (height) => [height, width])),
  );
}

/**
 * @param {string[]} states What each is called.
 * @param {number | "equal" | unknown[] | undefined} goal
 * @param {(goal: number | "equal" | "target") => unknown} onchange
 */
export function goalField(states, goal, onchange) {
  const alike = Object.fromEntries(states.map((name, state) => [state, `All ${name}`]));
  const labels = { ...alike, equal: "All alike", target: "A target of my own" };
  return choiceField("Goal", labels, Array.isArray(goal) ? "target" : String(goal ?? ""), (chosen) =>
    onchange(chosen === "equal" || chosen === "target" ? chosen : Number(chosen)),
  );
}

/**
 * Buttons of which one is chosen.
 * @param {string} label
 * @param {string[]} options
 * @param {string} chosen
 * @param {(option: any) => unknown} onpick
 */
export function segments(label, options, chosen, onpick) {
  const option = (/** @type {string} */ name) =>
    button(name, () => onpick(name), { "aria-pressed": String(name === chosen) });
  return view("div", { class: "segments", role: "group", "aria-label": label }, options.map(option));
}

/**
 * The colours to paint with. The chosen one is `state.choices.color`.
 * @param {string[]} symbols
 */
export function swatches(symbols) {
  const { palette, frames } = state.game.start;
  const tones = new Map(frames[0].panels.flatMap(({ tiles }) => tiles.map(([text, tone]) => [text, tone])));
  const swatch = (/** @type {string} */ color) => {
    // As in the library's frames, a letter that is not in use yet has its place in the alphabet.
    const tone = ".?".includes(color)
      ? "plain"
      : (tones.get(color) ?? color.charCodeAt(0) - "A".charCodeAt(0));
    const style = colorsOfTone(tone, palette);
    const label = { ".": "Stays blank", "?": "Anything" }[color] ?? `Colour ${color}`;
    const looks = { class: style.fill && "colored", style, "aria-label": label, title: label };
    return button(color, () => set(state.choices, { color }), {
      ...looks,
      "aria-pressed": String(color === state.choices.color),
    });
  };
  return view("div", { class: "swatches", role: "group", "aria-label": "Palette" }, symbols.map(swatch));
}

/**
 * A button that goes on with what the fields say. While one of them has an error, it leads to that field.
 * @param {string} label
 * @param {() => unknown} proceed
 * @param {Properties & { idle?: boolean }} [properties]
 */
export function proceedButton(label, proceed, properties) {
  const onclick = async () => {
    await settled();
    const [faulty] = Object.keys(fieldErrors());
    if (faulty) document.getElementsByName(faulty)[0]?.focus();
    else proceed();
  };
  return button(label, onclick, properties);
}

/**
 * A button for a search, which turns into Cancel while the search runs.
 * @param {string} label
 * @param {string} task
 * @param {() => unknown} start
 * @param {Properties} [properties]
 */
export function searchButton(label, task, start, properties = {}) {
  const stop = () => {
    cancel(task);
    state.errors[task] = "Cancelled.";
  };
  const shared = { name: label, "data-once": true, ...properties };
  return isRunning(task) ? button("Cancel", stop, shared) : button(label, start, shared);
}

/**
 * A number with a few words below it.
 * @param {string} id
 * @param {string} number
 * @param {string} words
 */
export function figure(id, number, words) {
  return view("span", { id, class: "figure" }, view("b", {}, number), words);
}

/**
 * What is known of the fewest moves.
 * @param {string} id
 */
export function bestFigure(id) {
  const { best, isUndecided } = state.findings;
  if (state.game.unset.length) return null;
  if (best) return figure(id, String(best.count), best.optimal ? "Fewest" : "Best known");
  if (best === null) return figure(id, "✕", "Impossible");
  return isUndecided ? figure(id, "?", "Not known") : figure(id, "…", "");
}

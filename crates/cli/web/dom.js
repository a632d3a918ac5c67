// Builds elements. Strings become text nodes, so nothing that a user wrote can turn into markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...present(children));
  return made;
}

/**
 * @param {Child[]} children
 * @returns {(Node | string)[]}
 */
function present(children) {
  return children.flatMap((child) => (child ? [child] : []));
}

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export function button(label, onclick, properties = {}) {
  return element("button", { type: "button", name: label, onclick, ...properties }, label);
}

/**
 * Replaces what is in `parent`. The focus stays on the control that has the same name as before.
 * @param {HTMLElement} parent
 * @param {...Child} children
 */
export function redraw(parent, ...children) {
  const name = parent.contains(document.activeElement) && document.activeElement?.getAttribute("name");
  parent.replaceChildren(...present(children));
  const successor = name && parent.querySelector(`[name="${CSS.escape(name)}"]`);
  if (successor instanceof HTMLElement) {
    successor.tabIndex = 0;
    successor.focus({ preventScroll: true });
  }
}

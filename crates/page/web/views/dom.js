// Views describe the page, and `patch` makes it so. It keeps the elements that are there, and with them the focus,
// a half-typed value and a click that has begun. Strings become text nodes, so no user's text can turn into markup.

/**
 * @typedef {{ tag: string, properties: Properties, children: Child[] }} View
 * @typedef {View | string | false | null | undefined} Child
 * @typedef {{ [handler: `on${string}`]: ((event: any) => unknown) | undefined, [attribute: string]: unknown }} Properties
 *   Besides attributes and handlers: an element is kept only for the same `key`, `style` holds custom properties, and
 *   `drawn` is called with the element after every patch.
 */

/** @type {WeakMap<Node, View>} */
const shown = new WeakMap();

/**
 * @param {string} tag
 * @param {Properties} [properties]
 * @param {...(Child | Child[])} children
 * @returns {View}
 */
export function view(tag, properties = {}, ...children) {
  return { tag, properties, children: children.flat() };
}

/**
 * A button that is idle keeps the focus, which a disabled one would lose.
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Properties & { idle?: boolean }} [properties]
 */
export function button(label, onclick, { idle, ...properties } = {}) {
  const state = idle ? { "aria-disabled": "true" } : { onclick };
  return view("button", { type: "button", name: label, ...state, ...properties }, label);
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  const nodes = [...parent.childNodes];
  children.forEach((child, place) => {
    const old = nodes[place];
    const node = nodeFor(child, old);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
    if (child && typeof child !== "string") update(/** @type {HTMLElement} */ (node), child);
  });
  for (const extra of nodes.slice(children.length)) extra.remove();
}

/**
 * A child that is left out holds its place as empty text, so that its siblings are kept.
 * @param {Child} child
 * @param {ChildNode | undefined} old
 */
function nodeFor(child, old) {
  if (child && typeof child !== "string") {
    const before = old && shown.get(old);
    const fits = old && before?.tag === child.tag && before.properties.key === child.properties.key;
    return fits ? old : document.createElement(child.tag);
  }
  const text = child || "";
  if (!(old instanceof Text)) return new Text(text);
  if (old.data !== text) old.data = text;
  return old;
}

/**
 * @param {HTMLElement} element
 * @param {View} next
 */
function update(element, next) {
  const before = shown.get(element)?.properties ?? {};
  shown.set(element, next);
  patch(element, next.children);
  for (const name in { ...before, ...next.properties }) {
    const value = next.properties[name];
    if (name === "key" || name === "drawn") continue;
    if (name === "style") restyle(element, before.style, value);
    else if (name.startsWith("on") || name === "checked") Object.assign(element, { [name]: value ?? null });
    else if (value === before[name] || name === "value") continue;
    else if (value === false || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  // What the user has typed stays until the value itself changes. It comes last, since it must fit `min` and `max`.
  const { value, drawn } = next.properties;
  if (value !== before.value && "value" in element && element.value !== String(value)) element.value = value;
  if (drawn instanceof Function) drawn(element);
}

/**
 * @param {HTMLElement} element
 * @param {any} before
 * @param {any} after
 */
function restyle(element, before = {}, after = {}) {
  for (const name in { ...before, ...after })
    if (before[name] !== after[name]) element.style.setProperty(`--${name}`, String(after[name] ?? ""));
}

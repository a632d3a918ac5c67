// JavaScript values as JSON. A value is converted faithfully, or refused by its type. On its own, `JSON.stringify` would
// write a Set or a Map as an empty object, and NaN as null, which is a hole.

import { PuzzleError } from "./error.js";

/**
 * @param {string} message
 * @returns {never}
 */
function refuse(message) {
  throw new PuzzleError({ field: "puzzle", message });
}

/** @param {unknown} value */
function typeOf(value) {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/** @param {unknown} value */
function listed(value) {
  return typeOf(value) === "Set" ? [.../** @type {Set<unknown>} */ (value)] : value;
}

/**
 * The entries of a Map or an object, with strings as names.
 * @param {any} value
 * @returns {[string, unknown][]}
 */
function entriesOf(value) {
  return Array.from(typeOf(value) === "Map" ? value : Object.entries(value), ([name, item]) => {
    if (typeof name !== "string" && typeof name !== "bigint" && !Number.isInteger(name))
      refuse(`a ${typeOf(name)} cannot name a field, a button or a light`);
    return [String(name), item];
  });
}

/**
 * The lights of a button as a list, or its amounts as an object.
 * @param {unknown} reach
 */
function plainReach(reach) {
  if (!["Map", "Object"].includes(typeOf(reach))) return listed(reach);
  const entries = entriesOf(reach);
  const amounts = Object.fromEntries(entries.map(([light, amount]) => [light, amount ?? NaN]));
  if (Object.keys(amounts).length < entries.length)
    refuse("a light is given both as a number and as a string");
  return amounts;
}

/**
 * A list keeps buttons whose names are numbers in their order.
 * @param {unknown} buttons
 */
function plainButtons(buttons) {
  const list = ["Map", "Object"].includes(typeOf(buttons)) ? entriesOf(buttons) : buttons;
  // An item is the lights of a cell in Flip, and a name with its lights in a wiring.
  const plainItem = (/** @type {unknown} */ item) =>
    Array.isArray(item) ? item.map(plainReach) : listed(item);
  return Array.isArray(list) ? list.map(plainItem) : list;
}

/**
 * @this {any}
 * @param {string} name
 * @param {any} value
 */
function plain(name, value) {
  // `value` has been through any `toJSON`, which hides a Date or a Buffer.
  const type = typeOf(this[name]);
  if (name === "buttons" && type !== "Set") return plainButtons(value);
  if (["locked", "stops", "two_way"].includes(name) && type === "Set") return listed(value);
  if (name === "edges" && ["Set", "Array"].includes(type)) return Array.from(value, listed);
  if (type === "Set") refuse("a Set can only be a button's lights, `edges`, `locked`, `stops` or `two_way`");
  if (type === "Map") return Object.fromEntries(entriesOf(value));
  if (type === "BigInt") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (ArrayBuffer.isView(this[name]) && type !== "DataView")
    return Array.from(/** @type {any} */ (this[name]));
  if ((type === "Number" && !Number.isFinite(value)) || (value === undefined && Array.isArray(this)))
    refuse(`${value} is no value; write null for a hole`);
  if (!["Object", "Array", "String", "Number", "Boolean", "Null", "Undefined"].includes(type))
    refuse(`a ${type} cannot be part of a puzzle`);
  return value;
}

/** @param {object} request */
export function stringify(request) {
  return JSON.stringify(request, plain);
}

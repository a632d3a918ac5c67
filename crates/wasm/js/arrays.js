// Many starts as bytes, and their results from bytes.

import { PuzzleError } from "./error.js";

/** @import { Answers, Starts } from "./types.js" */

const HOLE = 255;

/**
 * @param {string} message
 * @returns {never}
 */
function refuse(message) {
  throw new PuzzleError({ field: "starts", message });
}

/** @type {(value: unknown) => value is any[]} */
const isList = (value) => Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

/**
 * A byte for each cell, and the shape of one start if the starts are lists of their own.
 * @param {Starts} starts
 */
export function pack(starts) {
  if (!isList(starts)) refuse("`starts` is a typed array, or a list of starts");
  if (!Array.isArray(starts)) return { states: bytesOf(starts, "`starts`"), shape: [] };
  const shape = starts.length ? shapeOf(starts[0], 1) : [];
  const length = shape.reduce((cells, side) => cells * side, 1);
  const states = new Uint8Array(starts.length * length);
  for (const [index, start] of /** @type {any[]} */ (starts).entries()) {
    const own = shapeOf(start, index + 1);
    if (String(own) !== String(shape))
      refuse(`start ${index + 1} has the shape [${own}], but start 1 has [${shape}]`);
    for (const [row, cells] of (shape.length === 1 ? [start] : start).entries())
      states.set(bytesOf(cells, `start ${index + 1}`), index * length + row * cells.length);
  }
  return { states, shape };
}

/**
 * @param {unknown} start
 * @param {number} number
 */
function shapeOf(start, number) {
  if (!isList(start))
    refuse(`start ${number} is no list; give a list of starts, or all cells in a typed array`);
  if (!isList(start[0])) return [start.length];
  if (!Array.from(start).every((row) => isList(row) && row.length === start[0].length))
    refuse(`the rows of start ${number} differ in length`);
  return [start.length, start[0].length];
}

/**
 * A plain conversion would turn 256, 0.5 and NaN into state 0.
 * @param {ArrayLike<unknown>} cells
 * @param {string} place
 */
function bytesOf(cells, place) {
  const states = new Uint8Array(cells.length);
  for (let index = 0; index < cells.length; index += 1) {
    const cell = cells[index];
    const state = typeof cell === "boolean" || typeof cell === "bigint" ? Number(cell) : cell;
    states[index] = typeof state === "number" ? state : HOLE;
    if (cell !== null && (states[index] !== state || state === HOLE))
      refuse(`in ${place}, ${String(cell)} is not a state`);
  }
  return states;
}

/**
 * @param {ArrayBuffer} results
 * @param {number} starts
 * @param {boolean} isSigned
 * @returns {Answers}
 */
export function unpack(results, starts, isSigned) {
  const [counts, optimal] = [results.byteLength - 5 * starts, results.byteLength - starts];
  return {
    counts: new Int32Array(results.slice(counts, optimal)),
    optimal: new Uint8Array(results.slice(optimal)),
    presses: isSigned ? new Int16Array(results, 0, counts / 2) : new Uint8Array(results, 0, counts),
  };
}

// Keeps the cells that resizing cuts off, and the states that a smaller modulus wraps round, so that the way back
// restores them.

/** @type {Map<string, any[][]>} */
const shelf = new Map();

export function clearShelf() {
  shelf.clear();
}

/**
 * @template Cell
 * @param {string} name Which grid of the puzzle it is.
 * @param {Cell[][]} cells
 * @param {number} rows
 * @param {number} columns
 * @param {Cell} filler
 * @returns {Cell[][]}
 */
export function resized(name, cells, rows, columns, filler) {
  const kept = shelf.get(name) ?? [];
  cells.forEach((row, down) => (kept[down] = [...row, ...(kept[down] ?? []).slice(row.length)]));
  shelf.set(name, kept);
  const cell = (/** @type {number} */ row, /** @type {number} */ column) =>
    kept[row]?.[column] === undefined ? filler : kept[row][column];
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => cell(row, column)),
  );
}

/**
 * The states for another modulus. A state that has not been edited since it was wrapped round is unwrapped first.
 * @param {string} name Which grid of the puzzle it is.
 * @param {(number | null)[][]} states
 * @param {number} before The modulus that they have.
 * @param {number} modulus
 */
export function refitted(name, states, before, modulus) {
  const kept = shelf.get(`${name} states`);
  const whole = states.map((cells, row) =>
    cells.map((state, column) => {
      const old = kept?.[row]?.[column];
      return typeof old === "number" && old % before === state ? old : state;
    }),
  );
  shelf.set(`${name} states`, whole);
  return whole.map((cells) => cells.map((state) => (state === null ? null : state % modulus)));
}

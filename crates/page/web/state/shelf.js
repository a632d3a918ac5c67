// Keeps the cells that resizing cuts off, so that growing a grid again brings them back.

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

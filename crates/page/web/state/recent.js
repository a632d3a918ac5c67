// Which games Recent keeps. A stored game only moves forward: no state replaces one that has come further.

import { isSame } from "./puzzle.js";

/** @import { Saved } from "./link.js" */

/**
 * @typedef {object} Recent
 * @property {string} game The name of this entry. An entry is never changed, so tabs cannot overwrite each other.
 * @property {string} title The library's description.
 * @property {number} time
 * @property {Saved} saved
 * @property {boolean} [isSolved]
 * @property {string} [origin] The same for the entries that one tab has made from one opened puzzle.
 */

const MOST_RECENT = 12;

/** @param {Saved} saved */
export function movesMade({ moves }) {
  return moves.reduce((count, { times = 1 }) => count + times, 0);
}

/**
 * Whether a state is reached from another by no moves or more.
 * @param {Saved} later
 * @param {Saved} earlier
 */
function continues(later, earlier) {
  return isSame({ ...later, moves: later.moves.slice(0, earlier.moves.length) }, earlier);
}

/**
 * Sorts the furthest first.
 * @param {Recent} one
 * @param {Recent} other
 */
function byProgress(one, other) {
  const isSolved = (/** @type {Recent} */ { isSolved = false }) => Number(isSolved);
  return (
    isSolved(other) - isSolved(one) || movesMade(other.saved) - movesMade(one.saved) || other.time - one.time
  );
}

/**
 * The games to keep after a move or an edit, with the latest first.
 * @param {Recent[]} games With the latest first.
 * @param {Recent} latest
 * @param {Saved} before The state that the move or the edit was made on.
 */
export function withLatest(games, latest, before) {
  if (games.some(({ saved }) => continues(saved, latest.saved))) return games;
  const isPassed = (/** @type {Recent} */ { saved }) =>
    continues(latest.saved, saved) || (!saved.moves.length && isSame(saved, before));
  const others = games.filter((game) => !isPassed(game));
  // Undo and Restart branch off within a tab. Of its old branches only the furthest stays, or they would fill the list.
  const branches = others.filter(
    ({ origin, saved }) =>
      origin === latest.origin &&
      (isSame(saved.puzzle, latest.saved.puzzle) || saved.moves.length + latest.saved.moves.length === 0),
  );
  const [furthest] = branches.toSorted(byProgress);
  const isKept = (/** @type {Recent} */ game) =>
    !branches.includes(game) ||
    (game === furthest && (!game.saved.moves.length || byProgress(game, latest) < 0));
  return [latest, ...others.filter(isKept)].slice(0, MOST_RECENT);
}

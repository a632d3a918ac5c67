// When a tile of a board may be pressed, and the questions that those settings raise.

import { ask } from "./api.js";

/** @import { Cell } from "../../../wasm/js/data.js" */
/** @import { Part } from "./parts.js" */
/** @import { Board, Move, Puzzle } from "./puzzle.js" */

/**
 * A placeholder for the start of a walk.
 * @param {Board} board
 * @returns {Cell}
 */
export function firstTile({ start }) {
  const row = start.findIndex((cells) => cells.some((cell) => cell !== null));
  return [row + 1, start[row].findIndex((cell) => cell !== null) + 1];
}

/**
 * The conditions that another level of the same game has. Where its walk starts is for the player to say.
 * @param {Board} board
 * @param {Board} game
 * @returns {Partial<Board>}
 */
export function withConditionsOf(board, game) {
  return {
    fit: board.fit ?? game.fit,
    press_only: board.press_only ?? game.press_only,
    walk_from: board.walk_from ?? (game.walk_from && firstTile(board)),
  };
}

/**
 * The cells that a walk has been on, from its start.
 * @param {Puzzle} puzzle
 * @param {Move[]} moves
 * @returns {Cell[] | undefined}
 */
export function pathOf(puzzle, moves) {
  if (puzzle.kind !== "board" || !puzzle.walk_from) return undefined;
  return [puzzle.walk_from, ...moves.map(({ row, column }) => /** @type {Cell} */ ([row, column]))];
}

/**
 * The library doubts a board only where a rook's line crosses a hole.
 * @param {Puzzle} puzzle
 */
async function crossesHole(puzzle) {
  const mayCross = puzzle.kind === "board" && puzzle.rule === "rook" && puzzle.start.flat().includes(null);
  return mayCross && Boolean((await ask("describe", { puzzle })).doubt);
}

/**
 * The unset parts once a puzzle has changed. A new walk has no start yet, and a first hole in a line may be a wall.
 * @param {Part[]} unset
 * @param {Puzzle} puzzle
 * @param {Puzzle} [before]
 * @returns {Promise<Part[]>}
 */
export async function withNewQuestions(unset, puzzle, before) {
  const isNewWalk = pathOf(puzzle, []) && !(before && pathOf(before, []));
  const isCrossing = await crossesHole(puzzle);
  const isNewCrossing = isCrossing && !(before && (await crossesHole(before)));
  /** @type {(Part | false | undefined)[]} */
  const parts = [
    ...unset.filter((part) => part !== "walls" || isCrossing),
    isNewWalk && "walker",
    isNewCrossing && "walls",
  ];
  return parts.filter((part) => typeof part === "string");
}

// The proof that a puzzle has no answer, and what may have been entered wrongly.

import { caption, withWholeCells } from "../views/caption.js";
import { button, view } from "../views/dom.js";
import { card } from "../widgets/fields.js";
import { enter } from "../state/game.js";
import { drawPanels } from "../views/panels.js";
import { inOwnLooks } from "../state/looks.js";
import { drawPhoto } from "../pictures/overlay.js";
import { withCell } from "../state/puzzle.js";
import { changeBoard } from "../editors/settings.js";
import { state } from "../state/store.js";
import { boardStateNames } from "../state/wording.js";

/** @import { Diagnosis } from "../state/api.js" */
/** @import { Controls, Story } from "../views/panels.js" */
/** @import { Photo } from "../state/looks.js" */
/** @import { Board } from "../state/puzzle.js" */

const MOST_NAMED = 6;

const either = new Intl.ListFormat("en", { type: "disjunction" });
const all = new Intl.ListFormat("en");

/**
 * @param {Board} board
 * @param {Partial<Board>} variant
 */
function variantWords(board, { rule, wrap, goal }) {
  if (rule) return `the ${rule} rule`;
  if (wrap !== undefined) return wrap ? "wrap" : "no wrap";
  return `the goal of all ${boardStateNames(board, state.game.photo)[Number(goal)]}`;
}

/**
 * @param {Board} board
 * @param {Diagnosis["nearest"]} nearest
 */
function nearestWords({ start }, nearest) {
  const width = start[0].length;
  const cell = (/** @type {number[]} */ [light]) =>
    `(${Math.floor(light / width) + 1}, ${(light % width) + 1})`;
  const isSingle = nearest[0].length === 1;
  const cells = [
    ...new Set((isSingle ? nearest.flat().sort(([one], [other]) => one - other) : nearest[0]).map(cell)),
  ];
  const named =
    cells.length > MOST_NAMED ? [...cells.slice(0, MOST_NAMED), `${cells.length - MOST_NAMED} more`] : cells;
  return withWholeCells(
    isSingle
      ? `It can be solved if one tile is different: ${either.format(named)}.`
      : `The closest solvable board that was found differs at ${all.format(named)}.`,
  );
}

/**
 * The picture, with the tiles marked whose change would make the board solvable. A tap makes that change.
 * @param {Photo} photo
 * @param {Diagnosis["nearest"]} nearest
 */
function suspectsOn(photo, nearest) {
  const width = photo.sighting.cells[0].length;
  const isUnsure = (/** @type {number[]} */ [light]) =>
    photo.sighting.unsure.some(([row, column]) => row * width + column === light);
  const ranked = nearest.toSorted(
    (one, other) => other.filter(isUnsure).length - one.filter(isUnsure).length,
  );
  const changes = ranked[0].length === 1 ? ranked.flat() : ranked[0];
  /** @type {NonNullable<Controls["tile"]>} */
  const tile = (row, column) => {
    const change = changes.find(([light]) => light === row * width + column);
    if (!change) return {};
    const press = () =>
      changeBoard("solve", ({ start }) => ({ start: withCell(start, row, column, () => change[1]) }));
    return { press, mark: isUnsure(change) || !changes.some(isUnsure) ? "suspect first" : "suspect" };
  };
  return drawPhoto(photo, state.game.start.frames[0].panels[0], { tile });
}

/** @param {Story} story */
export function impossibleViews(story) {
  const { frames, palette } = inOwnLooks(story, state.game.photo);
  const [{ puzzle, photo }, { diagnosis }] = [state.game, state.findings];
  const proof = frames[frames.length - 1];
  const cause = `No answer. In a game, the likely cause is a ${photo ? "misread" : "miscopied"} tile, or another rule. `;
  const bar = view(
    "div",
    { class: "bar" },
    caption(
      { id: "result", class: "long" },
      puzzle.kind === "board" && view("b", {}, cause),
      photo && diagnosis
        ? "A change at a tile marked ? would make it solvable; check the red ones first. Tap one to change it."
        : `${withWholeCells(proof.caption)}.`,
    ),
    view(
      "div",
      { class: "controls" },
      button("Check my puzzle", () => enter("Edit")),
    ),
  );
  const table = [
    photo && diagnosis ? suspectsOn(photo, diagnosis.nearest) : drawPanels(proof.panels, palette),
    bar,
  ];
  if (puzzle.kind !== "board" || !diagnosis) return { table, cards: [] };
  const offer = (/** @type {Partial<Board>} */ variant) =>
    button(`Use ${variantWords(puzzle, variant)}`, () => changeBoard("solve", () => variant));
  const advice = card(
    "What may be wrong",
    photo && view("p", {}, `${withWholeCells(proof.caption)}.`),
    view("p", { id: "nearest" }, nearestWords(puzzle, diagnosis.nearest)),
    diagnosis.variants.length > 0 &&
      view("p", {}, "It can also be solved with another setting. Use one only if your game has it."),
    view("div", { class: "row wrapping" }, diagnosis.variants.map(offer)),
  );
  return { table, cards: [advice] };
}

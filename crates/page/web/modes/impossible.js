// What may have been entered wrongly in a puzzle that has no answer, and the proof that it has none.

import { caption, withWholeCells } from "../views/caption.js";
import { button, view } from "../views/dom.js";
import { card } from "../widgets/fields.js";
import { enter } from "../state/game.js";
import { drawPanels } from "../views/panels.js";
import { inOwnLooks } from "../state/looks.js";
import { drawPhoto } from "../pictures/overlay.js";
import { withCell } from "../state/puzzle.js";
import { changeBoard } from "../editors/settings.js";
import { isRunning, set, state } from "../state/store.js";
import { panelsWithSuspects } from "../state/suspects.js";
import { boardStateNames, suspectWords } from "../state/wording.js";

/** @import { Suspects } from "../state/api.js" */
/** @import { Controls, Story } from "../views/panels.js" */
/** @import { Board } from "../state/puzzle.js" */

/**
 * @param {Board} board
 * @param {Partial<Board>} variant
 */
function variantButton(board, variant) {
  const { rule, wrap, goal } = variant;
  const words = rule
    ? `the ${rule} rule`
    : wrap === undefined
      ? `the goal of all ${boardStateNames(board, state.game.photo)[Number(goal)]}`
      : `${wrap ? "" : "no "}wrap`;
  return button(`Use ${words}`, () => changeBoard("solve", () => variant).then(() => scrollTo({ top: 0 })));
}

/**
 * The puzzle with its suspects. On a board, a tap changes one.
 * @param {Suspects} suspects
 */
function suspectsStage({ lights }) {
  const [{ puzzle, photo, start }, panels] = [state.game, panelsWithSuspects()];
  /** @type {NonNullable<Controls["tile"]>} */
  const tile = (row, column, [, , mark]) => {
    const change =
      puzzle.kind === "board" && lights.find(([light]) => light === row * puzzle.start[0].length + column);
    if (!change) return {};
    return {
      mark,
      press: () =>
        changeBoard("solve", ({ start }) => ({ start: withCell(start, row, column, () => change[1]) })),
    };
  };
  return photo
    ? drawPhoto(photo, panels[0], { tile })
    : drawPanels(panels, start.palette, ({ role }) => (role === "board" ? { tile } : {}));
}

/** @param {Story} story */
export function impossibleViews(story) {
  const { frames, palette } = inOwnLooks(story, state.game.photo);
  const [{ puzzle }, { diagnosis, showsProof }] = [state.game, state.findings];
  const proof = frames[frames.length - 1];
  const suspects = diagnosis?.suspects ?? { lights: [], buttons: [], needs_all: false };
  const advice = suspectWords(puzzle, suspects);
  const isProofShown = showsProof || (!advice && !isRunning("diagnose"));
  const tap = advice && puzzle.kind === "board" ? " Tap one to change it." : "";
  const bar = view(
    "div",
    { class: "bar" },
    caption(
      { id: "result", class: "long" },
      view("b", {}, "No answer. "),
      isProofShown ? `${withWholeCells(proof.caption)}.` : advice + tap,
    ),
    view(
      "div",
      { class: "controls" },
      button("Check my puzzle", () => enter("Edit")),
      advice &&
        button(
          showsProof ? "What to check" : "Show the proof",
          () => set(state.findings, { showsProof: !showsProof }),
          {
            name: "Proof",
          },
        ),
    ),
  );
  const table = [isProofShown ? drawPanels(proof.panels, palette) : suspectsStage(suspects), bar];
  if (puzzle.kind !== "board" || !diagnosis?.variants.length) return { table, cards: [] };
  const settings = card(
    "Or is a setting wrong?",
    view("p", {}, "It can also be solved with one of these. Use one only if your game has it."),
    view(
      "div",
      { class: "row wrapping" },
      diagnosis.variants.map((variant) => variantButton(puzzle, variant)),
    ),
  );
  return { table, cards: [settings] };
}

// Works out a board's rule from one press in the user's game.

import { ask } from "../state/api.js";
import { button, view } from "../views/dom.js";
import { edit, settled, teach } from "../state/game.js";
import { isSame, withCell } from "../state/puzzle.js";
import { run, state } from "../state/store.js";

/** @import { Editor } from "../modes/edit.js" */
/** @import { Board } from "../state/puzzle.js" */
/** @import { Teaching } from "../state/store.js" */

/**
 * @param {Teaching} teaching
 * @returns {Omit<Editor, "cards">}
 */
export function teachRule(teaching) {
  const { step, pressed } = teaching;
  const turn = (/** @type {number} */ row, /** @type {number} */ column) =>
    edit("tile", (/** @type {Board} */ board) => ({
      ...board,
      start: withCell(board.start, row, column, (cell) =>
        cell === null ? null : (cell + 1) % board.modulus,
      ),
    }));
  const tile = (/** @type {number} */ row, /** @type {number} */ column) => ({
    press: () => (step === 1 ? teach({ step: 2, pressed: [row, column] }) : turn(row, column)),
    mark: isSame(pressed, [row, column]) ? "acted" : "",
  });
  const [help, next] = [
    [
      "Tap the tiles until they match your game.",
      button("Next", () => teach({ step: 1 }), { class: "primary wide" }),
    ],
    ["Press a middle tile in your game. Tap the same one here."],
    [
      "Tap the tiles until they match your game again.",
      button("Done", () => finish(teaching), { class: "primary wide" }),
    ],
  ][step];
  return {
    controls: ({ role }) => (role === "board" ? { tile } : {}),
    help: [view("b", {}, `${step + 1}/3 `), help],
    actions: [button("Stop", () => teach(undefined)), next],
  };
}

/** @param {Teaching} teaching */
async function finish({ before, pressed }) {
  await settled();
  const after = state.game.puzzle;
  if (before?.kind !== "board" || after.kind !== "board" || !pressed) return;
  run("tile", async (signal) => {
    if (isSame(before.start, after.start))
      throw new Error("No tile has changed yet. Tap those that did in your game.");
    const [row, column] = pressed;
    const fits = [];
    for (const wrap of [false, true]) {
      for (const rule of Object.keys(state.rules).filter((rule) => rule !== "lines")) {
        const puzzle = { ...before, rule, wrap, locked: undefined };
        const { story } = await ask(
          "play",
          { puzzle, moves: [{ row: row + 1, column: column + 1 }] },
          signal,
        );
        if (
          isSame(
            story.frames[0].panels[0].tiles.map((tile) => tile[3] ?? null),
            after.start.flat(),
          )
        )
          fits.push({ rule, wrap });
      }
    }
    const [found = { rule: stencilOf(before, after, pressed), wrap: false }] = fits;
    const others = new Set(fits.map(({ rule }) => rule).filter((rule) => rule !== found.rule));
    await edit("tile", (/** @type {Board} */ board) => ({ ...board, ...found }));
    const notice = !fits.length
      ? "No named rule does that, so it has become your own stencil."
      : `That is the ${found.rule} rule${found.wrap ? ", with wrap" : ""}.${others.size ? ` It fits ${[...others].join(" and ")} too.` : ""}`;
    teach(undefined, notice);
  });
}

/**
 * The turns of each tile, centred on the one that was pressed.
 * @param {Board} before
 * @param {Board} after
 * @param {[number, number]} pressed
 */
function stencilOf(before, { start, modulus }, [row, column]) {
  const turns = (/** @type {number} */ down, /** @type {number} */ right) =>
    ((start[down]?.[right] ?? 0) - (before.start[down]?.[right] ?? 0) + modulus) % modulus;
  const distances = start.flatMap((cells, down) =>
    cells.map((_, right) =>
      turns(down, right) ? Math.max(Math.abs(down - row), Math.abs(right - column)) : 0,
    ),
  );
  const reach = distances.reduce((most, distance) => Math.max(most, distance));
  const offsets = Array.from({ length: 2 * reach + 1 }, (_, place) => place - reach);
  return offsets.map((down) => offsets.map((right) => turns(row + down, column + right)));
}

// Prints the puzzle, or twelve that take as many moves, as a worksheet with a key.

import { ask } from "../state/api.js";
import { view } from "../views/dom.js";
import { card, errorLine, row, searchButton } from "../widgets/fields.js";
import { adopted } from "../state/puzzle.js";
import { run, state } from "../state/store.js";

/** So many small puzzles fill two pages. */
const LEVELS = 12;

export function worksheetCard() {
  const { puzzle } = state.game;
  const levels = async (/** @type {AbortSignal} */ signal) => {
    const seed = crypto.getRandomValues(new Uint32Array(1))[0];
    const { best } = await ask("rate", { puzzle }, signal);
    const moves = best?.optimal && best.count > 0 ? best.count : undefined;
    const pack = await ask("levels", { like: puzzle, count: LEVELS, moves, seed }, signal);
    if (pack.shortfall) throw new Error(pack.shortfall);
    return pack.levels.map(([level]) => adopted(level));
  };
  return card(
    "Worksheet",
    view("p", {}, "The rules, room to work, and a key for this method on a page of its own."),
    row(
      printButton("Print", async () => [puzzle]),
      printButton(`Print ${LEVELS} like it`, levels),
    ),
    errorLine("Print"),
    errorLine(`Print ${LEVELS} like it`),
  );
}

/**
 * @param {string} label
 * @param {(signal: AbortSignal) => Promise<object[]>} puzzlesOf
 */
function printButton(label, puzzlesOf) {
  return searchButton(label, label, () =>
    run(label, async (signal) => {
      const details = { puzzles: await puzzlesOf(signal), method: state.choices.method };
      await printPages((await ask("worksheet", details, signal)).pages);
    }),
  );
}

/**
 * While `#worksheet` exists, the style sheet prints it in place of the page.
 * @param {string[]} pages
 */
async function printPages(pages) {
  const images = pages.map((svg, index) =>
    Object.assign(new Image(), {
      src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
      alt: `Page ${index + 1}`,
    }),
  );
  await Promise.all(images.map((image) => image.decode()));
  const sheets = Object.assign(document.createElement("div"), { id: "worksheet" });
  sheets.append(...images);
  document.getElementById("worksheet")?.remove();
  document.body.append(sheets);
  window.print();
  // A phone makes its preview after `afterprint`, so the pages stay until the user is back.
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => sheets.remove(), { once: true });
}

// The answer: where to press and how often, to be ticked off or taken away. Or the proof that there is none.

import { ask } from "../state/api.js";
import { button, view } from "../views/dom.js";
import { card, checkField, errorLine, row, searchButton } from "../widgets/fields.js";
import { caption } from "../views/caption.js";
import { pathOf } from "../state/conditions.js";
import { copy } from "../widgets/clipboard.js";
import { download } from "../widgets/download.js";
import { diagnose, enter, improveBest, retick } from "../state/game.js";
import { impossibleViews } from "./impossible.js";
import { leverWords, moveControls, placeOf } from "./moves.js";
import { drawPanels } from "../views/panels.js";
import { drawPhoto } from "../pictures/overlay.js";
import { isOrdered } from "../state/puzzle.js";
import { isRunning, run, state } from "../state/store.js";
import { gameWords, sentence } from "../state/wording.js";

/** @import { Control } from "../views/control.js" */
/** @import { Controls, Panel } from "../views/panels.js" */
/** @import { Move } from "../state/puzzle.js" */
/** @import { Step } from "../state/timeline.js" */
/** @import { Findings } from "../state/store.js" */

/** @typedef {NonNullable<Findings["solution"]>} Solution */

const MOST_LISTED = 300;
/** A tile has room for so many numbers of steps. */
const MOST_NUMBERS = 3;

function solve() {
  const { puzzle } = state.game;
  run("solve", async (signal) => {
    const answer = await ask("solve", { puzzle }, signal);
    const { moves } = answer;
    if (answer.status === "unknown") throw new Error(`${sentence(answer.summary)}.`);
    const spelled = moves ? (await ask("spell", { puzzle, moves }, signal)).words : [];
    const words = spelled.map((words, step) => leverWords(puzzle, moves?.[step] ?? {}) ?? sentence(words));
    const proof = moves ? undefined : (await ask("explain", { puzzle }, signal)).story;
    state.findings.solution = { answer, words, proof, plan: JSON.stringify(moves) };
    if (moves) improveBest(answer);
    else diagnose();
  });
}

/** The steps that are ticked off, unless the ticks belong to another plan. */
function ticked({ ticks } = /** @type {Pick<Step, "ticks">} */ (state.game)) {
  return ticks && ticks.plan === state.findings.solution?.plan ? ticks.done : [];
}

export function solveViews() {
  const { solution } = state.findings;
  const { frames, palette } = state.game.start;
  if (!solution) {
    if (!isRunning("solve") && !state.errors.solve) solve();
    const status = caption({ id: "result" }, state.errors.solve ?? "Solving…");
    const controls = view("div", { class: "controls" }, searchButton("Solve again", "solve", solve));
    return {
      table: [drawPanels(frames[0].panels, palette), view("div", { class: "bar" }, status, controls)],
      cards: [],
    };
  }
  if (solution.proof) return impossibleViews(solution.proof);

  const { puzzle, photo } = state.game;
  const advice = !solution.words.length
    ? ""
    : isOrdered(puzzle)
      ? "Make them in this order, and tick each off."
      : "Any order will do. Tap each here to tick it off.";
  const result = caption({ id: "result" }, view("b", {}, `${sentence(solution.answer.summary)}. `), advice);
  const controls = view(
    "div",
    { class: "controls" },
    button(
      state.copied === asText(solution) ? "Copied" : "Copy",
      () => copy("copy", () => asText(solution)),
      { name: "Copy" },
    ),
    button("Download", () => download("rookwise-answer.txt", "text/plain", asText(solution))),
    button("Why it works", () => enter("Learn")),
  );
  const bar = view("div", { class: "bar" }, result, errorLine("copy"), controls);
  if (isOrdered(puzzle)) {
    const sheet = view(
      "div",
      { class: "sheet", tabindex: 0, role: "group", "aria-label": "Moves" },
      steps(solution),
    );
    return { table: [view("div", { class: "beside" }, progress(solution), sheet), bar], cards: [] };
  }
  const controlOf = tickControl(solution);
  const controlsFor = (/** @type {Panel} */ panel) => moveControls(puzzle, panel, controlOf);
  const [board] = frames[0].panels;
  const isOnPhoto = photo && controlsFor(board).tile;
  const stage = isOnPhoto
    ? drawPhoto(photo, board, controlsFor(board))
    : drawPanels(frames[0].panels, palette, controlsFor);
  return {
    table: [stage, bar],
    cards: solution.words.length ? [card("The same as a list", steps(solution))] : [],
  };
}

/**
 * The position after the steps that are ticked off.
 * @param {Solution} solution
 */
function progress({ answer: { moves = [] } }) {
  const [{ game, findings }, steps] = [state, ticked().length];
  if (findings.progress?.steps !== steps) {
    findings.progress = { steps, story: findings.progress?.story ?? game.start };
    run("progress", async (signal) => {
      const { story } = await ask("play", { puzzle: game.puzzle, moves: moves.slice(0, steps) }, signal);
      findings.progress = { steps, story };
    });
  }
  const { frames, palette } = findings.progress.story;
  const panels = frames[0].panels.filter(({ role }) => role !== "buttons");
  if (game.puzzle.kind !== "board") return drawPanels(panels, palette);
  const controls = numberedSteps(moves, steps);
  if (game.photo) return drawPhoto(game.photo, panels[0], controls);
  return drawPanels(panels, palette, ({ role }) => (role === "board" ? controls : {}));
}

/**
 * The steps that are left, each as a number on its tile. A tap ticks off all up to the first of them.
 * @param {Move[]} moves
 * @param {number} done
 * @returns {Controls}
 */
function numberedSteps(moves, done) {
  /** @type {Map<string, number[]>} */
  const stepsOn = new Map();
  for (let step = done; step < moves.length; step += 1)
    stepsOn.set(placeOf(moves[step]), [...(stepsOn.get(placeOf(moves[step])) ?? []), step]);
  const path = pathOf(state.game.puzzle, moves)
    ?.slice(done)
    .map((cell) => cell.map((line) => line - 1));
  /** @type {Controls["tile"]} */
  const tile = (row, column) => {
    const own = stepsOn.get(placeOf({ row: row + 1, column: column + 1 }));
    if (!own)
      return {
        mark: "",
        press: String(path?.[0]) === String([row, column]) ? () => done > 0 && tick(done - 1) : undefined,
      };
    const numbers = own.slice(0, MOST_NUMBERS).map((step) => step + 1);
    return {
      mark: own[0] === done ? "acted" : "",
      steps: numbers + (own.length > MOST_NUMBERS ? "…" : ""),
      press: () => tick(own[0]),
    };
  };
  return { tile, path };
}

/**
 * Where the order matters, the steps before a ticked one are done too, and those after an unticked one are not.
 * @param {number} step
 */
function tick(step) {
  const plan = state.findings.solution?.plan ?? "";
  retick((now) => {
    const done = ticked(now);
    const isDone = done.includes(step);
    if (isOrdered(now.puzzle)) return { plan, done: [...Array(isDone ? step : step + 1).keys()] };
    return { plan, done: isDone ? done.filter((other) => other !== step) : [...done, step] };
  });
}

/**
 * @param {Solution} solution
 * @returns {(move: Move) => Control}
 */
function tickControl(solution) {
  const { moves = [] } = solution.answer;
  const steps = new Map(moves.map((move, step) => [placeOf(move), step]));
  return (move) => {
    // A tile stands for both directions, and its badge has the sign.
    const isTile = state.game.puzzle.kind === "board";
    const step =
      steps.get(placeOf(move)) ?? (isTile ? steps.get(placeOf({ ...move, back: true })) : undefined);
    if (step === undefined) return {};
    return {
      press: () => tick(step),
      badge: `${isTile && moves[step].back ? "−" : ""}${moves[step].times}`,
      isDone: ticked().includes(step),
    };
  };
}

/** @param {Solution} solution */
function steps(solution) {
  const { words } = solution;
  const next = isOrdered(state.game.puzzle) ? ticked().length : undefined;
  const reveal = (/** @type {HTMLElement} */ item) => {
    const isNew = item.ariaCurrent && !item.dataset.revealed;
    item.dataset.revealed = item.ariaCurrent ?? "";
    if (isNew) item.scrollIntoView({ block: "nearest" });
  };
  const item = (/** @type {string} */ text, /** @type {number} */ step) =>
    view(
      "li",
      { "aria-current": step === next && "step", drawn: reveal },
      checkField(text, ticked().includes(step), () => tick(step)),
    );
  const rest = words.length - MOST_LISTED;
  return [
    view("ol", { class: "steps" }, words.slice(0, MOST_LISTED).map(item)),
    rest > 0 && row(`${rest} more follow. Copy and Download have them all.`),
  ];
}

/** @param {Solution} solution */
function asText({ answer, words }) {
  return [gameWords(state.game), sentence(answer.summary), "", ...words, ""].join("\n");
}

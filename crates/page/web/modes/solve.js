// The answer: where to press and how often, to be ticked off or taken away. Or the proof that there is none.

import { ask } from "../state/api.js";
import { button, view } from "../views/dom.js";
import { card, checkField, errorLine, row, searchButton } from "../views/fields.js";
import { enter, improveBest, remember } from "../state/game.js";
import { leverWords, moveControls, placeOf } from "./moves.js";
import { drawPanels } from "../views/panels.js";
import { drawPhoto } from "../pictures/overlay.js";
import { isOrdered } from "../state/puzzle.js";
import { isRunning, redraw, run, state } from "../state/store.js";

/** @import { Control } from "../views/control.js" */
/** @import { Panel } from "../views/panels.js" */
/** @import { Board, Move } from "../state/puzzle.js" */
/** @import { Findings } from "../state/store.js" */

/** @typedef {NonNullable<Findings["solution"]>} Solution */

const MOST_LISTED = 300;

const sentence = (/** @type {string} */ text) => text[0].toUpperCase() + text.slice(1);

function solve() {
  const { puzzle } = state.game;
  run("solve", async (signal) => {
    const answer = await ask("solve", { puzzle }, signal);
    const { moves } = answer;
    if (answer.status === "unknown") throw new Error(`${sentence(answer.summary)}.`);
    const spelled = moves ? (await ask("spell", { puzzle, moves }, signal)).words : [];
    const words = spelled.map((words, step) => leverWords(puzzle, moves?.[step] ?? {}) ?? sentence(words));
    const proof = moves ? undefined : (await ask("explain", { puzzle }, signal)).story;
    state.findings.solution = { answer, words, proof };
    const plan = JSON.stringify([puzzle, moves]);
    if (state.ticks.plan !== plan) state.ticks = { plan, done: [] };
    if (moves) improveBest(answer);
    else if (puzzle.kind === "board") state.findings.otherRules = await rulesThatSolve(puzzle, signal);
  });
}

/**
 * @param {Board} board
 * @param {AbortSignal} signal
 */
async function rulesThatSolve(board, signal) {
  redraw();
  const rules = [];
  for (const rule of Object.keys(state.rules)) {
    const asked = ask("solve", { puzzle: { ...board, rule }, method: "classic" }, signal);
    // A rule that this board cannot have is no candidate.
    if (
      await asked.then(
        ({ moves }) => moves,
        () => signal.throwIfAborted(),
      )
    )
      rules.push(rule);
  }
  return rules;
}

/** What to try when a board comes out impossible. */
function likelyCause() {
  const { game, findings } = state;
  if (game.puzzle.kind !== "board") return "";
  const rules = new Intl.ListFormat("en", { type: "disjunction" }).format(findings.otherRules ?? []);
  const cause = `No answer. In a game, the likely cause is a ${game.photo ? "misread" : "miscopied"} tile, or another rule.`;
  return `${cause}${rules && ` It can be solved under the ${rules} rule.`} `;
}

export function solveViews() {
  const { solution } = state.findings;
  const { frames, palette } = state.game.start;
  if (!solution) {
    if (!isRunning("solve") && !state.errors.solve) solve();
    const status = view(
      "p",
      { id: "result", class: "caption", role: "status" },
      state.errors.solve ?? "Solving…",
    );
    const controls = view("div", { class: "controls" }, searchButton("Solve again", "solve", solve));
    return {
      table: [drawPanels(frames[0].panels, palette), view("div", { class: "bar" }, status, controls)],
      cards: [],
    };
  }
  const why = button(solution.proof ? "Check my puzzle" : "Why it works", () =>
    enter(solution.proof ? "Edit" : "Learn"),
  );
  if (solution.proof) {
    const proof = solution.proof.frames[solution.proof.frames.length - 1];
    const status = view(
      "p",
      { id: "result", class: "caption long", role: "status", tabindex: 0 },
      view("b", {}, likelyCause()),
      `${proof.caption.replace(/(\(\d+,) /g, "$1\u00a0")}.`,
    );
    const bar = view("div", { class: "bar" }, status, view("div", { class: "controls" }, why));
    return { table: [drawPanels(proof.panels, palette), bar], cards: [] };
  }

  const { puzzle, photo } = state.game;
  const advice = !solution.words.length
    ? ""
    : isOrdered(puzzle)
      ? "Make them in this order, and tick each off."
      : "Any order will do. Tap each here to tick it off.";
  const result = view(
    "p",
    { id: "result", class: "caption", role: "status" },
    view("b", {}, `${sentence(solution.answer.summary)}. `),
    state.notice || advice,
  );
  const controls = view(
    "div",
    { class: "controls" },
    button("Copy", () => copy(solution)),
    button("Download", () => download(solution)),
    why,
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
  const [{ game, findings }, steps] = [state, state.ticks.done.length];
  if (findings.progress?.steps !== steps) {
    findings.progress = { steps, story: findings.progress?.story ?? game.start };
    run("progress", async (signal) => {
      const { story } = await ask("play", { puzzle: game.puzzle, moves: moves.slice(0, steps) }, signal);
      findings.progress = { steps, story };
    });
  }
  const { frames, palette } = findings.progress.story;
  return drawPanels(
    frames[0].panels.filter(({ role }) => role !== "buttons"),
    palette,
  );
}

/**
 * Where the order matters, the steps before a ticked one are done too, and those after an unticked one are not.
 * @param {number} step
 */
function tick(step) {
  const { done } = state.ticks;
  const isDone = done.includes(step);
  if (isOrdered(state.game.puzzle)) state.ticks.done = [...Array(isDone ? step : step + 1).keys()];
  else state.ticks.done = isDone ? done.filter((other) => other !== step) : [...done, step];
  remember();
  redraw();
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
      isDone: state.ticks.done.includes(step),
    };
  };
}

/** @param {Solution} solution */
function steps(solution) {
  const { words } = solution;
  const next = isOrdered(state.game.puzzle) ? state.ticks.done.length : undefined;
  const reveal = (/** @type {HTMLElement} */ item) => {
    const isNew = item.ariaCurrent && !item.dataset.revealed;
    item.dataset.revealed = item.ariaCurrent ?? "";
    if (isNew) item.scrollIntoView({ block: "nearest" });
  };
  const item = (/** @type {string} */ text, /** @type {number} */ step) =>
    view(
      "li",
      { "aria-current": step === next && "step", drawn: reveal },
      checkField(text, state.ticks.done.includes(step), () => tick(step)),
    );
  const rest = words.length - MOST_LISTED;
  return [
    view("ol", { class: "steps" }, words.slice(0, MOST_LISTED).map(item)),
    rest > 0 && row(`${rest} more follow. Copy and Download have them all.`),
  ];
}

/** @param {Solution} solution */
function asText({ answer, words }) {
  return [state.game.start.title, sentence(answer.summary), "", ...words, ""].join("\n");
}

/** @param {Solution} solution */
function copy(solution) {
  run("copy", async () => {
    await navigator.clipboard.writeText(asText(solution));
    state.notice = "Copied.";
  });
}

/** @param {Solution} solution */
function download(solution) {
  const href = URL.createObjectURL(new Blob([asText(solution)], { type: "text/plain;charset=utf-8" }));
  Object.assign(document.createElement("a"), { href, download: "rookwise-answer.txt" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Every change of the timeline. The changes run in one queue, and each ends by showing the current step. Only a
// move or an edit adds to the recent games.

import { forgetRetry, newName, showInAddress } from "./address.js";
import { ask, complaint } from "./api.js";
import { withNewQuestions } from "./conditions.js";
import { EXAMPLES } from "./examples.js";
import { fromFragment, savedOf } from "./link.js";
import { encodedPicture, restorePicture } from "./canvases.js";
import { inOwnLooks } from "./looks.js";
import { unsetIn, without } from "./parts.js";
import { isSame } from "./puzzle.js";
import { withLatest } from "./recent.js";
import { clearShelf } from "./shelf.js";
import { changeRecent, recentGames, storedTimeline, storeTimeline } from "./storage.js";
import { cancel, fieldErrors, redraw, run, state } from "./store.js";
import { unsureLights } from "./suspects.js";
import { added, amended, current, movedTo, played, shifted } from "./timeline.js";

/** @import { Best } from "./api.js" */
/** @import { Saved } from "./link.js" */
/** @import { Part } from "./parts.js" */
/** @import { Move, Puzzle } from "./puzzle.js" */
/** @import { Game, Mode, Teaching } from "./store.js" */
/** @import { Step, Timeline } from "./timeline.js" */

/** The work that is of no use once the puzzle changes. */
const PUZZLE_TASKS = ["rate", "diagnose", "level", "solve", "learn", "progress"];

const TAB = newName();

/** Changes wait for each other, so that quick clicks all count and keep their order. */
let queue = Promise.resolve();
/** @type {import("./storage.js").Entries} */
let entries = {};

/**
 * @param {string} name Where a refusal is shown. The game then stays as it was.
 * @param {() => unknown} work
 * @returns {Promise<boolean>} Whether it was done.
 */
function enqueue(name, work) {
  const done = queue.then(work).then(
    () => true,
    (error) => {
      state.errors[name] = complaint(error);
      return false;
    },
  );
  queue = done.then(redraw);
  return done;
}

/** Waits for the changes that the user has made so far. */
export function settled() {
  return queue;
}

/**
 * @param {Step} step
 * @returns {Promise<Game>}
 */
async function load(step) {
  const [{ puzzle, moves }, before] = [savedOf(step), state.game];
  const photo = step.photo && (await restorePicture(step.photo.picture)) ? step.photo : undefined;
  const after = async (/** @type {Move[]} */ moves) => {
    const position = await ask("play", { puzzle, moves });
    return { ...position, story: inOwnLooks(position.story, photo) };
  };
  const isKnown = puzzle === before.puzzle && photo === before.photo;
  const position = isKnown && isSame(moves, before.moves) ? before.position : await after(moves);
  const start = !moves.length ? position.story : isKnown ? before.start : (await after([])).story;
  return { ...step, moves, photo, position, start };
}

/**
 * Shows the current step of a timeline, and keeps it in the tab's storage. If the library refuses the step, nothing changes.
 * @param {Timeline} timeline
 * @param {object} [options]
 * @param {"pushState" | "replaceState"} [options.how] Whether the browser's Back returns to what was shown before.
 * @param {boolean} [options.isBare] Whether the address stays that of the home page.
 * @param {boolean} [options.keepsFields] Whether values that were refused stay on the screen, with their errors.
 */
async function commit(timeline, { how = "replaceState", isBare = false, keepsFields = false } = {}) {
  const [step, before] = [current(timeline), state.game];
  const game = await load(step);
  Object.assign(state, { timeline, game, turn: {}, errors: keepsFields ? fieldErrors() : {}, notice: "" });
  cancel("hint", "preview");
  if (game.mode !== before.mode) {
    cancel("solve", "learn");
    state.findings.player?.pause();
  }
  if (game.game !== before.game) {
    clearShelf();
    state.edition += 1;
    Object.assign(state.choices, { zoom: 1, tool: "Turn", way: "Forwards" });
  }
  if (!isSame([game.puzzle, game.unset], [before.puzzle, before.unset])) rate(game);
  if (game.position.solved && !game.unset.length) improveBest({ count: game.position.count, optimal: false });

  const saved = savedOf(step);
  const entry = showInAddress(saved, how, isBare);
  if (entry) entries[entry] = { step: step.id, mode: step.mode };
  storeTimeline(timeline, entries, encodedPicture);
}

/**
 * Commits a move or an edit, and adds it to the recent games.
 * @param {Timeline} timeline
 * @param {boolean} [keepsFields]
 */
async function advance(timeline, keepsFields = false) {
  const before = savedOf(state.game);
  await commit(timeline, { keepsFields });
  const [{ game, start, position, unset }, saved] = [state.game, savedOf(state.game)];
  if (isSame(saved, before)) return;
  const isSolved = position.solved && !unset.length && saved.moves.length > 0;
  const latest = {
    game: newName(),
    title: start.description,
    time: Date.now(),
    saved,
    isSolved,
    origin: TAB + game,
  };
  changeRecent((games) => withLatest(games, latest, before));
  followRecent();
}

/** Shows the recent games as they are stored now, by this tab or another. */
export function followRecent() {
  state.recent = recentGames();
  redraw();
}

/** @param {Game} game */
function rate({ puzzle, unset, game }) {
  cancel(...PUZZLE_TASKS);
  state.findings.player?.pause();
  state.findings = {};
  if (unset.length) return;
  run("rate", async (signal) => {
    const { best, unknown } = await ask("rate", { puzzle }, signal);
    if (best) improveBest(best);
    else if (unknown) state.findings.isUndecided = true;
    else {
      state.findings.best = null;
      if (state.diagnosed === game) diagnose();
    }
  });
}

/** Looks for the mistake in an impossible puzzle. A large one gets no diagnosis, and its proof stands alone. */
export function diagnose() {
  const { puzzle, game } = state.game;
  if (puzzle.kind === "paint" || puzzle.kind === "chips" || state.findings.diagnosis) return;
  state.diagnosed = game;
  run("diagnose", async (signal) => {
    state.findings.diagnosis = await ask("diagnose", { puzzle, unsure: unsureLights() }, signal);
  });
}

/**
 * Any plan that reaches the goal may be the best known, the player's too.
 * @param {Best} plan
 */
export function improveBest(plan) {
  const { best } = state.findings;
  if (!best || plan.count < best.count || (plan.count === best.count && plan.optimal))
    state.findings.best = plan;
}

/**
 * A puzzle with an unset part can only be edited.
 * @param {Saved & Partial<Step>} opened
 * @param {Mode} mode
 */
function withOpened(opened, mode) {
  const unset = unsetIn(opened.puzzle, opened.unset ?? []);
  const fields = { unset, made: opened.moves.length, mode: unset.length ? "Edit" : mode };
  return added(state.timeline, { game: newName(), ...opened, ...fields });
}

/**
 * Puts another puzzle on the table. It takes nothing over from the puzzle before.
 * @param {string} name Where a refusal is shown.
 * @param {Pick<Step, "puzzle"> & Partial<Step>} opened
 * @param {Mode} [mode]
 */
export function open(name, opened, mode = state.game.mode) {
  cancel("level");
  return enqueue(name, async () => {
    await commit(withOpened({ moves: [], ...opened }, mode), { how: "pushState" });
    state.dialog = state.game.mode === mode ? undefined : { kind: "game", next: mode };
    scrollTo({ top: 0 });
  });
}

/**
 * Makes a new step from the current one. Another puzzle starts with no moves.
 * @param {string} name Where a refusal is shown.
 * @param {(step: Step) => Partial<Step> | Promise<Partial<Step>>} change
 * @param {() => string} [notice] What to tell the user afterwards.
 * @param {Part[]} [answered] The parts that the player gives by this, even if the change itself raises them.
 */
export function revise(name, change, notice = () => "", answered = []) {
  const { edition } = state;
  return enqueue(name, async () => {
    if (state.edition !== edition) return;
    const before = current(state.timeline);
    const step = { ...before, ...(await change(before)) };
    const unset = await withNewQuestions(step.unset, step.puzzle, before.puzzle);
    step.unset = unsetIn(step.puzzle, without(unset, answered));
    delete state.errors[name];
    if (isSame(step, before)) return;
    const restarted = isSame(step.puzzle, before.puzzle) ? {} : { moves: [], made: 0, ticks: undefined };
    const mode = step.unset.length || step.photo?.doubt ? "Edit" : step.mode;
    await advance(added(state.timeline, { ...step, ...restarted, mode }), true);
    state.notice = notice();
  });
}

/**
 * Changes the puzzle.
 * @template {Puzzle} Kind
 * @param {string} name Where a refusal is shown.
 * @param {(puzzle: Kind) => Puzzle} change
 * @param {Part[]} [given] The parts that the player enters by this.
 */
export function edit(name, change, given = []) {
  return revise(name, ({ puzzle, unset }) => ({
    puzzle: change(/** @type {Kind} */ (puzzle)),
    unset: without(unset, given),
  }));
}

/** @param {Part[]} parts They are right as they are shown. */
export function give(parts) {
  return edit("tile", (puzzle) => puzzle, parts);
}

/** @param {Move | (() => Move | undefined)} move A function is called once the earlier moves are made. */
export function play(move) {
  const { puzzle } = state.game;
  return enqueue("move", () => {
    const next = state.game.puzzle === puzzle && (typeof move === "function" ? move() : move);
    return next && advance(played(state.timeline, next));
  });
}

export function restart() {
  return revise("move", () => ({ moves: [], made: 0 }));
}

/** @param {-1 | 1} way Undo or Redo. */
export function shift(way) {
  return enqueue("link", async () => {
    const timeline = shifted(state.timeline, way);
    if (!timeline) return;
    await commit(timeline);
    state.edition += 1;
  });
}

/** @param {(step: Step) => Step["ticks"]} change */
export function retick(change) {
  return enqueue("move", () => commit(amended(state.timeline, { ticks: change(current(state.timeline)) })));
}

/**
 * Goes to a stage of working out the rules, or ends that.
 * @param {Teaching | undefined} teaching
 */
export function teach(teaching) {
  scrollTo({ top: 0 });
  state.dialog = undefined;
  return revise("tile", ({ puzzle }) => ({
    teaching: teaching && { before: puzzle, ...teaching },
    mode: "Edit",
  }));
}

/**
 * Only Edit shows a puzzle that is not yet the user's, so the other modes wait until it is.
 * @param {Mode} mode
 */
export function enter(mode) {
  return enqueue("tile", async () => {
    const { game } = state;
    if (mode === game.mode) return;
    const [refused] = Object.entries(fieldErrors());
    if (refused && game.mode === "Edit") throw new Error(refused.join(": "));
    if (game.teaching && mode !== "Edit") throw new Error("Finish these steps first, or choose Stop.");
    if (game.photo?.doubt && mode !== "Edit") throw new Error("First place your board.");
    if (game.unset.length) state.dialog = { kind: "game", next: mode };
    else await commit(amended(state.timeline, { mode }), { how: "pushState" });
  });
}

/** Shows what the browser's current entry stands for: a step of the timeline, a link, or the first example. */
export function followAddress() {
  cancel("level");
  forgetRetry();
  const [{ hash }, kept] = [location, history.state];
  const opening = { puzzle: EXAMPLES[0].puzzle, moves: [] };
  return enqueue("link", async () => {
    if (!state.game.puzzle) ({ timeline: state.timeline, entries } = storedTimeline());
    const entry = entries[kept?.entry];
    const known = entry && movedTo(state.timeline, entry.step);
    followRecent();
    state.dialog = undefined;
    state.edition += 1;
    try {
      if (known) return await commit(amended(known, { mode: entry.mode }), { isBare: !hash });
      const saved = kept?.saved ?? (hash ? await fromFragment(hash) : opening);
      await commit(withOpened(saved, "Play"), { isBare: !hash });
    } catch (error) {
      if (!state.game.puzzle) await commit(withOpened(opening, "Play"), { isBare: true });
      throw error;
    }
  });
}

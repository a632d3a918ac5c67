// Every change of the puzzle or the moves. Each can be undone, and the address and the Back button follow them.

import { ask, complaint } from "./api.js";
import { fromFragment, toFragment } from "./link.js";
import { isSame } from "./puzzle.js";
import { clearShelf } from "./shelf.js";
import { cancel, redraw, run, state } from "./store.js";

/** @import { Best } from "./api.js" */
/** @import { Saved } from "./link.js" */
/** @import { Photo } from "../pictures/photo.js" */
/** @import { Move, Puzzle } from "./puzzle.js" */
/** @import { Game, Mode, Teaching } from "./store.js" */

const MOST_UNDONE = 200;
/** The work that is of no use once the puzzle changes. */
const PUZZLE_TASKS = ["rate", "level", "solve", "learn"];

/** Changes wait for each other, so that quick clicks all count and keep their order. */
let queue = Promise.resolve();
/** Whether the last change was an edit. A run of edits is one step for the Back button. */
let isEditing = false;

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
 * @param {Saved & { photo?: Photo }} saved
 * @returns {Promise<Game>}
 */
async function load({ puzzle, moves, photo }) {
  const position = await ask("play", { puzzle, moves });
  const known = !moves.length ? position.story : puzzle === state.game.puzzle && state.game.start;
  return { puzzle, moves, photo, position, start: known || (await ask("play", { puzzle, moves: [] })).story };
}

/** @param {Game} game */
function show(game) {
  const isOther = !isSame(game.puzzle, state.game.puzzle);
  Object.assign(state, { game, turn: {}, errors: {}, notice: "" });
  cancel("hint", "preview");
  if (isOther) {
    cancel(...PUZZLE_TASKS);
    state.findings.player?.pause();
    state.findings = {};
    run("rate", async (signal) => {
      const { best, unknown } = await ask("rate", { puzzle: game.puzzle }, signal);
      if (best) improveBest(best);
      else if (unknown) state.findings.isUndecided = true;
      else state.findings.best = null;
    });
  }
  if (game.position.solved) improveBest({ count: game.position.count, optimal: false });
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

/** @param {Game} game */
function replace(game) {
  if (state.game.puzzle)
    state.past = [...state.past.slice(1 - MOST_UNDONE), { game: state.game, teaching: state.teaching }];
  show(game);
}

function beginAfresh() {
  clearShelf();
  state.edition += 1;
  state.teaching = undefined;
  isEditing = false;
}

/**
 * The browser keeps the game beside the address, so that one which is too large for a link survives as well.
 * @param {"pushState" | "replaceState"} how
 */
export function remember(how = "replaceState") {
  const saved = { puzzle: state.game.puzzle, moves: state.game.moves };
  try {
    history[how](
      { saved, mode: state.mode, teaching: state.teaching, ticks: state.ticks },
      "",
      toFragment(saved) ?? location.pathname,
    );
  } catch {
    // Safari allows only so many of these in a short time. The next change catches up.
  }
}

/**
 * Puts another puzzle on the table.
 * @param {string} name Where a refusal is shown.
 * @param {Puzzle} puzzle
 * @param {Mode} [mode]
 * @param {Photo} [photo] The picture that it was read from.
 */
export function open(name, puzzle, mode = state.mode, photo = undefined) {
  cancel("level");
  return enqueue(name, async () => {
    replace(await load({ puzzle, moves: [], photo }));
    beginAfresh();
    state.mode = mode;
    remember("pushState");
    scrollTo({ top: 0 });
  });
}

/**
 * Changes the puzzle, which takes back all moves.
 * @template {Puzzle} Kind
 * @param {string} name Where a refusal is shown.
 * @param {(puzzle: Kind) => Puzzle} change
 * @param {Photo} [photo] A new reading of its picture.
 */
export function edit(name, change, photo) {
  const { edition } = state;
  return enqueue(name, async () => {
    if (state.edition !== edition) return;
    const puzzle = change(/** @type {Kind} */ (state.game.puzzle));
    delete state.errors[name];
    if (!photo && isSame(puzzle, state.game.puzzle)) return;
    replace(await load({ puzzle, moves: [], photo: photo ?? state.game.photo }));
    remember(isEditing ? "replaceState" : "pushState");
    isEditing = true;
  });
}

/** @param {Move} move */
export function play(move) {
  const { puzzle } = state.game;
  return enqueue("move", async () => {
    if (state.game.puzzle !== puzzle) return;
    show(await load({ ...state.game, moves: [...state.game.moves, move] }));
    isEditing = false;
    remember();
  });
}

export function restart() {
  return enqueue("move", async () => {
    replace(await load({ ...state.game, moves: [] }));
    remember();
  });
}

export function canUndo() {
  return state.past.length > 0 || (state.mode === "Play" && state.game.moves.length > 0);
}

/** In play it takes back a move. Otherwise it takes back whatever replaced the last game. */
export function undo() {
  return enqueue("move", async () => {
    const { puzzle, moves } = state.game;
    if (state.mode === "Play" && moves.length) {
      show(await load({ ...state.game, moves: moves.slice(0, -1) }));
    } else {
      const earlier = state.past.pop();
      if (!earlier) return;
      if (earlier.game.puzzle.kind !== puzzle.kind) beginAfresh();
      state.edition += 1;
      state.teaching = earlier.teaching;
      show(earlier.game);
    }
    remember();
  });
}

/**
 * Goes to a step of working out the rules, or ends that.
 * @param {Teaching | undefined} teaching
 * @param {string} [notice]
 */
export function teach(teaching, notice = "") {
  return enqueue("tile", () => {
    Object.assign(state, { teaching: teaching && { before: state.game.puzzle, ...teaching }, notice });
    remember();
    scrollTo({ top: 0 });
  });
}

/** @param {Mode} mode */
export function enter(mode) {
  return enqueue("move", () => {
    // A field's error has the field's name. What was typed there is not in the puzzle, and must not pass for solved.
    const refused = Object.keys(state.errors).find((name) => /^\p{Lu}/u.test(name));
    if (refused && state.mode === "Edit" && mode === "Solve") {
      state.errors.tile = `${refused}: ${state.errors[refused]}`;
      return;
    }
    cancel("solve", "learn", "hint");
    state.findings.player?.pause();
    Object.assign(state, { mode, turn: {}, errors: {}, teaching: undefined });
    remember();
  });
}

/**
 * Shows what the address stands for.
 * @param {Puzzle} opening The puzzle of the bare address.
 */
export async function followAddress(opening) {
  cancel("level");
  const [{ hash }, kept] = [location, history.state];
  const arrive = async (/** @type {Saved} */ saved) => {
    replace(await load(saved));
    beginAfresh();
    Object.assign(state, {
      mode: kept?.mode ?? "Play",
      teaching: kept?.teaching,
      ticks: kept?.ticks ?? state.ticks,
    });
  };
  await enqueue("link", async () => {
    try {
      await arrive(kept?.saved ?? (hash ? await fromFragment(hash) : { puzzle: opening, moves: [] }));
    } catch (error) {
      if (!state.game.puzzle) await arrive({ puzzle: opening, moves: [] });
      throw error;
    }
    if (hash) remember();
  });
}

// Playing by hand. A click becomes a move, and the library sends back the board after it.

import { ask } from "../state/api.js";
import { button, view } from "../views/dom.js";
import { bestFigure, figure, searchButton, segments, swatches } from "../widgets/fields.js";
import { caption } from "../views/caption.js";
import { pathOf } from "../state/conditions.js";
import { ARROWS } from "../views/control.js";
import { enter, improveBest, play, restart, settled } from "../state/game.js";
import { levelCard } from "./level.js";
import { leverWords, moveControls, placeOf } from "./moves.js";
import { inOwnLooks } from "../state/looks.js";
import { drawPanels } from "../views/panels.js";
import { HANDLES, colorsOf, isSame } from "../state/puzzle.js";
import { cancel, run, set, state } from "../state/store.js";
import { goalWords } from "../state/wording.js";

/** @import { Controls, Panel, Tile } from "../views/panels.js" */
/** @import { Move, Puzzle } from "../state/puzzle.js" */

/** A larger board takes too long to draw again for every tile that the pointer passes. */
const MOST_PREVIEWED = 2500;

/** A search for a hint that takes longer can be cancelled. */
const SLOW_MILLISECONDS = 700;

/** @param {Puzzle} puzzle */
function howToPlay(puzzle) {
  if (puzzle.kind === "paint")
    return "Pick a colour, then a row or a column, until the board matches the picture.";
  if (puzzle.kind === "chips")
    return "Make the board match the target. Pick a queue to take its right chip, then a queue in its row or column.";
  if (pathOf(puzzle, []))
    return `Tap a tile next to you, or use the arrow keys, until ${goalWords(puzzle, state.game.photo)}.`;
  const verb =
    puzzle.kind === "wired"
      ? "Pull the levers"
      : "rule" in puzzle && puzzle.rule === "lines"
        ? "Press rows and columns"
        : `Press ${"symbols" in puzzle && puzzle.symbols === HANDLES ? "handles" : "tiles"}`;
  return `${verb} until ${goalWords(puzzle, state.game.photo)}.`;
}

/**
 * A tile has no room for two arrows, so on a board the direction is chosen first.
 * @param {Puzzle} puzzle
 */
function hasWays(puzzle) {
  return puzzle.kind === "board" && puzzle.two_way;
}

/** @param {KeyboardEvent} event */
export function walkByKey(event) {
  const [{ puzzle, mode }, step] = [state.game, ARROWS[event.key]];
  const isTaken = event.target instanceof HTMLSelectElement || event.altKey || event.ctrlKey || event.metaKey;
  if (!step || isTaken || mode !== "Play" || puzzle.kind !== "board" || !puzzle.walk_from) return;
  event.preventDefault();
  event.stopPropagation();
  play(() => {
    const [row, column] = (pathOf(puzzle, state.game.moves)?.at(-1) ?? []).map(
      (own, axis) => own + step[axis],
    );
    return typeof puzzle.start[row - 1]?.[column - 1] === "number" ? { row, column, times: 1 } : undefined;
  });
}

export function playViews() {
  const { puzzle, position } = state.game;
  const colors = puzzle.kind === "paint" ? colorsOf(puzzle.picture) : [];
  if (colors.length && !colors.includes(state.choices.color)) state.choices.color = colors[0];
  const { frames, palette } = state.turn.hint
    ? inOwnLooks(state.turn.hint.story, state.game.photo)
    : position.story;
  const panels = state.turn.hint ? frames[0].panels : frames[0].panels.map(withLastMove);
  const tools = hasWays(puzzle)
    ? segments("A press goes", ["Forwards", "Backwards"], state.choices.way, (way) =>
        set(state.choices, { way }),
      )
    : colors.length > 0 && swatches(colors);
  const bar = view("div", { class: "bar" }, tools, status(), actions());
  return { table: [drawPanels(panels, palette, controlsFor), bar], cards: [levelCard()] };
}

/**
 * The library marks the last move as it marks the next one, and on the page only a hint may look like that.
 * @param {Panel} panel
 */
function withLastMove(panel) {
  const quiet = (/** @type {Tile} */ tile) =>
    tile[2] === "acted" ? /** @type {Tile} */ (tile.with(2, "last")) : tile;
  return { ...panel, tiles: panel.tiles.map(quiet) };
}

function status() {
  const { game, turn, errors, findings } = state;
  const { hint } = turn;
  const error = errors.move || errors.hint;
  const words = () => {
    if (game.position.solved) {
      const isFewest = findings.best?.optimal && findings.best.count === game.position.count;
      return `Solved in ${game.position.count}!${isFewest ? " It cannot be done in fewer." : ""}`;
    }
    if (findings.best === null) return "This puzzle cannot be solved, whatever moves are made.";
    if (hint === null) return "There is no way to the goal from here.";
    if (!hint)
      return turn.picked
        ? "Now pick a queue in its row or column. The chip goes in on the left."
        : howToPlay(game.puzzle);
    return `Next, ${leverWords(game.puzzle, hint.move) ?? hint.words}: ${hint.remaining} to go${hint.optimal ? "" : " in the best plan found"}.`;
  };
  const tone = error ? "error" : game.position.solved ? "won" : hint ? "" : "quiet";
  return caption({ class: tone, id: "status" }, error || words());
}

function actions() {
  const { game, turn } = state;
  const primary = { class: "primary wide", name: "Hint" };
  return view(
    "div",
    { class: "controls" },
    figure("made", String(game.position.count), "Moves"),
    bestFigure("best"),
    state.findings.best === null
      ? button("See why", () => enter("Solve"), { ...primary, name: "See why", "data-once": true })
      : turn.isHintSlow
        ? searchButton("Hint", "hint", tapHint, primary)
        : button(turn.hint ? "Do it" : "Hint", tapHint, { ...primary, idle: game.position.solved }),
    button("Restart", restart, { idle: !game.moves.length }),
  );
}

/** Taps on Hint and Do it wait for each other, so that quick ones all count. */
let hintTaps = Promise.resolve();

function tapHint() {
  const { puzzle } = state.game;
  hintTaps = hintTaps.then(async () => {
    await settled();
    if (state.game.puzzle !== puzzle || state.game.position.solved) return;
    await (state.turn.hint ? play(state.turn.hint.move) : askHint());
  });
}

async function askHint() {
  const [{ puzzle, moves, position }, { turn }] = [state.game, state];
  delete state.errors.move;
  const timer = setTimeout(() => set(turn, { isHintSlow: true }), SLOW_MILLISECONDS);
  await run("hint", async (signal) => {
    const { hint } = await ask("hint", { puzzle, moves, draw: true }, signal);
    state.turn = { hint };
    if (!hint) return;
    improveBest({ count: position.count + hint.remaining, optimal: hint.optimal && !moves.length });
    state.choices.color = hint.move.color ?? state.choices.color;
    state.choices.way = hint.move.back ? "Backwards" : "Forwards";
  });
  clearTimeout(timer);
  set(turn, { isHintSlow: false });
}

/**
 * @param {Panel} panel
 * @returns {Controls}
 */
function controlsFor(panel) {
  const { game, turn } = state;
  if (game.puzzle.kind === "chips") return panel.role === "board" ? { tile: queueControl } : {};
  const isSmall = panel.tiles.length <= MOST_PREVIEWED;
  const controls = moveControls(game.puzzle, panel, (place) => {
    const move = hasWays(game.puzzle) && state.choices.way === "Backwards" ? { ...place, back: true } : place;
    const isHinted = turn.hint && placeOf(move) === placeOf(turn.hint.move);
    const press = () =>
      play("line" in move ? { ...move, color: state.choices.color } : { ...move, times: 1 });
    return {
      press,
      hover: (isOver) => isSmall && preview(isOver && move),
      mark: isHinted ? "acted" : undefined,
    };
  });
  const after = panel.role === "board" && turn.preview?.story?.frames[0].panels[0];
  const isAligned = after && isSame([after.rows[0], after.columns[0]], [panel.rows[0], panel.columns[0]]);
  if (!after || !isAligned) return controls;
  /** @type {NonNullable<Controls["tile"]>} */
  const tile = (row, column, own) => {
    const mark =
      after.tiles[(row - after.rows[0].index) * after.columns.length + column - after.columns[0].index]?.[2];
    const isHint = turn.hint && own[2] === "acted";
    return { ...controls.tile?.(row, column, own), mark: isHint ? own[2] : mark ? "reached" : "" };
  };
  return { ...controls, tile };
}

/**
 * Shows what a move would reach, by letting the library make it.
 * @param {Move | false} move
 */
function preview(move) {
  cancel("preview");
  state.turn.preview = undefined;
  if (!move) return;
  const { puzzle, moves } = state.game;
  const whole = "line" in move ? { ...move, color: state.choices.color } : move;
  run("preview", async (signal) => {
    state.turn.preview = {
      move,
      story: (await ask("play", { puzzle, moves: [...moves, whole] }, signal)).story,
    };
  });
}

/** @type {NonNullable<Controls["tile"]>} */
function queueControl(row, column) {
  const from = state.turn.picked;
  const pick = () => {
    delete state.errors.move;
    set(state.turn, { picked: [row, column] });
  };
  if (!from) return { press: pick };
  const isPicked = from[0] === row && from[1] === column;
  const press = () => {
    set(state.turn, { picked: undefined });
    if (!isPicked) play({ from: [from[0] + 1, from[1] + 1], to: [row + 1, column + 1] });
  };
  const isInLine = from[0] === row || from[1] === column;
  return { press, mark: isPicked ? "picked" : state.turn.hint ? undefined : isInLine ? "reached" : "" };
}

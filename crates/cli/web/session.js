// What the views share: the puzzle, the moves made on it, and where to draw.

import { ask, ruleLabels } from "./api.js";

/** @import { Replies } from "./api.js" */
/** @import { Move, Puzzle } from "./puzzle.js" */

/**
 * @typedef {{ puzzle: Puzzle, moves: Move[], position: Replies["play"] }} Game
 * @typedef {object} View
 * @property {Session} session
 * @property {HTMLElement} stage
 * @property {HTMLElement} tools
 * @property {AbortSignal} signal Aborted when the view is replaced.
 * @property {() => void} refresh
 */

export class Session {
  /** Changes wait for each other, so that quick clicks all count and keep their order. */
  #queue = Promise.resolve();
  #rating = new AbortController();
  /** @type {Replies["rate"] | undefined} Not known yet while it is undefined. */
  rating;
  /** Choices of the views that outlast a redraw. */
  preferences = { color: "A", tool: "state", method: "best" };
  onchange = () => {};
  onrated = () => {};

  /**
   * @param {Game} game
   * @param {Record<string, string>} rules A label for each rule that has a name.
   */
  constructor(game, rules) {
    this.rules = rules;
    this.game = game;
    this.#rate();
  }

  /** @param {Puzzle} puzzle */
  static async start(puzzle) {
    return new Session(await Session.load(puzzle, []), await ruleLabels());
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Move[]} moves
   * @returns {Promise<Game>}
   */
  static async load(puzzle, moves) {
    return { puzzle, moves, position: await ask("play", { puzzle, moves }) };
  }

  /**
   * Changes the puzzle, which takes back all moves. If the library refuses it, nothing changes.
   * @param {(puzzle: Puzzle) => Puzzle} change
   * @param {Move[]} [moves]
   */
  edit(change, moves = []) {
    return this.#update(({ puzzle }) => Session.load(change(puzzle), moves));
  }

  /** @param {(moves: Move[]) => Move[]} change */
  play(change) {
    return this.#update(({ puzzle, moves }) => Session.load(puzzle, change(moves)));
  }

  /** @param {(game: Game) => Promise<Game>} next */
  #update(next) {
    const done = this.#queue.then(async () => {
      const before = this.game;
      this.game = await next(before);
      if (this.game.puzzle !== before.puzzle) this.#rate();
      this.onchange();
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  #rate() {
    this.#rating.abort();
    this.#rating = new AbortController();
    this.rating = undefined;
    ask("rate", { puzzle: this.game.puzzle }, this.#rating.signal).then(
      (rating) => {
        this.rating = rating;
        this.onrated();
      },
      // The count merely stays unknown, and Solve gives the reason.
      () => {},
    );
  }
}

// Steps through a story. The exported replay is this file with its imports and `print.js`.

import { caption, withWholeCells } from "./caption.js";
import { button, view } from "./dom.js";
import { drawPanels } from "./panels.js";

/** @import { Story } from "./panels.js" */

const MILLISECONDS_A_MOVE = 900;
const MILLISECONDS_A_CHARACTER = 45;

export class Player {
  #index = 0;
  #timer = 0;

  /**
   * @param {Story} story
   * @param {() => void} onchange
   */
  constructor(story, onchange) {
    this.story = story;
    this.onchange = onchange;
    this.last = story.frames.length - 1;
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /** @param {number} index */
  #seek(index) {
    this.pause();
    this.#index = Math.max(0, Math.min(this.last, index));
    this.onchange();
  }

  #play() {
    this.#seek(this.#index === this.last ? 0 : this.#index + 1);
    if (this.#index === this.last) return;
    const { length } = this.story.frames[this.#index].caption;
    const reading = this.#index < this.story.lesson ? MILLISECONDS_A_CHARACTER * length : 0;
    this.#timer = window.setTimeout(() => this.#play(), MILLISECONDS_A_MOVE + reading);
    this.onchange();
  }

  /** The stage, and the bar below it. */
  views() {
    const [index, { frames, palette, lesson }] = [this.#index, this.story];
    const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
      this.#seek(target.valueAsNumber);
    const toggle = () => (this.#timer ? this.#seek(index) : this.#play());
    const controls = view(
      "div",
      { class: "controls" },
      button(this.#timer ? "Pause" : "Play", toggle, { name: "Play or pause" }),
      button("Back", () => this.#seek(index - 1), { idle: index === 0 }),
      button("Step", () => this.#seek(index + 1), { idle: index === this.last, class: "primary" }),
      view("input", { type: "range", min: 0, max: this.last, value: index, "aria-label": "Frame", oninput }),
      view("span", { class: "position" }, `${index + 1} / ${this.last + 1}`),
    );
    const words = caption(
      { class: lesson ? "long" : "" },
      index < lesson && view("b", {}, "How it works. "),
      withWholeCells(frames[index].caption),
    );
    return [
      drawPanels(frames[index].panels, palette),
      view("div", { class: "bar" }, words, this.last > 0 && controls),
    ];
  }
}

// The timeline under long random sequences of actions, without a browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { added, amended, current, EMPTY, movedTo, played, shifted } from "../web/state/timeline.js";

const gameOf = (timeline) => {
  const { puzzle, moves, made } = current(timeline);
  return JSON.stringify([puzzle, moves.slice(0, made)]);
};

test("every game that was reached stays within reach of Undo and Redo", () => {
  for (let seed = 1; seed <= 200; seed += 1) {
    let random = seed;
    const below = (count) => (random = (random * 48271) % 2147483647) % count;
    const open = (timeline) => added(timeline, { puzzle: below(1000), moves: [], made: 0, mode: "Play" });
    const move = (timeline) => played(timeline, { button: below(3) });
    const undo = (timeline) => shifted(timeline, -1);
    const redo = (timeline) => shifted(timeline, 1);
    const switchMode = (timeline) => amended(timeline, { mode: ["Play", "Edit"][below(2)] });
    const goBack = (timeline) => movedTo(timeline, 1 + below(timeline.steps.length));
    const actions = [open, move, move, move, undo, undo, redo, switchMode, goBack];
    let timeline = open(EMPTY);
    const unreached = new Set([gameOf(timeline)]);
    for (let action = 0; action < 150; action += 1) {
      timeline = actions[below(actions.length)](timeline) ?? timeline;
      unreached.add(gameOf(timeline));
    }
    for (const way of [redo, undo, redo])
      for (let next = timeline; next; next = way(amended(timeline, { mode: "Play" })))
        unreached.delete(gameOf((timeline = next)));
    assert.deepEqual([...unreached], [], `seed ${seed}`);
  }
});

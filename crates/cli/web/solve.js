// The solution: its explanation and its replay, or the proof that there is none.

import { ask } from "./api.js";
import { element, redraw } from "./dom.js";
import { choice, errorLine, field, searchButton } from "./fields.js";
import { createPlayer, drawFrame } from "./player.js";

/** @import { View } from "./session.js" */

const METHODS = {
  best: "Best: the shortest found",
  classic: "Classic: the textbook way",
  bfs: "Breadth-first search",
};

/** @param {View} view */
export function showSolve({ session, stage, tools, signal, refresh }) {
  const error = errorLine();
  const result = element("p", { id: "result", role: "status" });
  const solve = searchButton("Solve again", signal, error, async (cancel) => {
    result.textContent = "Solving…";
    const asked = ask("explain", { puzzle: session.game.puzzle, method: session.preferences.method }, cancel);
    const { story } = await asked.finally(() => (result.textContent = cancel.aborted ? "Cancelled." : ""));
    const player = createPlayer(story);
    signal.addEventListener("abort", player.pause);
    redraw(stage, player.element);
    result.textContent = story.summary;
  });
  const method = field("Method", choice(METHODS, session.preferences.method), (value) => {
    session.preferences.method = value;
    refresh();
  });
  redraw(stage, drawFrame(session.game.position.story, 0));
  redraw(tools, element("h2", {}, "Solution"), result, method, error, solve);
  solve.click();
}

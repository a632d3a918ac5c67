// The lesson on this puzzle, and then its solution move by move.

import { ask } from "../state/api.js";
import { caption } from "../views/caption.js";
import { button, view } from "../views/dom.js";
import { download } from "../widgets/download.js";
import { card, choiceField, errorLine, searchButton } from "../widgets/fields.js";
import { inOwnLooks } from "../state/looks.js";
import { drawPanels } from "../views/panels.js";
import { Player } from "../views/player.js";
import { isRunning, redraw, run, state } from "../state/store.js";
import { worksheetCard } from "./worksheet.js";

const METHODS = {
  best: "Best: the shortest found",
  classic: "Classic: the textbook way",
  bfs: "Breadth-first search",
};

function explain() {
  state.findings.player?.pause();
  state.findings.player = undefined;
  run("learn", async (signal) => {
    const { story } = await ask(
      "explain",
      { puzzle: state.game.puzzle, method: state.choices.method },
      signal,
    );
    state.findings.player = new Player(inOwnLooks(story, state.game.photo), redraw);
  });
}

function saveReplay() {
  run("replay", async (signal) => {
    const { html } = await ask("replay", { puzzle: state.game.puzzle, method: state.choices.method }, signal);
    download("rookwise-replay.html", "text/html", html);
  });
}

export function learnViews() {
  const { findings, errors, choices, game } = state;
  if (!findings.player && !isRunning("learn") && !errors.learn) explain();
  const method = choiceField("Method", METHODS, choices.method, (chosen) => {
    choices.method = chosen;
    explain();
  });
  const waiting = () => [
    drawPanels(game.start.frames[0].panels, game.start.palette),
    view(
      "div",
      { class: "bar" },
      caption({}, errors.learn ?? "Solving…"),
      view("div", { class: "controls" }, searchButton("Try again", "learn", explain)),
    ),
  ];
  const summary = view("p", { id: "summary" }, findings.player?.story.summary);
  const cards = [
    card(
      game.start.title,
      method,
      summary,
      view(
        "div",
        { class: "row wrapping" },
        searchButton("Save as a page", "replay", saveReplay),
        button("Print the steps", () => window.print(), { idle: !findings.player }),
      ),
      errorLine("replay"),
    ),
    worksheetCard(),
  ];
  return { table: findings.player?.views() ?? waiting(), cards };
}

// A story on paper: each frame on a page of its own.

import { withWholeCells } from "./caption.js";
import { patch, view } from "./dom.js";
import { drawPanels } from "./panels.js";

/** @import { Story } from "./panels.js" */

/**
 * While `#steps` exists, the style sheet prints it in place of the page. It is made only when the browser is about to
 * print, since a story may have hundreds of frames.
 * @param {() => Story | undefined} storyToPrint
 */
export function printStepsOf(storyToPrint) {
  addEventListener("beforeprint", () => {
    document.getElementById("steps")?.remove();
    const story = storyToPrint();
    if (!story) return;
    const steps = Object.assign(document.createElement("div"), { id: "steps" });
    document.body.append(steps);
    const pages = story.frames.map(({ caption, panels }, index) =>
      view(
        "section",
        {},
        view("h2", {}, `${story.title} (${index + 1} of ${story.frames.length})`),
        drawPanels(panels, story.palette),
        view("p", {}, withWholeCells(caption)),
      ),
    );
    patch(steps, pages);
  });
}

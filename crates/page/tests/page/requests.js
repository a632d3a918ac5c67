// Tests that hold back or change the page's requests, which is possible only where a server answers them.

import { test } from "node:test";
import { click, page, press, sees, visit } from "./harness.js";

test("a search for a level is dropped when the user chooses another puzzle", async () => {
  const isForLevels = (request) => Boolean(request.postDataJSON()?.levels);
  // The request for the level is held back, so that it is still waiting when the choice is made.
  await page.route("**/api/page", (route) => isForLevels(route.request()) || route.continue());
  const dropped = page.waitForEvent("requestfailed", isForLevels);
  await Promise.all([page.waitForRequest(isForLevels), click("New level")]);
  await sees("button", "Cancel");
  await press("Fridge");
  await dropped;
  await sees("button", "New level");
  await sees("#title", "4x4 board, rook rule");
});

test("a player who beats the best known count sets it", async () => {
  // The solver is too good to be beaten by a test, so its count is made worse on the way.
  await page.route("**/api/page", (route) =>
    route.request().postDataJSON().rate
      ? route.fulfill({ json: { best: { count: 42, optimal: false } } })
      : route.continue(),
  );
  const tables = {
    kind: "chips",
    start: [
      ["01", "1"],
      ["1", "0"],
    ],
    target: [
      ["0", "11"],
      ["1", "0"],
    ],
  };
  await visit(tables);
  await sees("#best", "42Best known");
  await click("Board 1 1");
  await click("Board 1 2");
  await sees(".won", "Solved in 1");
  await sees("#best", "1Best known");
});

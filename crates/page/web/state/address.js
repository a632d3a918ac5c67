// Keeps the address and the browser's history in step with the timeline. An entry of that history only names a step.

import { toFragment } from "./link.js";

/** @import { Saved } from "./link.js" */

const RETRY_MILLISECONDS = 1000;

let retry = 0;

/** A name that no other entry, game or picture has. */
export function newName() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/**
 * Browsers drop updates that come too quickly, some with an error and some without, so an update is checked and retried.
 * @param {Saved} saved It is also kept with the entry, for a browser that has no storage.
 * @param {"pushState" | "replaceState"} how
 * @param {boolean} isBare Whether the address stays that of the home page.
 * @returns {string | undefined} The name of the entry that the browser is at.
 */
export function showInAddress(saved, how, isBare) {
  forgetRetry();
  const entry = (how === "replaceState" && history.state?.entry) || newName();
  const fragment = (!isBare && toFragment(saved)) || "";
  try {
    history[how]({ entry, saved }, "", fragment || location.pathname);
  } catch {
    // The check below covers this.
  }
  if (location.hash !== fragment)
    retry = window.setTimeout(() => showInAddress(saved, "replaceState", isBare), RETRY_MILLISECONDS);
  return history.state?.entry;
}

export function forgetRetry() {
  clearTimeout(retry);
}

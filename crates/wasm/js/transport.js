// Takes the place of the page's `transport.js` where there is no server.

import { full } from "generated:engines";
import { exchange } from "./pool.js";

const SECONDS = 10;

/** @type {typeof import("../../page/web/state/transport.js").send} */
export function send(request, signal) {
  return exchange(full, { request, seconds: SECONDS, isPage: true }, signal);
}

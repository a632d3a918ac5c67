// A thread in a browser. Its code comes in a Blob, so it needs no file and no help from a bundler.

import source from "generated:worker";

/** @import { StartThread } from "./pool.js" */

/** @type {string | undefined} */
let address;

export const cores = () => navigator.hardwareConcurrency;

/** @type {StartThread} */
export function startThread(ondone, onfailure) {
  const listening = "onmessage = (event) => postMessage(engine.answer(event.data));";
  address ??= URL.createObjectURL(new Blob([source, listening], { type: "text/javascript" }));
  const worker = new Worker(address);
  worker.onmessage = (event) => ondone(event.data);
  worker.onerror = (event) => {
    event.preventDefault();
    onfailure(event.message);
  };
  return { send: (job) => worker.postMessage(job), rest() {}, stop: () => worker.terminate() };
}

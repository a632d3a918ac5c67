// A thread in a browser. Its code comes in a Blob, so it needs no file and no help from a bundler.

/** @import { StartThread } from "./pool.js" */

/** @type {Map<string, string>} The Blob of each source. */
const addresses = new Map();

export const cores = () => navigator.hardwareConcurrency;

/** @type {StartThread} */
export function startThread(source, ondone, onfailure) {
  const listening = "onmessage = (event) => postMessage(engine.answer(event.data));";
  const address =
    addresses.get(source) ?? URL.createObjectURL(new Blob([source, listening], { type: "text/javascript" }));
  addresses.set(source, address);
  const worker = new Worker(address);
  worker.onmessage = (event) => ondone(event.data);
  worker.onerror = (event) => {
    event.preventDefault();
    onfailure(event.message);
  };
  return { send: (job) => worker.postMessage(job), rest() {}, stop: () => worker.terminate() };
}

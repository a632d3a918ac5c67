// A thread in Node. It keeps the process alive only while it works.

import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";

/** @import { StartThread } from "./pool.js" */

export const cores = availableParallelism;

/** @type {StartThread} */
export function startThread(source, ondone, onfailure) {
  const listening = `const { parentPort } = require("node:worker_threads");
    parentPort.on("message", (job) => parentPort.postMessage(engine.answer(job)));`;
  // The flags of the process, such as --input-type, are not meant for this code.
  const worker = new Worker(source + listening, { eval: true, execArgv: [] });
  worker.on("message", ondone).on("error", onfailure);
  return {
    send(job) {
      worker.ref();
      worker.postMessage(job);
    },
    rest: () => worker.unref(),
    stop: () => void worker.terminate(),
  };
}

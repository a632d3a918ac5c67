// The engine on threads of its own. A thread holds no state, so one that is cancelled or fails is just replaced.

import { cores, startThread } from "#thread";
import wasm from "generated:wasm";

/**
 * @typedef {{ request: string, seconds: number, isPage: boolean }} Job
 * @typedef {{ response: string, bytes: number }} Done
 * @typedef {{ send(job: Job & { module: WebAssembly.Module }): void, rest(): void, stop(): void }} Thread
 * @typedef {(ondone: (done: Done) => void, onfailure: (cause: unknown) => void) => Thread} StartThread
 * @typedef {{ job: Job, resolve(response: string): void, reject(reason: unknown): void }} Task
 */

/** The page has up to three searches at once, and a move must not wait for them. */
const LEAST_THREADS = 4;
/** WebAssembly never gives memory back, so a thread that has grown past this is let go. */
const MOST_KEPT_BYTES = 256 << 20;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Set<Task>} In the order of their arrival. */
const waiting = new Set();
/** @type {Map<Thread, Task | undefined>} */
const threads = new Map();

/**
 * Answers a request. Its time starts when a thread takes it up.
 * @param {Job} job
 * @param {AbortSignal} [signal]
 * @returns {Promise<{ reply?: any, refusal?: any }>}
 */
export async function exchange(job, signal) {
  const module = await (compiled ??= compile());
  signal?.throwIfAborted();
  let cancel = () => {};
  /** @type {Promise<string>} */
  const response = new Promise((resolve, reject) => {
    const task = { job, resolve, reject };
    cancel = () => {
      waiting.delete(task);
      for (const [thread, running] of threads) if (running === task) dismiss(thread);
      reject(signal?.reason);
    };
    waiting.add(task);
    dispatch(module);
  });
  signal?.addEventListener("abort", cancel);
  try {
    return JSON.parse(await response);
  } finally {
    signal?.removeEventListener("abort", cancel);
    dispatch(module);
  }
}

async function compile() {
  const unpacked = new Blob([wasm]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** @param {WebAssembly.Module} module */
function dispatch(module) {
  for (const task of waiting) {
    const idle = [...threads.keys()].find((thread) => !threads.get(thread));
    if (!idle && threads.size >= Math.max(LEAST_THREADS, cores())) return;
    waiting.delete(task);
    try {
      const thread = idle ?? hire();
      threads.set(thread, task);
      thread.send({ ...task.job, module });
    } catch (error) {
      task.reject(error);
    }
  }
}

function hire() {
  const thread = startThread(
    ({ response, bytes }) => {
      if (!threads.has(thread)) return;
      threads.get(thread)?.resolve(response);
      threads.set(thread, undefined);
      if (bytes > MOST_KEPT_BYTES) dismiss(thread);
      else thread.rest();
    },
    (cause) => {
      const message =
        "The solver stopped, most likely for lack of memory. It has been started again; try a smaller puzzle.";
      threads.get(thread)?.reject(new Error(message, { cause }));
      dismiss(thread);
    },
  );
  return thread;
}

/** @param {Thread} thread */
function dismiss(thread) {
  threads.delete(thread);
  thread.stop();
}

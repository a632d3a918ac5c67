// An engine on threads of its own. A thread holds no state, so one that is cancelled or fails is just replaced.

import { cores, startThread } from "#thread";

/**
 * @typedef {{ wasm: string, worker: string }} Engine The module, gzipped and in base64, and the code of its thread.
 * @typedef {{ request: string, arrays?: Uint8Array, seconds: number, isPage: boolean }} Job
 * @typedef {{ json: string, arrays: Uint8Array<ArrayBuffer>, memory: number }} Done
 * @typedef {{ send(job: Job & { module: WebAssembly.Module }): void, rest(): void, stop(): void }} Thread
 * @typedef {(source: string, ondone: (done: Done) => void, onfailure: (cause: unknown) => void) => Thread} StartThread
 * @typedef {{ job: Job, resolve(done: Done): void, reject(reason: unknown): void }} Task
 */

/** The page has up to three searches at once, and a move must not wait for them. */
const LEAST_THREADS = 4;
/** WebAssembly never gives memory back, so a thread that has grown past this is let go. */
const MOST_KEPT_BYTES = 256 << 20;

/** @type {Map<Engine, Promise<Pool>>} */
const pools = new Map();

/**
 * Answers a request. Its time starts when a thread takes it up.
 * @param {Engine} engine
 * @param {Job} job
 * @param {AbortSignal} [signal]
 * @returns {Promise<{ reply?: any, refusal?: any, arrays: Uint8Array<ArrayBuffer> }>}
 */
export async function exchange(engine, job, signal) {
  const pool = pools.get(engine) ?? compile(engine.wasm).then((module) => new Pool(module, engine.worker));
  pools.set(engine, pool);
  const { json, arrays } = await (await pool).run(job, signal);
  return { ...JSON.parse(json), arrays };
}

/** @param {string} wasm */
async function compile(wasm) {
  const text = atob(wasm);
  const packed = new Uint8Array(text.length).map((_, place) => text.charCodeAt(place));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

class Pool {
  /** @type {Set<Task>} In the order of their arrival. */
  waiting = new Set();
  /** @type {Map<Thread, Task | undefined>} */
  threads = new Map();

  /**
   * @param {WebAssembly.Module} module
   * @param {string} source
   */
  constructor(module, source) {
    this.module = module;
    this.source = source;
  }

  /**
   * @param {Job} job
   * @param {AbortSignal} [signal]
   */
  async run(job, signal) {
    signal?.throwIfAborted();
    let cancel = () => {};
    /** @type {Promise<Done>} */
    const done = new Promise((resolve, reject) => {
      const task = { job, resolve, reject };
      cancel = () => {
        this.waiting.delete(task);
        for (const [thread, running] of this.threads) if (running === task) this.dismiss(thread);
        reject(signal?.reason);
      };
      this.waiting.add(task);
      this.dispatch();
    });
    signal?.addEventListener("abort", cancel);
    try {
      return await done;
    } finally {
      signal?.removeEventListener("abort", cancel);
      this.dispatch();
    }
  }

  dispatch() {
    const { waiting, threads, module } = this;
    for (const task of waiting) {
      const idle = [...threads.keys()].find((thread) => !threads.get(thread));
      if (!idle && threads.size >= Math.max(LEAST_THREADS, cores())) return;
      waiting.delete(task);
      try {
        const thread = idle ?? this.start();
        threads.set(thread, task);
        thread.send({ ...task.job, module });
      } catch (error) {
        task.reject(error);
      }
    }
  }

  start() {
    const thread = startThread(
      this.source,
      (done) => {
        if (!this.threads.has(thread)) return;
        this.threads.get(thread)?.resolve(done);
        this.threads.set(thread, undefined);
        if (done.memory > MOST_KEPT_BYTES) this.dismiss(thread);
        else thread.rest();
      },
      (cause) => {
        const message =
          "The solver stopped, most likely for lack of memory. It has been started again; try a smaller puzzle.";
        this.threads.get(thread)?.reject(new Error(message, { cause }));
        this.dismiss(thread);
      },
    );
    return thread;
  }

  /** @param {Thread} thread */
  dismiss(thread) {
    this.threads.delete(thread);
    thread.stop();
  }
}

// What `build.js` makes, and hands to the bundler under these names.

declare module "generated:glue" {
  export function initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
  export function exchange(
    request: string,
    arrays: Uint8Array,
    seconds: number,
    isPage: boolean,
  ): Uint8Array<ArrayBuffer>;
}

declare module "generated:engines" {
  type Engine = import("./pool.js").Engine;
  /** The engine that answers every request. */
  export const full: Engine;
  /** The engine that only solves, hints, plays and checks. */
  export const game: Engine;
}

declare module "generated:version" {
  const hash: string;
  export default hash;
}

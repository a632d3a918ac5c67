// What `build.js` makes, and hands to the bundler under these names.

declare module "generated:glue" {
  export function initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
  export function exchange(request: string, seconds: number, isPage: boolean): string;
}

declare module "generated:wasm" {
  /** The module, gzipped. */
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "generated:worker" {
  const source: string;
  export default source;
}

declare module "generated:version" {
  const hash: string;
  export default hash;
}

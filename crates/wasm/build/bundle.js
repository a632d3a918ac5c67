// Bundles modules, some of which the build has just made.

import { build } from "esbuild";

/** @typedef {Record<string, { contents: string | Uint8Array, loader: import("esbuild").Loader }>} Generated */

/**
 * One file of code, in which `generated:NAME` is the module `generated[NAME]`.
 * @param {string} entry
 * @param {Generated} generated
 * @param {import("esbuild").BuildOptions} [options]
 */
export async function bundle(entry, generated, { plugins = [], ...options } = {}) {
  /** @type {import("esbuild").Plugin} */
  const supply = {
    name: "generated",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^generated:/ }, ({ path }) => ({
        path: path.split(":")[1],
        namespace: "generated",
      }));
      onLoad({ filter: /./, namespace: "generated" }, ({ path }) => generated[path]);
    },
  };
  const { outputFiles = [] } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    format: "esm",
    target: "es2022",
    plugins: [supply, ...plugins],
    ...options,
  });
  return outputFiles[0].text;
}

// The ways to reach the page, and a Chromium to look at it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOKWISE = process.env.ROOKWISE ?? "target/debug/rookwise";

export function launch(...flags) {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  return chromium.launch({
    executablePath,
    args: ["--disable-quic", "--disable-background-networking", ...flags],
  });
}

/** Each gives the page's address, and a way to stop what serves it. */
export const HOSTS = {
  async serve() {
    const server = spawn(ROOKWISE, ["serve", "--port", "0", "--no-open"], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    const [address] = await once(createInterface(server.stdout), "line", {
      signal: AbortSignal.timeout(10_000),
    });
    return { address, stop: () => server.kill() };
  },
  file: async () => ({ address: pathToFileURL("dist/rookwise.html").href, stop() {} }),
};

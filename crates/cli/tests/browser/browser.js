// Starts the built command's server, and a Chromium to look at it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const ROOKWISE = process.env.ROOKWISE ?? "target/debug/rookwise";

export async function start() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  const server = spawn(ROOKWISE, ["serve", "--port", "0", "--no-open"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [address] = await once(createInterface(server.stdout), "line", {
    signal: AbortSignal.timeout(10_000),
  });
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-quic", "--disable-background-networking"],
  });
  const stop = async () => {
    server.kill();
    await browser.close();
  };
  return { browser, address, stop };
}

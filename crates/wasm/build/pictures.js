// Renews the pictures that are kept in the repository: the manual's screenshot of the built page, and the site's icons.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const ICON_SIDES = [180, 192, 512];

const address = (/** @type {string} */ path) => pathToFileURL(resolve(path)).href;
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });

const page = await browser.newPage({ viewport: { width: 1120, height: 700 }, reducedMotion: "reduce" });
await page.goto(address("dist/rookwise.html"));
await page.locator('.top [name="Solve"]').click();
await page.locator(".badge").first().waitFor();
await page.screenshot({ path: "docs/page.png" });

for (const side of ICON_SIDES) {
  const icon = await browser.newPage({ viewport: { width: side, height: side } });
  await icon.goto(address("crates/page/web/icon.svg"));
  // A phone cuts its own corners, and shows black where an icon is transparent.
  await icon.locator("rect").evaluate((background) => background.removeAttribute("rx"));
  await icon.screenshot({ path: `crates/wasm/icons/icon-${side}.png` });
}
await browser.close();

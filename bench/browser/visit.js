// Opens the built site in a new browser, which has compiled nothing yet. `npm run build` comes first.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser, openPage } from "../../tests/page/support/browser.js";
import { startSite } from "../../tests/page/support/hosts.js";

/** A browser that has just started is busy with work of its own. */
const SETTLING_MS = 1500;

/**
 * @template T
 * @param {{reducedMotion?: string, prepare?: () => void}} options With reduced motion, the board starts paused.
 * @param {(page: import("puppeteer-core").Page) => Promise<T>} measure
 */
export async function visit({ reducedMotion, prepare }, measure) {
  const folder = mkdtempSync(join(tmpdir(), "gliderlab-"));
  const site = await startSite();
  const browser = await launchBrowser(folder, {});
  try {
    const page = await openPage(browser.defaultBrowserContext(), { reducedMotion });
    if (prepare) await page.evaluateOnNewDocument(prepare);
    await sleep(SETTLING_MS);
    await page.goto(site.url);
    await page.waitForSelector("#stage[aria-busy=false]");
    await sleep(SETTLING_MS);
    return await measure(page);
  } finally {
    await browser.close();
    site.stop();
    rmSync(folder, { recursive: true });
  }
}

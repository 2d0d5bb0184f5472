// All that a file of the page's tests needs.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { launchBrowser, launchSettings, openPage } from "./support/browser.js";
import { startHost } from "./support/hosts.js";
import { installSlowLine } from "./support/slow-line.js";
import { Tab } from "./support/tab.js";
import { PATIENCE_MS } from "./support/waiting.js";

export { IS_FIREFOX } from "./support/browser.js";
export { HOST, IS_STANDALONE, startHost, startSite } from "./support/hosts.js";
export { canonical, cellsOf, cellsOfCommand, cli, PROGRAM, soup, startServer } from "./support/program.js";
export { eventually } from "./support/waiting.js";

export const GLIDER = "bo$2bo$3o!";
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
/** The first soup runs by itself, and so do Space-time and the thumbnails of Rules. */
export const ANIMATED = { reducedMotion: "no-preference" };

/** A folder that is deleted after the test. */
export function temporaryFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), "gliderlab-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs in the page, and logs what must fail a test. */
function logFaults() {
  const log = (error) => console.error(`${error} ${error?.stack ?? ""}`);
  addEventListener("error", (event) => log(event.error ?? event.message));
  // Firefox's own report of these includes the ones that the page has dealt with.
  addEventListener("unhandledrejection", (event) => setTimeout(() => event.defaultPrevented || log(event.reason)));
  // The page's policy forbids all that is not its own server's.
  addEventListener("securitypolicyviolation", ({ blockedURI }) => log(`the page asked for ${blockedURI}`));
}

/**
 * Sets up a server and a browser for a file of tests, and gives a function that opens a tab for one test.
 * The test fails if the page logs an error that is not `expected`, or asks for anything from another server.
 *
 * A tab has storage of its own, unless it is opened `beside` another. `prepare` runs in the page before its scripts.
 * It is given once it shows a board, unless `ready` is false. The other options are `viewport`, `deviceScaleFactor`,
 * `hasTouch`, `isMobile`, `colorScheme` and `cookiesBlocked`. Motion is reduced unless the tab is `ANIMATED`, as
 * drawing a running board without a GPU is costly.
 */
export function usePage() {
  const browsers = new Map();
  let folder, server;
  before(async () => {
    folder = mkdtempSync(join(tmpdir(), "gliderlab-"));
    server = await startHost();
  });
  after(async () => {
    await server.stop();
    for (const browser of browsers.values()) await browser.close();
    rmSync(folder, { recursive: true, maxRetries: 5 });
  });

  async function newContext(downloadPath, settings) {
    const key = JSON.stringify(settings);
    if (!browsers.has(key)) browsers.set(key, await launchBrowser(folder, settings));
    return browsers.get(key).createBrowserContext({ downloadBehavior: { policy: "allow", downloadPath } });
  }

  return async (
    test,
    { url = server.url, fragment = "", beside, prepare, expected, ready = true, ...options } = {},
  ) => {
    const downloads = beside?.downloads ?? mkdtempSync(join(folder, "downloads-"));
    const context = beside?.page.browserContext() ?? (await newContext(downloads, launchSettings(options)));
    const errors = [];
    test.after(async () => {
      if (!beside) await context.close();
      assert.deepEqual(errors, []);
    });
    const page = await openPage(context, { reducedMotion: "reduce", ...options });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("console", (message) => {
      if (message.type() === "error" && !expected?.test(message.text())) errors.push(message.text());
    });
    await page.evaluateOnNewDocument(logFaults);
    await page.evaluateOnNewDocument(installSlowLine);
    if (prepare) await page.evaluateOnNewDocument(prepare);
    const tab = new Tab(page, downloads);
    page.on("dialog", (question) => {
      tab.questions.push(question.type());
      return question.accept();
    });
    await page.goto(url + fragment);
    if (ready) await tab.ready();
    return tab;
  };
}

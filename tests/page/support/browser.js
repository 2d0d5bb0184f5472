// Starts Chromium, or Firefox if PAGE_BROWSER says so, and hides the ways in which they differ.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import puppeteer from "puppeteer-core";

const NAMES = { chromium: ["chromium", "chromium-browser", "google-chrome"], firefox: ["firefox-esr", "firefox"] };
const BROWSER = process.env.PAGE_BROWSER ?? "chromium";
assert.ok(BROWSER in NAMES, "PAGE_BROWSER must be chromium or firefox");
export const IS_FIREFOX = BROWSER === "firefox";
/** With these, Chromium starts processes and loads pages of its own for each window, which doubles a visit's cost. */
const COSTLY_FEATURES = [
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "PreloadTopChromeWebUI",
  "SpareRendererForSitePerProcess",
];

function findBrowser() {
  const variable = BROWSER.toUpperCase();
  const places = process.env.PATH.split(delimiter).flatMap((folder) =>
    NAMES[BROWSER].map((name) => join(folder, name)),
  );
  const found = process.env[variable] ?? places.find(existsSync);
  assert.ok(found, `these tests need ${BROWSER} on the PATH, or its place in ${variable}`);
  return found;
}

/** Those of a test's options that this browser takes only as it starts. */
export const launchSettings = ({ colorScheme, cookiesBlocked = false }) => ({
  dark: IS_FIREFOX && colorScheme === "dark",
  cookiesBlocked,
});

export function launchBrowser(folder, { dark, cookiesBlocked }) {
  // Watching the network would add a third to the time of each visit.
  const common = {
    executablePath: findBrowser(),
    userDataDir: mkdtempSync(join(folder, "profile-")),
    timeout: 0,
    networkEnabled: false,
  };
  if (IS_FIREFOX) {
    const extraPrefsFirefox = {
      "browser.download.alwaysOpenPanel": false,
      "dom.ipc.processPrelaunch.enabled": false,
      "dom.events.testing.asyncClipboard": true,
      "layout.css.prefers-color-scheme.content-override": dark ? 0 : 1,
      "network.cookie.cookieBehavior": cookiesBlocked ? 2 : 0,
      // A mouse, which a machine with no display does not report.
      "ui.primaryPointerCapabilities": 6,
      "ui.allPointerCapabilities": 6,
    };
    return puppeteer.launch({ ...common, browser: "firefox", extraPrefsFirefox });
  }
  const settings = { cookies: cookiesBlocked ? 2 : 1, automatic_downloads: 1 };
  mkdirSync(join(common.userDataDir, "Default"));
  writeFileSync(
    join(common.userDataDir, "Default", "Preferences"),
    JSON.stringify({ profile: { default_content_setting_values: settings } }),
  );
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const args = ["--disable-gpu", "--disable-quic", `--disable-features=${COSTLY_FEATURES.join()}`, ...asRoot];
  return puppeteer.launch({ ...common, args });
}

/** A tab that is behind another is not drawn. So a page has a window of its own, unless it is the only one in use. */
export async function openPage(context, options) {
  const { viewport = { width: 1280, height: 800 }, deviceScaleFactor, hasTouch, isMobile } = options;
  const { colorScheme = "light", reducedMotion = "no-preference" } = options;
  // In Firefox a tab costs far less than a window. Chromium gives each context a window anyway.
  const isTab = IS_FIREFOX && (await context.browser().pages()).length <= 1;
  const page = await context.newPage({ type: isTab ? "tab" : "window" });
  await page.setViewport({ ...viewport, deviceScaleFactor, hasTouch, isMobile });
  if (!IS_FIREFOX) {
    // A file has no origin to name.
    await context.overridePermissions(undefined, ["clipboard-read", "clipboard-sanitized-write"]);
    await page.emulateMediaFeatures([
      { name: "prefers-color-scheme", value: colorScheme },
      { name: "prefers-reduced-motion", value: reducedMotion },
    ]);
  } else if (reducedMotion === "reduce") {
    // Firefox has this only as a setting of the whole browser, and takes seconds to start another.
    await page.evaluateOnNewDocument(() => {
      const match = matchMedia;
      window.matchMedia = (query) => match(query === "(prefers-reduced-motion: reduce)" ? "all" : query);
    });
  }
  return page;
}

// Random updating: the two sliders, and that the run is the command line's, also after a link or a step back.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { cellsOf, eventually, GLIDER, soup, usePage } from "./support.js";

const visit = usePage();
const START = soup("24x16", "B3/S23:T24,16");
const CHANCE = ["--synchrony", "0.7", "--noise", "0.01", "--update-seed", "9"];
const cellsAt = (generation) => cellsOf(START, "--gens", String(generation), ...CHANCE);

async function openAtRandom(t) {
  const tab = await visit(t);
  await tab.open(START);
  await tab.slider("Synchrony").fill("70");
  await tab.slider("Noise").fill("10");
  await tab.field("Seed").fill("9");
  await tab.keys("Enter");
  await tab.goTo("20");
  await tab.shows("#generation", "20");
  return tab;
}

test("the sliders give the command line's run, after a step back and a link too", async (t) => {
  const tab = await openAtRandom(t);
  await tab.assertAccessible();
  await tab.holds(cellsAt(20));
  await tab.click("Step back");
  await tab.holds(cellsAt(19));
  await tab.copyLink();
  await tab.shows("#notices", /Link copied/);
  const stored = readFileSync(new URL("fixtures/link-v1-random.txt", import.meta.url), "utf8").trim();
  for (const fragment of [new URL(await tab.clipboard()).hash, stored]) {
    const other = await visit(t, { fragment });
    await other.shows("#synchrony-value", "70%");
    await other.shows("#noise-value", "1%");
    await other.goTo("40");
    await other.holds(cellsAt(40));
  }
});

test("the command has the options, and far jumps and Identify say why they do not apply", async (t) => {
  const tab = await openAtRandom(t);
  await tab.goTo("10^12");
  await tab.shows("#notices", /far jump does not apply to random updating/);
  await tab.click("Identify");
  await tab.shows("#report-stale", /does not apply to random updating/);
  await tab.click("Save");
  await tab.click(/^Copy as command/);
  await eventually(async () => assert.ok((await tab.clipboard()).includes(`${CHANCE.join(" ")} --gens 20`)));
});

test("the sliders are off where they do not apply, and a bad seed is refused", async (t) => {
  const tab = await openAtRandom(t);
  await tab.field("Seed").fill("nine");
  await tab.keys("Enter");
  await tab.shows("#notices", /A seed is a whole number/);
  await eventually(async () => assert.equal(await tab.value("Seed"), "9"));
  await tab.setRule("Brian's Brain");
  await tab.shows("#random-hint", "Noise needs a rule of two states.");
  await tab.open(GLIDER);
  await tab.shows("#random-hint", /Choose wrap-around or walls/);
  assert.ok(await tab.slider("Synchrony").isDisabled());
  await tab.shows("#synchrony-value", "100%");
});

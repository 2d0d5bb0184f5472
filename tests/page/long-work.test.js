// Long work shows its progress, and can be stopped. The program does it on threads, and a Worker in slices.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cellsOf, eventually, soup, usePage } from "./support.js";

const visit = usePage();

test("a jump shows its progress, and stops at a true generation", async (t) => {
  const tab = await visit(t);
  const chaos = soup("64x64", "B35/S236:T64,64");
  await tab.open(chaos);
  await tab.goTo("10^15");
  await tab.shows("#tasks", /Generation [\d,]+ of 1,000,000,000,000,000/);
  await tab.click("Cancel");
  await tab.shows("#tasks", "");
  await eventually(async () => assert.ok((await tab.count("#generation")) > 0n));
  await tab.holds(cellsOf(chaos, "--gens", String(await tab.count("#generation"))));
  await tab.goTo("soon");
  await tab.shows("#notices", /soon/);
});

test("a jump that the tour stops keeps the generation that it had reached", async (t) => {
  const tab = await visit(t);
  const chaos = soup("64x64", "B35/S236:T64,64");
  await tab.open(chaos);
  await tab.goTo("10^15");
  await tab.shows("#tasks", /Generation [1-9][\d,]* of/);
  await tab.click("Tour");
  await tab.shows("#population", "2");
  await tab.click("Tour");
  await tab.shows("#generation", /^[1-9]/);
  await tab.holds(cellsOf(chaos, "--gens", String(await tab.count("#generation"))));
});

test("a long analysis leaves the board running, and can be cancelled", async (t) => {
  const tab = await visit(t);
  await tab.open(soup("300x300", "B2/S345/256:T300,300"));
  await tab.click("Run");
  await tab.button("Pause").waitFor();
  await tab.click("Identify");
  await tab.shows("#tasks", /Identifying/);
  const before = await tab.count("#generation");
  await eventually(async () => assert.ok((await tab.count("#generation")) > before + 2n));
  await tab.click("Cancel");
  await tab.shows("#tasks", "");
  assert.equal(await tab.text("#report"), "");
  await tab.shows("#report-stale", /There is no report. Cancelled/);
});

test("a sweep plots complexity against density, and a point runs its rule", async (t) => {
  const tab = await visit(t);
  await tab.slider("Population density").fill("50");
  await tab.click("Rules");
  await tab.button(/^This rule/).waitFor();
  for (const tick of (await tab.find("#thumbnails input").all()).slice(1)) await tick.uncheck();
  await tab.field("More rules").fill("R1,C2,S2-3,B3,N+; B356/S23");
  await tab.click("Compare");
  await tab.button(/^B3\/S23 \(Life\): density 0\.0[23]\d, complexity 0\.02\d bits/).waitFor();
  await tab.click(/^B356\/S23.*: density 0\.1[1-5]\d, complexity 0\.0[56]\d bits/);
  await tab.shows("#rule-words", /born with 3, 5 or 6/);
  await tab.shows("#comparison", /after 2,000 generations/);

  await tab.field("More rules").fill(Array.from({ length: 150 }, (_, states) => `B2/S345/${states + 3}`).join());
  await tab.click("Compare");
  await tab.shows("#tasks", /Comparing rules/);
  await tab.click("Cancel");
  await tab.shows("#tasks", "");
});

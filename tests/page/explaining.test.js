// The panels that explain: what each one tells the user.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { cellsOf, eventually, GLIDER, PROGRAM, soup, usePage } from "./support.js";

const visit = usePage();
const labels = async (tab) => (await tab.page.locator("#labels span").allInnerTexts()).sort();

test("pointing at a cell tells its fate, and the tint shows them all", async (t) => {
  const tab = await visit(t);
  await tab.open("3o3bo$5b3o$6bo!");
  await tab.click("Why?");
  const fates = [
    [0, 0, "Dies of loneliness · 1 neighbour"],
    [1, 0, "Survives · 2 neighbours"],
    [1, 1, "Is born · 3 neighbours"],
    [0, 1, "Stays dead · 2 neighbours"],
    [6, 1, "Dies of overcrowding · 4 neighbours"],
  ];
  for (const [x, y, told] of fates) {
    await tab.hover(x, y);
    await tab.shows("#why-tip", told);
  }
  await tab.shows("#why-reason", "It is alive, with 4 live neighbours. A cell survives with 2 or 3.");
  await tab.hover(3, 6);
  await tab.page.getByRole("switch", { name: /Tint/ }).check();
  const overcrowded = await eventually(async () => (await tab.boxOf("#dc3c4c")) ?? assert.fail("no tint"));
  const [x, y] = await tab.pointOf(6, 1);
  assert.ok(Math.hypot(overcrowded.x - x, overcrowded.y - y) < 2 && overcrowded.width < 30);
  await tab.shows("#tint-legend", /Dies of overcrowding/);
});

test("fates are right for hexagons, for fading cells, and across a wrapped edge", async (t) => {
  const tab = await visit(t);
  await tab.click("Why?");
  const cases = [
    ["x = 3, y = 3, rule = B2/S34H\nobo2$obo!", 1, 1, /Is born\s+It is dead, with 2 live/],
    ["x = 2, y = 1, rule = 345/2/4\nAB!", 1, 0, /Fades\s+It has died, and will be gone in 2 generations/],
    ["#CXRLE Pos=3,-1\nx = 1, y = 3, rule = B3/S23:T8,8\no$o$o!", -4, 0, /Is born\s+.*with 3 live.*across the edge/],
  ];
  for (const [pattern, x, y, told] of cases) {
    await tab.open(pattern);
    await tab.hover(x + 1, y + 1);
    await tab.hover(x, y);
    await tab.shows("#why-panel", told);
  }
});

test("identify names and labels objects without moving them, and a row shows its own", async (t) => {
  const tab = await visit(t);
  const scene = "2o8b3o7b2o$2o18b2o8$31bo$32bo$30b3o!";
  await tab.open(scene);
  await tab.click("Identify");
  await tab.shows("#report-summary", "2 blocks, 1 blinker, 1 glider.");
  await eventually(async () =>
    assert.deepEqual(await labels(tab), ["blinker · p2", "block", "block", "glider · p4 · c/4 diagonal ↘"]),
  );
  await tab.shows("#generation", "0");
  await tab.holds(cellsOf(scene));
  await tab.click(/^2 block/);
  await eventually(async () => assert.deepEqual(await labels(tab), ["block", "block"]));
  await tab.click("Select");
  await tab.drag([9, -1], [13, 1]);
  await tab.click("Identify the selection");
  await tab.shows("#report", /Blinker[^]*oscillator of period 2[^]*xp2_7/);
});

test("identify says what a pattern will become, and goes there", async (t) => {
  const tab = await visit(t);
  await tab.open("b2o$2o$bo!");
  await tab.click("Identify");
  await tab.shows("#report-summary", /settles after 1,?103 generations into 8 blocks/);
  await tab.click(/^Go to generation 1,103/);
  await tab.shows("#tally", /8\s+block[^]*6\s+glider\s+period 4, c\/4 diagonal/);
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
});

test("space-time plays live, turns, and saves as PNG", async (t) => {
  const tab = await visit(t);
  await tab.open(GLIDER);
  await tab.click("Space-time");
  await tab.slider("Tilt").fill("0");
  await tab.slider("Turn").fill("0");
  await tab.slider("Depth").fill("24");
  await tab.shows("#depth-value", "24 generations");
  await eventually(async () => assert.ok((await tab.count("#generation")) > 30n));
  await tab.pause();
  // The front of the present layer, which leads the column: to the right, and from behind to the left.
  const lead = async () =>
    (await tab.boxOf("#141932")).x -
    (await tab.page
      .locator("#board")
      .evaluate((board) => board.getBoundingClientRect())
      .then(({ x, width }) => x + width / 2));
  await eventually(async () => assert.ok((await lead()) > 20));
  await tab.slider("Turn").fill("180");
  await eventually(async () => assert.ok((await lead()) < -20));
  await tab.drag([0, 0], [1, 1]);
  await tab.shows("#tilt-value", /^[1-9]\d*°$/);
  const png = await tab.download(() => tab.click("Download PNG"));
  assert.equal(png.readUInt32BE(16), Math.round((await tab.page.locator("#board").boundingBox()).width));
});

test("graphs follow the run, a step back and an undo, and download as CSV", async (t) => {
  const tab = await visit(t);
  await tab.open("x = 3, y = 3, rule = B3/S23:T20,20\nb2o$2o$bo!");
  await tab.click("Graphs");
  await tab.press("Space", "Space", "Space");
  await tab.shows("#graphs", /Population 9[^]*Births 2\s+Deaths 0[^]*Density 2\.3%[^]*Complexity 0\.0\d\d bits/);
  const rows = async () =>
    String(await tab.download(() => tab.click("Download CSV")))
      .trim()
      .split("\n")
      .map((row) => row.split(",").slice(0, 5).join());
  const all = [
    "generation,population,births,deaths,density",
    "0,5,,,0.0125",
    "1,6,2,1,0.015",
    "2,7,3,2,0.0175",
    "3,9,2,0,0.0225",
  ];
  assert.deepEqual(await rows(), all);
  await tab.press("b");
  await tab.shows("#graphs", /Population 7/);
  assert.deepEqual(await rows(), all.slice(0, -1));
  await tab.press("Control+z");
  await tab.shows("#graphs", /Population 9/);
  assert.deepEqual(await rows(), all);
});

test("the explorer shows every rule one toggle away, and moves to one", async (t) => {
  const tab = await visit(t);
  await tab.click("Rules");
  await tab.button("This rule: B3/S23 (Life)").waitFor();
  assert.equal(await tab.page.locator("#thumbnails button").count(), 19);
  const pictures = () =>
    tab.page.locator("#thumbnails canvas").evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));
  await eventually(async () => assert.ok(new Set(await pictures()).size > 10));
  const [first] = await pictures();
  await eventually(async () => assert.notEqual((await pictures())[0], first));
  await tab.click("+B6: B36/S23 (HighLife)");
  await tab.shows("#named-rule :checked", "HighLife");
  await tab.button("−B6: B3/S23 (Life)").waitFor();
});

test("a sweep plots complexity against density, and a point runs its rule", async (t) => {
  const tab = await visit(t, { reducedMotion: "reduce" });
  await tab.slider("Population density").fill("50");
  await tab.click("Rules");
  await tab.button(/^This rule/).waitFor();
  for (const tick of (await tab.page.locator("#thumbnails input").all()).slice(1)) await tick.uncheck();
  await tab.field("More rules").fill("B356/S23");
  await tab.click("Compare");
  await tab.button(/^B3\/S23 \(Life\): density 0\.0[23]\d, complexity 0\.02\d bits/).waitFor();
  await tab.click(/^B356\/S23.*: density 0\.1[1-5]\d, complexity 0\.0[56]\d bits/);
  await tab.shows("#rule-words", /born with 3, 5 or 6/);

  await tab.field("More rules").fill(Array.from({ length: 150 }, (_, states) => `B2/S345/${states + 3}`).join());
  await tab.click("Compare");
  await tab.shows("#tasks", /Comparing rules/);
  await tab.click("Cancel");
  await tab.shows("#tasks", "");
});

test("the tour teaches on the real board, and gives the user's work back", async (t) => {
  const tab = await visit(t);
  await tab.open(GLIDER);
  await tab.clickCell(6, 0);
  await tab.shows("#population", "6");
  const own = await tab.cells();
  await tab.click("Tour");
  // The title, the population before and after some generations, and the fate of the marked cell.
  const lessons = [
    [/loneliness/, "2", 1, "0", /^Dies of loneliness/],
    [/survival/, "3", 1, "1", /^Survives/],
    [/overcrowding/, "5", 1, "8", /^Dies of overcrowding/],
    [/birth/, "3", 1, "4", /^Is born/],
    [/block and beehive/, "10", 9, "10"],
    [/blinker and toad/, "9", 10, "9"],
    [/glider/, "5", 4, "5"],
    [/gun/, "36", 30, "41"],
    [/soup/, /^\d{3}$/, 1, /^[\d,]{3,}$/],
    [/Walls/, "5", 64, "4"],
    [/Wrap-around/, "5", 64, "5"],
    [/replicator/, "12", 12, "24"],
    [/Hex Life/, /^\d{3}$/, 1, /^\d{3}$/],
  ];
  for (const [title, before, generations, after, fate] of lessons) {
    await tab.shows("#lesson-title", title);
    await tab.shows("#population", before);
    if (fate) await tab.shows("#why-tip", fate);
    await tab.goTo(String(generations));
    await tab.shows("#generation", String(generations));
    await tab.shows("#population", after);
    await tab.click(/^(Next|Finish)$/);
  }
  await tab.holds(own);
  await tab.click("Tour");
  await tab.shows("#population", "2");
  await tab.page.reload();
  await tab.ready();
  await tab.holds(own);
  await tab.click("Undo drawing");
  await tab.shows("#population", "5");
});

test("a copied command gives the same cells as the page", async (t) => {
  const tab = await visit(t, { reducedMotion: "reduce" });
  const folder = mkdtempSync(join(tmpdir(), "gliderlab-"));
  t.after(() => rmSync(folder, { recursive: true }));
  tab.page.on("download", async (download) => {
    if (download.suggestedFilename().endsWith(".mc"))
      writeFileSync(join(folder, download.suggestedFilename()), readFileSync(await download.path()));
  });
  async function check(generation, shape) {
    await tab.goTo(generation);
    await tab.shows("#generation", generation);
    await tab.click("Save");
    await tab.click(/^Copy as command/);
    await tab.shows("#text-hint", /^Copied/);
    await tab.page.locator("#text-dialog").waitFor();
    const line = await tab.clipboard();
    await tab.page.keyboard.press("Escape");
    assert.match(line, shape);
    const cells = await tab.cells();
    // A file that the line starts from may still be on its way.
    await eventually(() =>
      execSync(line, { cwd: folder, env: { PATH: dirname(PROGRAM) + delimiter + process.env.PATH }, stdio: "pipe" }),
    );
    assert.deepEqual(cellsOf(readFileSync(join(folder, "board.rle"))), cells);
  }
  await tab.field("Width").fill("121");
  await tab.field("Height").fill("120");
  await tab.field("Wrap-around").check();
  await tab.click("Restart");
  await tab.button("Undo the restart").waitFor();
  await tab.click("Born with 6");
  await check("3", /^gliderlab run --random 121x120 --density 0.3 --seed \d+ --rule 'B36\/S23:T121,120' --gens 3 /);
  await tab.clickCell(0, 0);
  await check("9", /^gliderlab run gliderlab-start.mc --gens 6 /);
  await tab.open("gosper-gun");
  await check("45", /^gliderlab run gosper-gun --rule B3\/S23 --gens 45 /);
  await tab.clickCell(5, 0);
  await tab.click("Survives with 4");
  await check("60", /^printf .* \| gliderlab run - --gens 15 /);
});

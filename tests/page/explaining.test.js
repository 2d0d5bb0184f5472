// The panels that explain: what each one tells the user.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ANIMATED, cellsOf, cellsOfCommand, eventually, GLIDER, temporaryFolder, usePage } from "./support.js";

const visit = usePage();
const labels = async (tab) => (await tab.find("#labels span").allInnerTexts()).sort();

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
  await tab.field(/Tint/).check();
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
  await tab.shows("#report-summary", /settles after 1,103 generations into 8 blocks/);
  await tab.click(/^Go to generation 1,103/);
  await tab.shows("#tally", /8\s+block[^]*6\s+glider\s+period 4, c\/4 diagonal/);
});

test("space-time plays live, turns, and saves as PNG", async (t) => {
  const tab = await visit(t, ANIMATED);
  await tab.open(GLIDER);
  await tab.click("Space-time");
  await tab.slider("Tilt").fill("0");
  await tab.slider("Turn").fill("0");
  await tab.slider("Depth").fill("24");
  await tab.shows("#depth-value", "24 generations");
  await eventually(async () => assert.ok((await tab.count("#generation")) > 30n));
  await tab.pause();
  // The front of the present layer, which leads the column: to the right, and from behind to the left.
  const board = await tab.find("#board").boundingBox();
  const lead = async () => (await tab.boxOf("#141932")).x - (board.x + board.width / 2);
  await eventually(async () => assert.ok((await lead()) > 20));
  await tab.slider("Turn").fill("180");
  await eventually(async () => assert.ok((await lead()) < -20));
  await tab.drag([0, 0], [1, 1]);
  await tab.shows("#tilt-value", /^[1-9]\d*°$/);
  const png = await tab.download(() => tab.click("Download PNG"));
  assert.equal(png.readUInt32BE(16), Math.round(board.width));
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
  const tab = await visit(t, ANIMATED);
  await tab.click("Rules");
  await tab.button("This rule: B3/S23 (Life)").waitFor();
  assert.equal(await tab.find("#thumbnails button").count(), 19);
  const pictures = () => tab.find("#thumbnails canvas").evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));
  await eventually(async () => assert.ok(new Set(await pictures()).size > 10));
  const [first] = await pictures();
  await eventually(async () => assert.notEqual((await pictures())[0], first));
  await tab.click("+B6: B36/S23 (HighLife)");
  await tab.shows("#named-rule :checked", "HighLife");
  await tab.button("−B6: B3/S23 (Life)").waitFor();
});

test("Why? and Space-time put back the run, the speed and the zoom", async (t) => {
  const tab = await visit(t, ANIMATED);
  const scale = await tab.text("#scale");
  await tab.click("Why?");
  await tab.button("Run").waitFor();
  await tab.shows("#scale", "23:1");
  await tab.click("Close the panel");
  await tab.button("Pause").waitFor();
  await tab.shows("#scale", scale);

  await tab.open(GLIDER);
  await tab.slider("Generations per frame").fill("6");
  await tab.click("Space-time");
  await tab.shows("#stride-value", "1");
  await tab.shows("#generation", /^[1-9]/);
  await tab.click("Close the panel");
  await tab.shows("#stride-value", "64");
  await tab.button("Run").waitFor();
  await tab.shows("#generation", "0");

  // What the user chooses while a panel is open stays.
  await tab.click("Why?");
  await tab.click("Run");
  await tab.click("Close the panel");
  await tab.caughtUp();
  assert.ok(await tab.button("Pause").isVisible());
});

test("Why? says when cells are too small to point at", async (t) => {
  const tab = await visit(t);
  await tab.open("o5000bo!");
  await tab.click("Why?");
  await tab.hover(2500, 0);
  await tab.shows("#why-fate", /^Zoom in/);
  await tab.press("]", "]", "]", "]");
  await tab.shows("#why-fate", "Point at a cell.");
});

test("identify knows the library's guns and methuselahs, any way round", async (t) => {
  const tab = await visit(t);
  await tab.open("o!");
  await tab.click("Identify");
  const names = { "gosper-gun": "Gosper glider gun", "r-pentomino": "R-pentomino", acorn: "Acorn", diehard: "Diehard" };
  for (const [key, name] of Object.entries(names)) {
    await tab.open(key);
    await tab.shows("#report-kind", name);
  }
  await tab.open("bo$3o$2bo!");
  await tab.shows("#report-kind", "R-pentomino");
});

test("the report follows the selection", async (t) => {
  const tab = await visit(t);
  await tab.open("2o4b3o$2o!");
  await tab.click("Identify");
  await tab.click("Select");
  await tab.drag([0, 0], [1, 1]);
  await tab.shows("#identify-panel", /Block[^]*In the selection/i);
  await tab.drag([5, -1], [9, 1]);
  await tab.shows("#report-kind", "Blinker");
  await tab.press("Escape");
  await tab.shows("#identify-panel", /1 blinker[^]*On the board now/i);
});

/** Runs in the page. In the space-time view, the past is blue and all else is grey. */
function hasBluePixels() {
  const canvas = document.querySelector("#board");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.some((red, at) => at % 4 === 0 && data[at + 2] - red > 100);
}

test("space-time finds the cells, and says what it leaves out", async (t) => {
  const tab = await visit(t);
  const cases = [
    ["2o498b2o$2o498b2o!", /Nothing lives in the middle of the view, so this is the whole pattern/],
    ["2o248b2o248b2o$2o248b2o248b2o!", /only the 128 × 128 cells in the middle of the view/],
    [`x = 3, y = 3, rule = B3/S23:T400,400\n${GLIDER}`, /^$/],
  ];
  for (const [pattern, note] of cases) {
    await tab.open(pattern);
    await tab.goTo("400");
    await tab.click("Space-time");
    await tab.caughtUp();
    await eventually(async () => assert.ok(await tab.page.evaluate(hasBluePixels), "no cells are drawn"));
    await eventually(async () => assert.match(await tab.find("#spacetime-note").evaluate((p) => p.textContent), note));
    await tab.click("Close the panel");
  }
  await tab.click("Clear the board");
  await tab.click("Space-time");
  await tab.shows("#spacetime-note", /Nothing is alive/);
});

test("the past says which rule made it", async (t) => {
  const tab = await visit(t);
  const signs = async () => (await tab.text("body")).match(/Generation \d+ was made by [^\n]*/g) ?? [];
  await tab.open("r-pentomino");
  await tab.goTo("100");
  await tab.setRule("B36/S23");
  await tab.goTo("50");
  await tab.shows("#population", "64");
  assert.deepEqual(await signs(), ["Generation 50 was made by Life (B3/S23)."]);
  await tab.press("r");
  await tab.goTo("50");
  await tab.shows("#population", "0");
  assert.deepEqual(await signs(), []);
});

test("the graph of a long run shows an oscillator's least and greatest population", async (t) => {
  const tab = await visit(t);
  await tab.open("pulsar");
  await tab.page.evaluate(() => {
    for (let step = 0; step < 900; step++) dispatchEvent(new KeyboardEvent("keydown", { key: " " }));
  });
  await tab.shows("#generation", "900");
  await tab.click("Graphs");
  const line = await tab.find(".line.population").getAttribute("d");
  const heights = [...line.matchAll(/ ([\d.]+)/g)].map(([, y]) => Number(y));
  for (let start = 0; start + 6 < heights.length; start += 6) {
    const stretch = heights.slice(start, start + 6);
    assert.deepEqual([Math.min(...stretch), Math.max(...stretch)], [Math.min(...heights), Math.max(...heights)]);
  }
  assert.ok(heights.length > 200 && Math.max(...heights) - Math.min(...heights) > 20);
});

test("a copied command gives the same cells as the page", async (t) => {
  const tab = await visit(t);
  const folder = temporaryFolder(t);
  async function check(generation, shape) {
    await tab.goTo(generation);
    await tab.shows("#generation", generation);
    await tab.click("Save");
    await tab.click(/^Copy as command/);
    await tab.shows("#text-hint", /^Copied/);
    await tab.find("#text-dialog").waitFor();
    const line = await tab.clipboard();
    await tab.keys("Escape");
    assert.match(line, shape);
    if (line.includes("gliderlab-start")) {
      const { name, bytes } = await tab.downloadFile(() => {});
      writeFileSync(join(folder, name), bytes);
    }
    const cells = await tab.cells();
    assert.deepEqual(cellsOfCommand(line, folder), cells);
  }
  await tab.field("Width").fill("121");
  await tab.field("Height").fill("120");
  await tab.field("Wrap-around").check();
  await tab.click("Restart");
  await tab.button("Undo the restart").waitFor();
  await tab.click("Born with 6");
  await check("3", /^gliderlab run --random 121x120 --density 0.3 --seed \d+ --rule 'B36\/S23:T121,120' --gens 3 /);
  await tab.clickCell(0, 0);
  await check("9", /^gliderlab run gliderlab-start-[0-9a-f]{8}.mc --gens 6 /);
  await tab.open("gosper-gun");
  await check("45", /^gliderlab run gosper-gun --rule B3\/S23 --gens 45 /);
  await tab.clickCell(5, 0);
  await tab.click("Survives with 4");
  await check("60", /^printf .* \| gliderlab run - --gens 15 /);
});

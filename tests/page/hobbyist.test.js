// A hobbyist's path: patterns in, editing, far jumps, and files out.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { cellsOf, eventually, GLIDER, usePage } from "./support.js";

const visit = usePage();
const INK = "#1a2142";

test("a gun from the library runs to 10^12, and can be edited there", async (t) => {
  const tab = await visit(t);
  await tab.click("Library");
  await tab.field("Search the library").fill("gosper gun");
  await tab.click("Open Gosper glider gun");
  await tab.shows("#population", "36");
  await tab.goTo("10^12");
  await tab.shows("#generation", "1,000,000,000,000");
  await tab.shows("#population", "166,666,666,713");
  await tab.clickCell(10, -4);
  await tab.shows("#population", "166,666,666,714");
  await tab.press("Control+z", "b");
  await tab.shows("#generation", "999,999,999,999");
});

test("counts are exact, and lone cells show, in a pattern 2^60 wide", async (t) => {
  const tab = await visit(t);
  await tab.open("#Life 1.06\n0 0\n1 0\n0 1\n1 1\n1152921504606846976 0");
  await tab.shows("#scale", /^1:2\^5\d$/);
  await eventually(async () => assert.ok((await tab.boxOf("#74798d")).width > 300));
  await tab.open(GLIDER);
  await tab.click("Follow the pattern");
  await tab.goTo("2^60");
  await tab.shows("#generation", "1,152,921,504,606,846,976");
  await eventually(async () => assert.ok((await tab.boxOf(INK)).pixels > 500));
  assert.match(String(await tab.save("RLE")), /Gen=1152921504606846976/);
});

test("at pixel ratio 1.5, after two zooms, a click changes the cell under it and no other", async (t) => {
  const tab = await visit(t, { deviceScaleFactor: 1.5 });
  await tab.open("#Life 1.06\n-6 -4\n4 4");
  await tab.field("Grid lines").uncheck();
  await tab.press("[", "[");
  await tab.hover(1, 1);
  for (let turn = 0; turn < 2; turn++) await tab.page.mouse.wheel({ deltaY: -170 });
  const box = await tab.boxOf(INK);
  const side = box.width / 11;
  await tab.page.mouse.click(box.x - 2 * side, box.y - 2 * side);
  await tab.holds(["-6 -4", "4 4", "-3 -2"]);
});

test("hexagons are drawn, hit and turned as hexagons", async (t) => {
  const tab = await visit(t);
  await tab.open("x = 1, y = 1, rule = B2/S34H\no!");
  const { x, y, width, height } = await tab.boxOf(INK);
  assert.ok(height / width > 1.04 && height / width < 1.25, `${width} by ${height}`);
  for (let sixth = 0; sixth < 6; sixth++) {
    await tab.page.mouse.click(x + 18 * Math.cos((sixth * Math.PI) / 3), y + 18 * Math.sin((sixth * Math.PI) / 3));
  }
  await tab.holds(["-1 -1", "0 -1", "-1 0", "0 0", "1 0", "0 1", "1 1"]);
  await tab.open("x = 3, y = 1, rule = B2/S34H\n3o!");
  await tab.press(">");
  await tab.holds(["0 -1", "1 0", "2 1"]);
});

test("a quick drag draws and erases without gaps, also while running", async (t) => {
  const tab = await visit(t);
  await tab.open("x = 1, y = 1, rule = B/S012345678\no!");
  await tab.drag([-8, 3], [8, 5]);
  await tab.shows("#population", "18");
  await tab.click("Run");
  await tab.drag([-8, -3], [8, -3]);
  await tab.shows("#population", "35");
  await tab.click("Erase");
  await tab.drag([-9, -3], [0, -3]);
  await tab.shows("#population", "26");
  assert.ok(await tab.button("Pause").isVisible());
});

test("a selection is moved, turned, cut, pasted, filled and cleared", async (t) => {
  const tab = await visit(t);
  await tab.open("3o3bo$o!");
  await tab.click("Select");
  await tab.drag([0, 0], [2, 2]);
  await tab.shows("#edit-size", "3 × 3");
  await tab.drag([1, 1], [-3, 2]);
  await tab.holds(["-4 1", "-3 1", "-2 1", "-4 2", "6 0"]);
  await tab.click("Turn right");
  await tab.holds(["-2 1", "-2 2", "-2 3", "-3 1", "6 0"]);
  await tab.press("x");
  await tab.holds(["-4 1", "-4 2", "-4 3", "-3 1", "6 0"]);
  await tab.press("Control+x");
  await tab.shows("#population", "1");
  await tab.press("Control+v");
  await tab.shows("#edit-size", "2 × 3");
  await tab.press("y");
  await tab.clickCell(1, 4);
  await tab.holds(["0 3", "0 4", "0 5", "1 5", "6 0"]);
  await tab.slider("Population density").fill("100");
  await tab.drag([8, 3], [9, 5]);
  await tab.click("Fill at random");
  await tab.shows("#population", "11");
  await tab.press("Shift+Delete");
  await tab.shows("#population", "6");
  await tab.press("Delete");
  await tab.shows("#population", "0");
});

test("edit, run, change the rule, step back, and undo to the start", async (t) => {
  const tab = await visit(t);
  await tab.open("b2o$2o$bo!");
  await tab.click("Graphs");
  const state = async () => [
    await tab.cells(),
    await tab.field("Your own rule").inputValue(),
    await tab.text("#generation"),
    await tab.text("#graphs"),
    String(await tab.download(() => tab.click("Download CSV"))),
  ];
  await tab.shows("#graphs", /Population 5/);
  const start = await state();
  await tab.clickCell(3, 1);
  await tab.click("Run");
  await tab.shows("#generation", /\d\d/);
  await tab.pause();
  const paused = await tab.count("#generation");
  await tab.click("Born with 6");
  await tab.click("Step back");
  await tab.shows("#generation", String(paused - 1n));
  const end = await state();
  for (const change of ["going back", "the change of rule", "the run", "drawing"]) await tab.click(`Undo ${change}`);
  await eventually(async () => assert.deepEqual(await state(), start));
  await tab.press(...Array(4).fill("Control+Shift+z"));
  await eventually(async () => assert.deepEqual(await state(), end));
});

test("what is pasted or dropped is read, with its notes and errors shown", async (t) => {
  const tab = await visit(t);
  await tab.open("o!");
  await tab.paste("Look what I found!\n\nx = 3, y = 1, rule = B36/S23\n3o!\n\nCheers");
  await tab.shows("#notices", /[Ss]kipped[^]*made for the rule HighLife/);
  await tab.press("Escape");
  await tab.paste("x = 3, y = 3, rule = NoSuchRule\nbo$2bo$3o!");
  await tab.shows("#notices", /NoSuchRule/);
  await tab.shows("#population", "1");
  await tab.dropFile("glider.rle.gz", gzipSync(GLIDER));
  await tab.holds(cellsOf(GLIDER));
});

test("a pattern's name and comments stay text", async (t) => {
  const tab = await visit(t);
  const name = "<img src=x onerror=alert(1)>";
  const comment = "</p><script>alert(2)</script>";
  await tab.open(`#N ${name}\n#C ${comment}\nx = 3, y = 1\n3o!`);
  await tab.shows("#pattern-name", name);
  await tab.shows("#pattern-comments", comment);
  assert.equal(await tab.find("#about img, #about script").count(), 0);
  assert.doesNotMatch(String(await tab.save("SVG")), /alert/);
});

test("the board downloads in each format", async (t) => {
  const tab = await visit(t);
  await tab.open(GLIDER);
  await tab.press("Space");
  await tab.shows("#generation", "1");
  assert.deepEqual(await tab.cells(), cellsOf(GLIDER, "--gens", "1"));
  assert.equal(String(await tab.save("RLE")), await tab.exported("rle"));
  assert.equal(String(await tab.save("Macrocell")), await tab.exported("mc"));
  assert.deepEqual(cellsOf(await tab.exported("mc")), await tab.cells());
  assert.match(String(await tab.save("SVG")), /^<svg [^]*<path fill="#1a2142"/);
  const png = await tab.save("PNG");
  assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16)], ["PNG", 7 * 32 + 1]);
  const gif = (await tab.save("Animated GIF")).toString("latin1");
  assert.deepEqual([gif.slice(0, 6), gif.split("\x21\xf9\x04").length - 1], ["GIF89a", 60]);
  await tab.shows("#generation", "1");
});

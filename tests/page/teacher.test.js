// A teacher's path: the first screen, rules, soups, colours and time.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ANIMATED, cellsOf, eventually, GLIDER, PHONE, usePage } from "./support.js";

const visit = usePage();

test("the first screen is alive, and needs no menu", async (t) => {
  const tab = await visit(t, { ...ANIMATED, viewport: { width: 1366, height: 768 } });
  await eventually(async () => assert.ok((await tab.count("#generation")) > 3n));
  assert.ok((await tab.count("#population")) > 100n);
  const controls = [
    ...["Rule", "Your own rule", "Colours", "Live", "Dead", "Grid", "Width", "Wrap-around", "Walls"].map(tab.field),
    ...["Born with 0", "Survives with 8", "Restart"].map(tab.button),
    ...["Population density", "Frames per second"].map(tab.slider),
  ];
  for (const control of controls) {
    const { y, height } = await control.boundingBox();
    assert.ok(y >= 0 && y + height <= 768, `${control} is off the screen`);
  }
});

test("a rule is chosen by name, by toggle or as text, and told in words", async (t) => {
  const tab = await visit(t);
  await tab.field("Rule").selectOption({ label: "HighLife" });
  await tab.shows("#rule-words", /born with 3 or 6 live neighbours/);
  assert.equal(await tab.button("Born with 6").getAttribute("aria-pressed"), "true");
  await tab.click("Born with 6");
  await tab.shows("#named-rule :checked", "Life");
  await tab.setRule("1357/2");
  await eventually(async () => assert.equal(await tab.field("Your own rule").inputValue(), "B2/S1357"));
  await tab.shows("#named-rule :checked", "Your own");
  await tab.setRule("B9/S23");
  await tab.shows("#rule-error", /9/);
  await tab.shows("#rule-words", /born with exactly 2/);
});

test("density 50% gives half the cells and no stripes, and 100% gives all", async (t) => {
  const tab = await visit(t);
  await tab.field("Width").fill("200");
  await tab.field("Height").fill("100");
  await tab.slider("Population density").fill("100");
  await tab.click("Restart");
  await tab.shows("#population", "20,000");
  await tab.slider("Population density").fill("50");
  await tab.click("Restart");
  await tab.shows("#population", /^(9,[6-9]|10,[0-3])\d\d$/);
  const cells = (await tab.cells()).map((cell) => cell.split(" "));
  for (const [axis, length, across] of [
    [0, 200, 100],
    [1, 100, 200],
  ]) {
    for (let line = 0; line < length; line++) {
      const share = cells.filter((cell) => Number(cell[axis]) === line).length / across;
      assert.ok(Math.abs(share - 0.5) < 0.3, `line ${line} has density ${share}`);
    }
  }
  assert.equal(await tab.text("#generation"), "0", "with reduced motion nothing runs by itself");
});

test("walls stop a glider, and wrap-around brings it home", async (t) => {
  const tab = await visit(t);
  await tab.open(GLIDER);
  await tab.field("Width").fill("8");
  await tab.field("Height").fill("8");
  await tab.field("Wrap-around").check();
  await tab.shows("#size-name", "Size");
  await tab.goTo("32");
  await tab.shows("#generation", "32");
  await tab.holds(cellsOf(GLIDER));
  await tab.field("Walls").check();
  await tab.goTo("64");
  await tab.shows("#generation", "64");
  await tab.shows("#population", "4");
});

test("time goes forwards and backwards", async (t) => {
  const tab = await visit(t);
  await tab.open("b2o$2o$bo!");
  await tab.press("Space", "Space", "Space", "\\", "b", "Backspace");
  await tab.shows("#generation", "17");
  await tab.holds(cellsOf("b2o$2o$bo!", "--gens", "17"));
  await tab.slider("The past").fill("2");
  await tab.shows("#generation", "2");
  await tab.slider("Generations per frame").fill("21");
  await tab.slider("Frames per second").fill("60");
  await tab.press("Enter");
  await tab.shows("#generation", /^[\d,]{9,}$/);
  await tab.shows("#population", "116");
  await tab.press("r");
  await tab.shows("#generation", "0");
  await tab.shows("#population", "5");
});

test("colours are the user's to choose", async (t) => {
  const tab = await visit(t, { colorScheme: "dark" });
  await tab.open("2o$2o!");
  assert.equal(await tab.field("Dead").inputValue(), "#0c0f17");
  for (const [part, colour] of [
    ["Live", "#ff0000"],
    ["Dead", "#00ff00"],
    ["Grid", "#0000ff"],
  ]) {
    await tab.field(part).fill(colour);
    assert.ok((await eventually(async () => (await tab.boxOf(colour)).pixels)) > 1000, part);
  }
  await tab.field("Grid lines").uncheck();
  await eventually(async () => assert.equal(await tab.boxOf("#0000ff"), null));
});

test("a rule that flashes is not shown flashing", async (t) => {
  const tab = await visit(t);
  await tab.open("x = 0, y = 0, rule = B0/S:T40,40\n!");
  await tab.click("Run");
  await tab.shows("#guard", /every second generation/);
  await tab.page.evaluate(() => {
    window.populations = new Map();
    window.internals.onFrame(({ status }) => window.populations.set(status.generation, status.population));
  });
  const populations = () => tab.page.evaluate(() => [...window.populations.values()]);
  await eventually(async () => assert.ok((await populations()).length >= 10));
  assert.deepEqual([...new Set(await populations())], ["0"]);
  await tab.field("Guard against flashing").uncheck();
  await tab.shows("#population", "1,600");
});

test("the keyboard alone can draw, select and move", async (t) => {
  const tab = await visit(t);
  await tab.open("o!");
  await tab.press("k", "t", "ArrowDown", "Shift", "Shift+ArrowRight");
  await tab.shows("#spoken", /^x 1, y 1\. Dies of loneliness\. It is alive, with 1 live neighbour/);
  await tab.holds(["0 1", "1 1"]);
  await tab.press("k", "Control+a", "Shift+ArrowDown");
  await tab.find("#selection-actions").waitFor({ state: "hidden" });
  await tab.press("ArrowRight", "Enter");
  await tab.holds(["1 2", "2 2"]);
  await tab.press("?");
  await tab.shows("#key-sheet", /Step back\s+B\s*Backspace/);
});

test("on a phone everything fits, a finger draws, and a pinch does not", async (t) => {
  const tab = await visit(t, PHONE);
  assert.deepEqual(
    await tab.page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]),
    [390, 844],
  );
  await tab.open("o!");
  const touch = async (x, y) => tab.page.touchscreen.touchStart(...(await tab.pointOf(x, y)));
  const finger = await touch(-2, 2);
  await finger.move(...(await tab.pointOf(2, 2)));
  await finger.end();
  await tab.shows("#population", "6");
  const before = await tab.boxOf("#1a2142");
  const apart = [await tab.pointOf(-2, -2), await tab.pointOf(2, -2)];
  const fingers = [await touch(-1, -2), await touch(1, -2)];
  for (const [which, finger] of fingers.entries()) await finger.move(...apart[which]);
  for (const finger of fingers) await finger.end();
  assert.ok((await tab.boxOf("#1a2142")).width > 1.5 * before.width);
  await tab.shows("#population", "6");
  await tab.assertAccessible();
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing serious in the ${colorScheme} page, its panels or its dialogs`, async (t) => {
    const tab = await visit(t, { colorScheme });
    await tab.open("gosper-gun");
    await tab.press("Control+a");
    await tab.assertAccessible();
    for (const [panel, part, told] of [
      ["Why?", "#why-fate", /./],
      ["Identify", "#report-kind", /gun/],
      ["Graphs", "#graphs", /Population/],
      ["Space-time", "#depth-value", /generations/],
      ["Rules", "#thumbnails", /This rule/],
      ["Tour", "#lesson-title", /loneliness/],
    ]) {
      await tab.click(panel);
      await tab.shows(part, told);
      await tab.assertAccessible();
    }
    for (const dialog of ["Library", "Open", "Save", "Keys"]) {
      await tab.click(dialog);
      await tab.find("dialog[open]").waitFor();
      await tab.assertAccessible();
      await tab.page.keyboard.press("Escape");
    }
  });
}

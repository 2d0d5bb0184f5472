// Editing gives the same cells however quick the keys and however slow the replies.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ANIMATED, cellsOf, eventually, GLIDER, PHONE, soup, usePage } from "./support.js";

const visit = usePage();
const MARKER = "#f08c00";
const times = (count, key) => Array(count).fill(key);
const shifted = (cells, dx, dy) =>
  cells.map((cell) => cell.split(" ").map(Number)).map(([x, y]) => `${x + dx} ${y + dy}`);

/** Presses all the keys before any reply comes. */
async function pressInHaste(tab, ...keys) {
  const release = await tab.holdReplies();
  await tab.press(...keys);
  await release();
  await tab.caughtUp();
}

test("keys that outrun their replies all count, in order", async (t) => {
  const tab = await visit(t);
  await tab.open("7o$o!");
  await pressInHaste(tab, "Control+a", ...times(4, ">"));
  await tab.holds(cellsOf("7o$o!"));
  await tab.open("2o$2o!");
  await pressInHaste(tab, "Control+a", ...times(5, "Shift+ArrowRight"), "ArrowDown", "Enter");
  await tab.holds(shifted(cellsOf("2o$2o!"), 5, 1));
  assert.ok(await tab.button("Run").isVisible());
  await tab.open("3o!");
  await tab.page.mouse.move(...(await tab.pointOf(1, 4)));
  await pressInHaste(tab, "Space", "Control+a", "Control+x", "Control+v", "Enter");
  await tab.holds(["1 3", "1 4", "1 5"]);
});

test("edits wait for a soup and a jump that take their time", async (t) => {
  const tab = await visit(t);
  const chaos = soup("300x300", "B35/S236:T300,300");
  await tab.open(chaos);
  await tab.goTo("20000");
  // Not Enter, which means Pause if the jump has lasted long enough to show its progress.
  await tab.keys("Control+a", "x", "x", "Shift+ArrowRight", "Escape", "Space");
  await tab.shows("#generation", "20,001");
  await tab.holds(cellsOf(chaos, "--gens", "20001"));
  await tab.open("o!");
  for (const side of ["Width", "Height"]) await tab.field(side).fill("3000");
  await pressInHaste(tab, "n", "Control+a", "Delete");
  await tab.button("Undo clearing").waitFor();
  await tab.shows("#population", "0");
});

test("a selection never takes in the neighbours that it is turned or moved over", async (t) => {
  const tab = await visit(t);
  const scene = "2bo2$5o!";
  await tab.open(scene);
  await tab.click("Select");
  await tab.drag([0, 2], [4, 2]);
  await tab.press(">");
  await tab.shows("#population", "5");
  await tab.press("<");
  await tab.holds(cellsOf(scene));
  await tab.drag([0, 2], [0, 0]);
  await tab.shows("#population", "5");
  await tab.drag([0, 0], [0, 2]);
  await tab.holds(cellsOf(scene));
});

test("a moved selection wraps round the edge, and stays whole", async (t) => {
  const tab = await visit(t);
  const start = `#CXRLE Pos=4,0\nx = 3, y = 3, rule = B3/S23:T16,16\n${GLIDER}`;
  await tab.open(start);
  await tab.press("s", "Control+a");
  await tab.drag([5, 1], [7, 1]);
  await tab.holds(["7 0", "-8 1", "6 2", "7 2", "-8 2"]);
  // With a step between, it has to be cut from both sides of the board afresh.
  await tab.press("Space", "b");
  await tab.drag([-8, 1], [-10, 1]);
  await tab.holds(cellsOf(start));
});

test("lifted cells stay out of the run until they are put down", async (t) => {
  const tab = await visit(t);
  await tab.open(GLIDER);
  await tab.press("Control+a", ...times(6, "Shift+ArrowRight"), ...times(4, "Space"));
  await tab.shows("#generation", "4");
  assert.equal(await tab.boxOf("#1a2142"), null);
  const [x] = await tab.pointOf(7, 1);
  assert.ok(Math.abs((await tab.boxOf(MARKER)).x - x) < 2);
  await tab.press("Enter");
  await tab.shows("#population", "5");
  await tab.holds(shifted(cellsOf(GLIDER), 6, 0));
});

test("a paste lands where it was aimed, though the mouse goes on to Place", async (t) => {
  const tab = await visit(t);
  await tab.open("o!");
  await tab.paste("3o!");
  const place = await tab.button("Place").middle();
  const aimed = await tab.pointOf(5, 6);
  // The events are made in the page, so that no delay between them can pass for a rest of the hand.
  await tab.page.evaluate(
    ([x, y], [endX, endY]) => {
      const send = (type, clientX, clientY) =>
        document.querySelector("#board").dispatchEvent(new PointerEvent(type, { clientX, clientY }));
      for (let step = 9; step > 0; step--) send("pointermove", x - 10 * step, y - 10 * step);
      for (let step = 0; step < 20; step++)
        send("pointermove", x + ((endX - x) * step) / 20, y + ((endY - y) * step) / 20);
      send("pointerleave", endX, endY);
    },
    aimed,
    place,
  );
  await tab.click("Place");
  await tab.holds(["0 0", "4 6", "5 6", "6 6"]);
});

test("a finger drags a paste about, and a tap puts it down", async (t) => {
  const tab = await visit(t, PHONE);
  await tab.open("o!");
  await tab.paste("3o!");
  await tab.shows("#edit-size", "3 × 1");
  const [from, to] = [await tab.pointOf(0, 1), await tab.pointOf(2, 2)];
  await tab.page.touchscreen.touchStart(...from);
  await tab.page.touchscreen.touchMove(...to);
  await tab.page.touchscreen.touchEnd();
  await tab.caughtUp();
  await tab.shows("#population", "1");
  await tab.page.touchscreen.tap(...to);
  await tab.holds(["0 0", "1 2", "2 2", "3 2"]);
});

test("a click outside the board leaves Undo and Redo alone", async (t) => {
  const tab = await visit(t);
  await tab.open("x = 0, y = 0, rule = B3/S23:T16,16\n!");
  await tab.clickCell(0, 0);
  await tab.click("Undo drawing");
  await tab.clickCell(9, 0);
  await tab.caughtUp();
  assert.ok(await tab.button("Undo opening a pattern").isVisible());
  await tab.click("Redo drawing");
  await tab.holds(["0 0"]);
});

test("the keys work again as soon as a field is done", async (t) => {
  const tab = await visit(t);
  await tab.open(GLIDER);
  await tab.goTo("100");
  await tab.keys("Space");
  await tab.shows("#generation", "101");
  await tab.field("Go to generation").fill("7");
  await tab.keys("Escape", "Space");
  await tab.shows("#generation", "102");
  await tab.setRule("HighLife");
  await tab.keys("Space");
  await tab.shows("#generation", "103");
  await tab.field("Width").fill("50");
  await tab.keys("Enter", "Space");
  await tab.shows("#generation", "104");
});

test("a field whose text is refused keeps the keys, so that it can be mended", async (t) => {
  const tab = await visit(t);
  await tab.open(GLIDER);
  await tab.goTo("12x");
  await tab.shows("#notices", /12x/);
  await tab.keys("Backspace", "Enter");
  await tab.shows("#generation", "12");
  await tab.find("#rule-text").fill("B36/S239");
  await tab.keys("Enter");
  await tab.shows("#rule-error", /./);
  await tab.keys("Backspace", "Enter", "Space");
  await tab.shows("#generation", "13");
  assert.equal(await tab.find("#named-rule").inputValue(), "B36/S23");
});

test("a key that is held down does not pile up soups", async (t) => {
  const tab = await visit(t);
  await tab.open(GLIDER);
  await tab.press();
  const release = await tab.holdReplies();
  for (let repeat = 0; repeat < 4; repeat++) await tab.page.keyboard.down("n");
  await tab.page.keyboard.up("n");
  await release();
  await tab.press("Control+z");
  await tab.holds(cellsOf(GLIDER));
});

test("zooming in further than Follow allows switches it off", async (t) => {
  const tab = await visit(t, ANIMATED);
  await tab.open("gosper-gun");
  const scale = async () => parseFloat(await tab.text("#scale"));
  await tab.click("Follow the pattern");
  await tab.click("Zoom out");
  assert.equal(await tab.button("Follow the pattern").getAttribute("aria-pressed"), "true");
  const before = await scale();
  for (let click = 0; click < 3; click++) await tab.click("Zoom in");
  await tab.caughtUp();
  await eventually(async () => assert.ok((await scale()) > 7 * before));
  assert.equal(await tab.button("Follow the pattern").getAttribute("aria-pressed"), "false");
});

// The tour: its lessons, its own board, and what it gives back.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ANIMATED, cellsOf, GLIDER, IS_STANDALONE, usePage } from "./support.js";

const visit = usePage();
const settings = (tab) => Promise.all(["Width", "Height", /^Population density/].map(tab.value));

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
  await tab.reload();
  await tab.holds(own);
  // A Worker's undo history ends with its page.
  if (IS_STANDALONE) return;
  await tab.click("Undo drawing");
  await tab.shows("#population", "5");
});

test("after a lesson's step, the marked cell says what happened to it", async (t) => {
  const tab = await visit(t);
  await tab.click("Tour");
  for (const outcome of ["Died of loneliness", "Survived", "Died of overcrowding", "Was born"]) {
    await tab.shows("#why-tip", /neighbour/);
    await tab.click("Step");
    await tab.shows("#why-tip", outcome);
    await tab.click("Next");
  }
});

test("the soup lessons show their own settings, and the user's come back", async (t) => {
  const tab = await visit(t, ANIMATED);
  await tab.slider("Population density").fill("70");
  const own = [await settings(tab), await tab.text("#scale"), await tab.text("#fps-value")];
  await tab.click("Tour");
  for (const [clicks, title] of [
    [8, "A soup"],
    [4, "Hex Life"],
  ]) {
    await tab.shows("#lesson-title", /./);
    for (let click = 0; click < clicks; click++) await tab.click("Next");
    await tab.shows("#lesson-title", title);
    assert.deepEqual(await settings(tab), ["56", "48", "35"]);
  }
  // The frames of a lesson with edges arrive only after the tour has been left.
  const release = await tab.holdReplies();
  for (const name of ["Back", "Back", "Tour"]) await tab.click(name);
  await release();
  await tab.caughtUp();
  assert.deepEqual([await settings(tab), await tab.text("#scale"), await tab.text("#fps-value")], own);
});

test("a paste, a selection and a run are as they were after the tour", async (t) => {
  const tab = await visit(t);
  async function visitTour() {
    await tab.click("Tour");
    await tab.shows("#population", "2");
    assert.ok(!(await tab.find("#edit-bar").isVisible()));
    await tab.click("Close the panel");
    await tab.shows("#population", "4");
  }
  await tab.open("2o$2o!");
  await tab.press("Control+a", "Enter");
  await visitTour();
  await tab.shows("#edit-size", "2 × 2");
  await tab.pause();
  await tab.hover(6, 0);
  await tab.paste("3o!");
  await tab.shows("#edit-size", "3 × 1");
  await visitTour();
  await tab.click("Place");
  await tab.holds(["0 0", "1 0", "0 1", "1 1", "5 0", "6 0", "7 0"]);
  assert.ok(await tab.button("Run").isVisible());
});

test("every panel works on the lesson's board, and what is made there can be kept", async (t) => {
  const tab = await visit(t, ANIMATED);
  await tab.open(GLIDER);
  await tab.click("Tour");
  await tab.shows("#lesson-title", /loneliness/);
  await tab.drag([0, 1], [1, 1]);
  const panels = [
    ["Identify", "#report-kind", "Block"],
    ["Graphs", "#graphs", /Population 4/],
    ["Why?", "#why-fate", "Point at a cell."],
    ["Space-time", "#depth-value", "48 generations"],
    ["Rules", "#thumbnails", /This rule/],
  ];
  for (const [name, selector, told] of panels) {
    await tab.click(name);
    await tab.shows(selector, told);
    assert.ok(await tab.find("#lesson-task").isVisible());
  }
  await tab.assertAccessible();
  await tab.open("pulsar");
  await tab.click("Leave the tour");
  await tab.holds(cellsOf(GLIDER));
  await tab.shows("#notices", /What you made in the tour is not kept/);
  await tab.click("Keep it");
  await tab.shows("#population", "48");
  await tab.press("Control+z");
  await tab.holds(cellsOf(GLIDER));
});

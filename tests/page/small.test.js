// Phones and small windows, upright and on their side.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LESSONS } from "../../web/explain/lessons.js";
import { eventually, usePage } from "./support.js";

const visit = usePage();

/**
 * Runs in the page. Names the shown elements that are too small to press, or partly cut off or covered.
 * With `scroll`, each is first scrolled to, as far as a user could.
 */
function outOfReach(elements, scroll) {
  const isReached = (element) => {
    for (let box = element.parentElement; scroll && box; box = box.parentElement) {
      if (getComputedStyle(box).overflowY !== "auto") continue;
      const [inner, outer] = [element, box].map((one) => one.getBoundingClientRect());
      box.scrollBy(inner.left - outer.left - 20, inner.top - outer.top - 20);
    }
    const { x, y, width, height } = element.getBoundingClientRect();
    const edges = [
      [x + 3, y + height / 2],
      [x + width - 3, y + height / 2],
      [x + width / 2, y + 2],
      [x + width / 2, y + height - 2],
    ];
    return (
      Math.min(width, height) >= 12 && edges.every((point) => element.contains(document.elementFromPoint(...point)))
    );
  };
  const shown = elements.filter((element) => element.checkVisibility({ visibilityProperty: true }));
  if (shown.length === 0) return ["nothing is shown"];
  return shown.filter((element) => !isReached(element)).map((one) => one.id || one.ariaLabel || one.textContent);
}

const assertReached = (tab, selector, scroll) =>
  eventually(async () => assert.deepEqual(await tab.find(selector).evaluateAll(outOfReach, scroll), []));

for (const [width, height] of [
  [360, 640],
  [640, 360],
  [844, 390],
  [780, 560],
  [1200, 700],
]) {
  test(`at ${width} by ${height}, controls can be reached, Fit clears the bars, and lessons are in sight`, async (t) => {
    const isMobile = Math.min(width, height) < 500;
    const tab = await visit(t, { viewport: { width, height }, isMobile, hasTouch: isMobile });
    await tab.open("x = 40, y = 32, rule = B3/S23:P40,32\no38bo31$o38bo!");
    await tab.click("Zoom in");
    await tab.click("Fit the pattern or selection");
    const cells = await tab.boxOf("#1a2142");
    assert.ok(Math.abs(cells.width / cells.height - 40 / 32) < 0.02 && cells.width >= 150, "all four corners show");
    for (const bar of ["#tools", "#zoom"]) {
      const { x, y, width, height } = await tab.find(bar).boundingBox();
      const apart = Math.abs(x + width / 2 - cells.x) >= (width + cells.width) / 2;
      assert.ok(apart || Math.abs(y + height / 2 - cells.y) >= (height + cells.height) / 2, `${bar} covers the board`);
    }

    await tab.press("Control+a");
    await tab.find("#edit-bar").waitFor();
    await assertReached(tab, ":is(#top, #stage, #time, #panel-tabs) :is(button, input)", false);
    const size = await tab.find("html").evaluate((page) => [page.scrollWidth, page.scrollHeight]);
    assert.deepEqual(size, [width, height]);
    for (const panel of ["Why?", "Identify", "Graphs", "Space-time", "Rules"]) {
      await tab.click(panel);
      await assertReached(tab, "#side :is(button, input, select)", true);
    }
    for (const dialog of ["Library", "Open", "Save"]) {
      await tab.click(dialog);
      if (dialog === "Open") await tab.find("#recent").waitFor();
      await assertReached(tab, "dialog[open] :is(button, input, textarea)", true);
      await tab.keys("Escape");
    }

    await tab.find("#settings").evaluate((settings) => settings.scrollTo(0, 0));
    await tab.click("Tour");
    const places = new Set();
    for (const { title } of LESSONS) {
      await tab.shows("#lesson-title", title);
      await assertReached(tab, "#lesson-task, #tour-panel button", false);
      places.add((await tab.find("#lesson-next").boundingBox()).y);
      if (title !== LESSONS.at(-1).title) await tab.click("Next");
    }
    assert.equal(places.size, 1, "Next stays where it is");
    await assertReached(tab, "#birth button", width < 1200);
  });
}

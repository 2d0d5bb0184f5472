// Building with patterns, and the figures of what was built.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cellsOf, cli, GLIDER, usePage } from "./support.js";

const visit = usePage();
const population = (tab, cells) => tab.shows("#population", String(cells));

test("a selection and a paste change their phase, and time stands still", async (t) => {
  const tab = await visit(t);
  await tab.open(GLIDER);
  await tab.press("Control+a", ".", ".", ".", ",");
  await tab.holds(cellsOf(GLIDER, "--gens", "2"));
  await tab.shows("#generation", "0");
  await tab.press("Delete", "Escape");
  await tab.paste("b2o$2o$bo!");
  await tab.click("Advance these cells");
  await tab.click("Advance these cells");
  await tab.click("Rewind these cells");
  await tab.click("Place");
  await population(tab, 6);
  await tab.press("Control+a", ",", ",");
  await tab.shows("#notices", /can be rewound/);
});

test("a paste keeps, clears or cancels the cells under it", async (t) => {
  const tab = await visit(t);
  for (const [label, cells] of Object.entries({ Or: 25, Copy: 20, Xor: 21 })) {
    await tab.open("5o$5o$5o$5o$5o!");
    await tab.paste("obo2$obo!");
    await tab.field("Paste mode").selectOption({ label });
    await tab.hover(2, 2);
    await tab.press("Enter");
    await population(tab, cells);
    await tab.shows("#edit-size", "");
  }
});

test("every copy of the selection is found and replaced, and one undo takes that back", async (t) => {
  const tab = await visit(t);
  await tab.open(cli(["edit", "glider", "--flip", "x", "--add", "glider@20,0,1", "--add", "block@10,8"]));
  await tab.press("s");
  await tab.drag([-3, -1], [1, 3]);
  await tab.click("Find every copy");
  await tab.shows("#notices", /Found 2,/);
  await tab.paste("2o$2o!");
  await tab.assertAccessible();
  await tab.click("Replace 2");
  await population(tab, 12);
  await tab.press("Control+z");
  await population(tab, 14);
});

test("Identify shows an oscillator's figures and period map, and checks a synthesis", async (t) => {
  const tab = await visit(t);
  await tab.open("mold");
  await tab.press("i");
  await tab.shows("#report-figures", /heat\s*7\.0.*strict volatility\s*0\.53.*B3\/S23 to B3678\/S2378/s);
  await tab.shows("#period-legend", /Period 4: 10 cells\s*Period 2: 2 cells\s*Period 1: 7 cells/);
  assert.ok((await tab.page.evaluate(() => document.getElementById("period-map-cells").width)) > 100);
  await tab.assertAccessible();
  await tab.open(cli(["edit", "glider", "--flip", "x", "--add", "glider@-20,0"]));
  await tab.shows("#report-summary", /2 gliders on a collision course, which could have come from far away/);
  await tab.shows("#report-figures", "");
});

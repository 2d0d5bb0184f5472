// Rules with many states or a longer range: the palette, rule files, zips and marks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { usePage } from "./support.js";

const visit = usePage();

const PULSE = `@RULE Pulse
@TABLE
n_states:3
neighborhood:oneDimensional
symmetries:none
var a={0,1,2}
var b={a}
0,1,a,1
1,a,b,2
2,a,b,0
@COLORS
1 255 128 0
@NAMES
1 <b>head</b>
`;

/** The members are one.rle with one cell, and <i>two.rle with two. */
const ZIP = Buffer.from(
  "UEsDBBQAAAAAAAAAIQDJddXvAgAAAAIAAAAHAAAAb25lLnJsZW8hUEsDBBQAAAAAAAAAIQDaj6J2AwAAAAMAAAAKAAAAPGk+dHdvLnJsZTJvIVBLAQIUAxQAAAAAAAAAIQDJddXvAgAAAAIAAAAHAAAAAAAAAAAAAACAAQAAAABvbmUucmxlUEsBAhQDFAAAAAAAAAAhANqPonYDAAAAAwAAAAoAAAAAAAAAAAAAAIABJwAAADxpPnR3by5ybGVQSwUGAAAAAAIAAgBtAAAAUgAAAAAA",
  "base64",
);

test("the palette chooses the state that is drawn, in the rule's colours", async (t) => {
  const tab = await visit(t);
  await tab.open("x = 3, y = 1, rule = WireWorld\n3C!");
  await tab.shows("#drawn-state", "State 1: electron head");
  await tab.find("#swatches input:nth-child(2)").click();
  await tab.shows("#drawn-state", "State 2: electron tail");
  await tab.drag([1, 0], [1, 0]);
  assert.match(await tab.exported("rle"), /rule = WireWorld\nCBC!/);
  assert.ok(await tab.boxOf("#e1871e"));
  await tab.assertAccessible();
  await tab.setRule("B3/S23");
  await tab.find("#palette").waitFor({ state: "hidden" });
});

test("a dropped rule file serves later patterns, and goes into links and autosaves", async (t) => {
  const tab = await visit(t);
  await tab.dropFile("Pulse.rule", Buffer.from(PULSE));
  await tab.shows("#drawn-state", "State 1: <b>head</b>");
  await tab.open("bo$2bo$3o!");
  await tab.open("x = 2, y = 1, rule = Pulse\nBA!");
  await tab.goTo("1000");
  const expected = await tab.exported("rle");
  assert.ok(expected.includes("Pos=1000,0") && expected.endsWith(PULSE), expected);
  await tab.copyLink();
  await tab.shows("#notices", /Link copied/);
  const link = await tab.clipboard();
  await tab.reload();
  assert.equal(await tab.exported("rle"), expected);
  const elsewhere = await visit(t);
  await elsewhere.open(link);
  assert.equal(await elsewhere.exported("rle"), expected);
});

test("a mistake in a rule file names its line", async (t) => {
  const tab = await visit(t);
  await tab.dropFile("Pulse.rule", Buffer.from(PULSE.replace("2,a,b,0", "2,a,b,9")));
  await tab.shows("#notices", /Pulse.rule: line 10: state 9/);
});

test("a zip with several patterns asks which", async (t) => {
  const tab = await visit(t);
  await tab.dropFile("both.zip", ZIP);
  await tab.click("<i>two.rle");
  await tab.shows("#population", "2");
});

test("marks are kept", async (t) => {
  const tab = await visit(t);
  await tab.open("x = 3, y = 1, rule = LifeHistory\nACA!");
  await tab.goTo("1");
  assert.match(await tab.exported("rle"), /rule = LifeHistory\n\.A\$BCB\$\.A!/);
});

// Controls keep what the user gave them and stay where they are, and messages and charts tell the truth.

import assert from "node:assert/strict";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { cellsOf, eventually, GLIDER, IS_FIREFOX, soup, temporaryFolder, usePage } from "./support.js";

const visit = usePage();

test("a late reply overwrites nothing that is being typed, or has been chosen since", async (t) => {
  const tab = await visit(t);
  await tab.open(`x = 3, y = 3, rule = B3/S23:T88,68\n${GLIDER}`);
  for (const [early, late] of [
    ["", "20"],
    ["3", "0"],
  ]) {
    const release = await tab.holdReplies();
    await tab.field("Width").fill(early + late);
    await tab.keys("Tab", ...early);
    await release();
    await tab.caughtUp();
    await tab.keys(...late, "Enter");
    assert.match(await tab.exported("rle"), new RegExp(`:T${early + late},${early + late}\\s`));
  }

  let release = await tab.holdReplies();
  await tab.click("Born with 6");
  await tab.field("Your own rule").fill("B2/S");
  await release();
  await tab.shows("#named-rule :checked", "HighLife");
  await tab.keys("3", "Enter");
  await tab.shows("#rule-words", /born with exactly 2.* survives with exactly 3/);

  release = await tab.holdReplies();
  await tab.goTo("5");
  await tab.field("Go to generation").fill("5");
  await release();
  await tab.shows("#generation", "5");
  await tab.keys("0", "Enter");
  await tab.shows("#generation", "50");

  release = await tab.holdReplies();
  await tab.field("Walls").check();
  await tab.shows("#size-name", "Size");
  await tab.field("Infinite").check();
  await tab.find("#edges").evaluate((edges) => {
    // Each frame that the page shows is seen by this, after the controls have had it.
    window.chosen = new Set();
    window.internals.onFrame(() => window.chosen.add(edges.querySelector(":checked").value));
  });
  await release();
  await tab.shows("#size-name", "Soup size");
  assert.deepEqual(await tab.page.evaluate(() => [...window.chosen]), ["none"]);
});

test("no control moves when the rule, the board or the pattern changes", async (t) => {
  const tab = await visit(t);
  const places = () =>
    tab
      .find("#settings :is(button, input, select), #time button, #top nav button:not(#kept)")
      .evaluateAll((all) =>
        all.map((control) => [control.getBoundingClientRect().x, control.getBoundingClientRect().y]),
      );
  const before = await places();
  await tab.field("Your own rule").fill("B2/S345/C4");
  await tab.button("Restart").hover();
  await tab.page.mouse.down();
  await tab.shows("#rule-words", /born with exactly 2/);
  await tab.page.mouse.up();
  await tab.button("Undo the restart").waitFor();
  assert.deepEqual(await places(), before);
  await tab.open("gosper-gun");
  await tab.setRule("B3/S23:K400*,300");
  await tab.shows("#board-words", /Klein/);
  await tab.setRule("B9");
  await tab.shows("#rule-error", /9/);
  assert.deepEqual(await places(), before);
});

test("keys work again as soon as a field or a choice is done with", async (t) => {
  const tab = await visit(t);
  await tab.open("gosper-gun");
  await tab.goTo("3*10^12");
  await tab.keys("Escape", "Space");
  await tab.shows("#generation", "3,000,000,000,001");
  assert.equal(await tab.value("Go to generation"), "");
  const population = await tab.text("#population");
  const [left] = await tab.pointOf(0, 0);
  await tab.field("Infinite").click();
  await tab.keys("ArrowRight");
  assert.ok((await tab.pointOf(0, 0))[0] < left);
  assert.ok(await tab.field("Infinite").isChecked());
  await tab.shows("#population", population);
});

test("an error goes with its cause", async (t) => {
  const tab = await visit(t);
  await tab.goTo("abc");
  await tab.shows("#notices", /'abc' is not a whole number/);
  await tab.field("Go to generation").fill("");
  await tab.shows("#notices", "");

  await tab.click("Clear the board");
  await tab.press("x");
  await tab.shows("#notices", /nothing to turn/);
  await tab.clickCell(5, 5);
  await tab.shows("#notices", "");

  await tab.setRule("B9");
  await tab.shows("#rule-error", /9/);
  assert.equal(await tab.value("Your own rule"), "B9");
  await tab.field("Your own rule").fill("B3/S23");
  await tab.find("#rule-error").waitFor({ state: "hidden" });

  await tab.click("Open");
  for (const leave of [() => tab.field(/Paste RLE/).fill(""), () => tab.keys("Escape").then(() => tab.click("Open"))]) {
    await tab.field(/Paste RLE/).fill("hello world?");
    await tab.find("#open-typed").click();
    await tab.find("#open-error").waitFor();
    await leave();
    await tab.find("#open-error").waitFor({ state: "hidden" });
  }
});

test("a dropped folder is refused in words", async (t) => {
  const tab = await visit(t);
  // A chooser is the one way for a test to hand a page something from the disk.
  const chooser = await tab.page.evaluateHandle(() =>
    document.body.appendChild(Object.assign(document.createElement("input"), { type: "file", hidden: true })),
  );
  const folder = temporaryFolder(t);
  const dropped = join(folder, "patterns");
  // Firefox will not choose a folder, so there a file turns into one once it is chosen.
  if (IS_FIREFOX) {
    writeFileSync(dropped, GLIDER);
    await chooser.uploadFile(dropped);
    rmSync(dropped);
  }
  mkdirSync(dropped);
  if (!IS_FIREFOX) await chooser.uploadFile(dropped);
  await chooser.evaluate(({ files }) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(files[0]);
    document.querySelector("#board").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await tab.shows("#notices", /Only files can be opened/);
});

test("a key that follows a drop applies to the dropped file, however slowly that is read", async (t) => {
  const tab = await visit(t);
  await tab.page.evaluate(() => {
    const { arrayBuffer } = Blob.prototype;
    const allowed = new Promise((allow) => (window.allowReading = allow));
    File.prototype.arrayBuffer = function () {
      return allowed.then(() => arrayBuffer.call(this));
    };
  });
  await tab.dropFile("glider.rle", Buffer.from(GLIDER));
  await tab.press("Space");
  await tab.page.evaluate(() => window.allowReading());
  await tab.holds(cellsOf(GLIDER, "--gens", "1"));
});

test("rules that were unticked stay so", async (t) => {
  const tab = await visit(t);
  await tab.click("Rules");
  await tab.field("Compare B36/S23").uncheck();
  for (const act of [
    () => tab.click("New soup"),
    () => tab.field("Animate").check(),
    () => tab.click("Rules").then(() => tab.click("Rules")),
    () => tab.click("Born with 6").then(() => tab.button(/^This rule: B36/).waitFor()),
  ]) {
    await act();
    await tab.caughtUp();
    const unticked = tab.find("#thumbnails input:not(:checked)");
    assert.equal(await unticked.getAttribute("aria-label"), "Compare B36/S23");
  }
});

test("dying cells differ from a live colour of the user's own", async (t) => {
  const tab = await visit(t);
  await tab.open("x = 3, y = 1, rule = /2/3\nA.B!");
  await tab.field("Live").fill("#ff0000");
  const colourAt = async (x) =>
    tab.page.evaluate(
      ([left, top]) => {
        const board = document.querySelector("#board");
        const { x, y } = board.getBoundingClientRect();
        return [
          ...board
            .getContext("2d")
            .getImageData(left - x, top - y, 1, 1)
            .data.slice(0, 3),
        ];
      },
      await tab.pointOf(x, 0),
    );
  assert.deepEqual(await colourAt(0), [255, 0, 0]);
  const [, green] = await colourAt(2);
  assert.ok(green > 100 && green < 200, `${green} is not well between live and dead`);
});

test("graphs have axes that can be read, in the units of their captions", async (t) => {
  const tab = await visit(t);
  await tab.click("Graphs");
  const labels = (chart, expected) =>
    eventually(async () => {
      const all = tab.find(`#graphs figure:nth-child(${chart}) text`);
      assert.deepEqual(await all.evaluateAll((all) => all.map((label) => label.textContent)), [
        ...expected,
        "generation",
      ]);
    });
  await tab.open(`#CXRLE Gen=1000000\n${GLIDER}`);
  await tab.press("Space", "Space", "Space");
  await labels(1, ["3", "0", "6", "1,000,000", "1,000,003"]);
  await tab.open(`#CXRLE Gen=100000000000000000000\n${GLIDER}`);
  await tab.press("Space", "Space", "Space");
  await labels(1, ["3", "0", "6", "1e20", "+3"]);
  await tab.open("gosper-gun");
  await tab.goTo("10^15");
  await labels(1, ["1e14", "0", "2e14", "0", "1e15"]);
  await tab.open("x = 6, y = 6, rule = B3/S23:T10,10\n6o$6o$6o$6o$6o$6o!");
  await tab.shows("#graphs", /Density 36\.0%/);
  await labels(3, ["20%", "0%", "40%", "0", "0"]);
});

test("long numbers are grouped wherever they are shown", async (t) => {
  const tab = await visit(t);
  await tab.open(soup("300x300", "B3/S23:T300,300"));
  await tab.field("Width").fill("50");
  await tab.keys("Enter");
  await tab.shows("#notices", /Dropped \d\d,\d{3} cells/);
  await tab.open("r-pentomino");
  assert.equal(await tab.text("#notices"), "", "what was said of the last board goes with it");
  await tab.click("Identify");
  await tab.shows("#report-summary", /after 1,103 generations/);
  await tab.click(/^Go to generation 1,103/);
  await eventually(async () =>
    assert.equal(await tab.slider("The past").getAttribute("aria-valuetext"), "Generation 1,103"),
  );
});

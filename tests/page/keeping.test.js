// Nothing is lost: reloads, restarts of the lab, other tabs, and storage that fails.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  ANIMATED,
  cellsOf,
  eventually,
  GLIDER,
  HOST,
  IS_FIREFOX,
  IS_STANDALONE,
  startHost,
  usePage,
} from "./support.js";
import { visitRestartable } from "./support/restart.js";
import { earlierBoards, isKept, listsBoards, plantAutosaves } from "./support/storage.js";

const visit = usePage();

async function restartWithSide(tab, side) {
  await tab.field("Width").fill(side);
  await tab.field("Height").fill(side);
  await tab.click("Restart");
}

test("a reload keeps the board, the view, the colours, a chosen density, and in the program the undo history", async (t) => {
  const tab = await visit(t, ANIMATED);
  await tab.open(GLIDER);
  await tab.field("Live").fill("#aa0000");
  await tab.slider("Population density").fill("70");
  await tab.press("[", "ArrowLeft");
  await tab.clickCell(6, 0);
  await isKept(tab, "6");
  await tab.page.mouse.move(0, 0);
  const box = await tab.boxOf("#aa0000");
  await tab.reload();
  await tab.showsInPlace("#aa0000", box);
  await (IS_STANDALONE ? tab.clickCell(6, 0) : tab.click("Undo drawing"));
  await isKept(tab, "5");
  await listsBoards(tab, "Life, generation 0, 5 cells");
  await tab.keys("Escape");
  await tab.field("Rule").selectOption({ label: "Seeds" });
  await tab.shows("#rule-words", /born with exactly 2/);
  await tab.shows("#density-value", "70%");
});

test("a lost connection is shown, and the board and its start outlive the lab and the tab", async (t) => {
  const { tab, url, stop, start } = await visitRestartable(visit, t);
  await tab.open("#N Mine\nx = 3, y = 3, rule = B3/S23:T90,90\nb2o$2o$bo!");
  const first = await tab.cells();
  await tab.goTo("100");
  await isKept(tab, "121");
  const file = await tab.exported("rle");
  await stop();
  await tab.shows("#offline", /(is lost|has stopped).* This board is kept/);
  await start();
  assert.equal(await tab.exported("rle"), file);
  await tab.shows("#notices", "");
  await listsBoards(tab, "Mine, generation 100, 121 cells");

  await tab.page.close();
  const later = await visit(t, { url, beside: tab });
  await later.shows("#notices", /Your last board is kept: Mine, generation 100/);
  await later.click("Open it");
  await later.shows("#pattern-name", "Mine");
  assert.equal(await later.exported("rle"), file);
  await later.click("Back to the start");
  await later.holds(first);
  await listsBoards(later, "Mine, generation 100, 121 cells");
});

test("a board that cannot be opened with less memory is left, and opens with more", async (t) => {
  const { tab, restart } = await visitRestartable(visit, t);
  await restartWithSide(tab, "7000");
  await tab.shows("#population", /^\d\d,\d{3},\d{3}$/);
  const population = await tab.text("#population");
  await isKept(tab, population);
  await restart({ mebibytes: 16 });
  await tab.shows("#notices", /could not be opened, and is left under Open: .*memory/);
  await tab.open(GLIDER);
  await isKept(tab, "5");
  await restart();
  await listsBoards(tab, "Life, generation 0, 5 cells", `Life, generation 0, ${population} cells`);
  await tab.button("Open Life").nth(1).click();
  await tab.shows("#population", population);
});

test("a board that is too large says so each time, and when another comes back in its place", async (t) => {
  const { tab, stop, start } = await visitRestartable(visit, t);
  for (let time = 0; time < 2; time++) {
    await tab.open("pulsar");
    await isKept(tab, "48");
    await tab.shows("#notices", "");
    await restartWithSide(tab, "14000");
    await tab.shows("#kept", "Not kept");
    await tab.shows("#notices", /cannot be saved automatically \(it is too large\)/);
  }
  await stop();
  await tab.shows("#offline", /cannot be saved automatically/);
  await start();
  await isKept(tab, "48");
  await tab.shows("#notices", /^The board was not kept as you left it. This is the last that was: Pulsar, .* cells\.$/);
});

test("a board whose start is too large to go with it says so", async (t) => {
  const tab = await visit(t);
  await restartWithSide(tab, "9000");
  await tab.shows("#population", /^\d\d,\d{3},\d{3}$/);
  await tab.press("Space");
  await tab.shows("#kept", "Partly kept");
});

test("an edit made just before the tour outlives a restart of the lab during it", async (t) => {
  const { tab, restart } = await visitRestartable(visit, t);
  await tab.open(GLIDER);
  await tab.slider("Frames per second").fill("7");
  await isKept(tab, "5");
  const cell = await tab.pointOf(6, 0);
  const release = await tab.holdReplies();
  await tab.page.mouse.click(...cell);
  await tab.click("Tour");
  await release();
  await tab.shows("#population", "2");
  await tab.shows("#kept", "Yours is kept");
  await restart();
  await tab.holds([...cellsOf(GLIDER), "6 0"]);
  await tab.shows("#fps-value", "7");
});

test("with storage blocked the page works, says so, and still outlives the lab", async (t) => {
  const { tab, restart } = await visitRestartable(visit, t, { cookiesBlocked: true });
  await tab.shows("#kept", "Not kept");
  await tab.open(GLIDER);
  await tab.shows("#notices", /cannot be saved automatically \(the browser’s storage is blocked or broken\)/);
  await tab.press("Space");
  await tab.holds(cellsOf(GLIDER, "--gens", "1"));
  // A save copies the board before it turns to storage. Of two saves from now on, the second began after the step.
  await tab.page.evaluate(() => {
    const open = indexedDB.open.bind(indexedDB);
    window.saves = 0;
    indexedDB.open = (name) => (window.saves++, open(name));
  });
  await eventually(async () => {
    await tab.press("g");
    assert.ok((await tab.page.evaluate(() => window.saves)) >= 2);
  });
  await restart();
  await tab.holds(cellsOf(GLIDER, "--gens", "1"));
});

test("full storage is shown, harms no earlier board, and is tried again when one is deleted", async (t) => {
  const tab = await visit(t);
  await tab.open(`#N First\n${GLIDER}`);
  await isKept(tab, "5");
  await tab.open("#N Second\n2o$2o!");
  await isKept(tab, "4");
  await tab.page.evaluate(() => {
    const { put, delete: remove } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
    IDBObjectStore.prototype.delete = function (key) {
      IDBObjectStore.prototype.put = put;
      return remove.call(this, key);
    };
  });
  await tab.open("#N Third\n3o!");
  await tab.shows("#kept", "Not kept");
  await tab.shows("#notices", /the browser’s storage is full/);
  await listsBoards(tab, "First, generation 0, 5 cells", "Second, generation 0, 4 cells");
  await tab.click("Delete First");
  await isKept(tab, "3");
  await tab.shows("#notices", "");
  await listsBoards(tab, "Second, generation 0, 4 cells", "Third, generation 0, 3 cells");
});

// Only Chromium lets a test set an origin's quota. A real one fails later than the one above, as the transaction ends.
if (!IS_FIREFOX && HOST !== "file") {
  test("storage that is over its quota says so", async (t) => {
    const server = await startHost();
    t.after(() => server.stop());
    const tab = await visit(t);
    const devtools = await tab.page.createCDPSession();
    await devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(server.url).origin, quotaSize: 1 });
    await tab.page.goto(server.url);
    await tab.shows("#notices", /cannot be saved automatically \(the browser’s storage is full\)/);
  });

  test("a board that says it is kept is saved again when the site's data is cleared", async (t) => {
    const tab = await visit(t);
    await tab.open(GLIDER);
    await isKept(tab, "5");
    await tab.reload();
    const devtools = await tab.page.createCDPSession();
    const origin = new URL(tab.page.url()).origin;
    await devtools.send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb" });
    const count = () => tab.page.evaluate(async () => (await window.internals.autosaves()).length);
    await eventually(async () => assert.equal(await count(), 1));
  });
}

test("earlier boards have a picture and a name, and go only when they are deleted", async (t) => {
  const first = await visit(t);
  const old = Array.from({ length: 30 }, (_, number) => ({
    ...{ version: 1, world: `old ${number}`, time: number, worked: true, settings: {}, board: btoa("o!") },
    title: `Old ${number}, generation 0, 1 cell`,
  }));
  await plantAutosaves(first, old);
  await first.press("Space");
  await first.shows("#generation", "1");
  const cells = await first.text("#population");
  await isKept(first, cells);
  await first.page.close();

  const tab = await visit(t, { beside: first });
  await tab.open(`#N Drawing\n${GLIDER}`);
  await isKept(tab, "5");
  await tab.open("pulsar");
  await isKept(tab, "48");
  const others = [...old.map(({ title }) => title), "Pulsar, generation 0, 48 cells"];
  await listsBoards(tab, ...others, "Drawing, generation 0, 5 cells", `Life, generation 1, ${cells} cells`);
  const pictures = await tab.find("#recent-list canvas").evaluateAll((all) => all.map((one) => one.toDataURL()));
  assert.equal(new Set(pictures).size, 4, "three pictures, and the blank of version 1");
  assert.ok(await tab.button("Delete Pulsar").isDisabled(), "it is in use");
  await tab.field("Name of the board").nth(1).fill("<b>Homework</b>");
  await tab.keys("Enter");
  await tab.click("Delete <b>Homework</b>");
  await tab.click("Undo deleting <b>Homework</b>");
  await tab.click("Delete 1 unedited board");
  await tab.button("Undo deleting Life").waitFor();
  await tab.assertAccessible();
  await tab.reload();
  await listsBoards(tab, ...others, "<b>Homework</b>, generation 0, 5 cells");
  await tab.click("Open <b>Homework</b>");
  await tab.find("#open-dialog").waitFor({ state: "hidden" });
  await tab.clickCell(6, 0);
  await isKept(tab, "6");
  assert.equal((await earlierBoards(tab))[0], "<b>Homework</b>, generation 0, 6 cells");
});

test("two tabs are two worlds, even when one opens the other's board", async (t) => {
  const first = await visit(t);
  await first.open(`#N Shared\n${GLIDER}`);
  await isKept(first, "5");
  const second = await visit(t, { beside: first });
  await earlierBoards(second);
  assert.ok(await second.button("Delete Shared").isDisabled());
  await second.click("Open Shared");
  await second.shows("#population", "5");
  await second.goTo("5");
  await listsBoards(second, "Shared, generation 0, 5 cells", "Shared, generation 5, 5 cells");
  await first.page.bringToFront();
  await first.reload();
  await first.holds(cellsOf(GLIDER));
});

test("a tab that comes back does not overwrite what another has since done to its board", async (t) => {
  const first = await visit(t);
  await first.open(`#N Shared\n${GLIDER}`);
  await isKept(first, "5");
  const url = first.page.url();
  await first.page.goto("about:blank");
  const second = await visit(t, { beside: first });
  await eventually(async () => {
    await earlierBoards(second);
    assert.ok(!(await second.button("Delete Shared").isDisabled()));
  });
  await second.click("Open Shared");
  await isKept(second, "5");
  await second.clickCell(6, 0);
  await isKept(second, "6");
  await second.open("pulsar");
  await isKept(second, "48");
  await first.page.goto(url);
  await first.ready();
  await first.shows("#kept", "Kept");
  assert.ok((await earlierBoards(first)).includes("Shared, generation 0, 6 cells"));
});

test("a list that is out of date deletes nothing that another tab has since drawn on", async (t) => {
  const first = await visit(t);
  const spare = { version: 1, world: "spare", time: 0, worked: false, settings: {}, board: btoa("o!") };
  await plantAutosaves(first, [{ ...spare, title: "Spare, generation 0, 1 cell" }]);
  await earlierBoards(first);
  const second = await visit(t, { beside: first });
  await earlierBoards(second);
  await second.click("Open Spare");
  await isKept(second, "1");
  await second.clickCell(2, 0);
  await isKept(second, "2");
  await first.click("Delete Spare");
  await first.shows("#open-error", /“Spare” has been opened in another tab/);
  await second.open("pulsar");
  await isKept(second, "48");
  await first.click("Delete 1 unedited board");
  await first.find("#delete-unedited").waitFor({ state: "hidden" });
  assert.ok((await earlierBoards(first)).includes("Life, generation 0, 2 cells"));
});

test("a drawing is kept however soon another board takes its place", async (t) => {
  const tab = await visit(t);
  await tab.open(`#N Drawing\n${GLIDER}`);
  await isKept(tab, "5");
  await tab.page.evaluate(() => {
    window.internals.onFrame(
      ({ status }) => status.population === "6" && document.querySelector("#clear-board").click(),
    );
  });
  await tab.clickCell(6, 0);
  await isKept(tab, "0");
  await listsBoards(tab, "Drawing, generation 0, 6 cells", "Life, generation 0, 0 cells");
});

test("a look at the start does not cost the edits that came later", async (t) => {
  const { tab, restart } = await visitRestartable(visit, t);
  await tab.open("pulsar");
  await tab.goTo("3");
  await tab.shows("#generation", "3");
  await tab.clickCell(6, 6);
  await isKept(tab, "49");
  await tab.click("Back to the start");
  await isKept(tab, "48");
  if (!IS_STANDALONE) await tab.reload();
  await isKept(tab, "48");
  assert.match(await tab.find("#kept").getAttribute("title"), /at generation 3,/);
  await restart();
  await isKept(tab, "49");
  await listsBoards(tab, "Pulsar, generation 3, 49 cells");
});

test("an earlier board that is looked at in the tour is not taken for another tab's", async (t) => {
  const tab = await visit(t);
  await tab.open(`#N Drawing\n${GLIDER}`);
  await isKept(tab, "5");
  await tab.open("pulsar");
  await isKept(tab, "48");
  await tab.click("Tour");
  await tab.shows("#population", "2");
  await tab.find("#show-open").click();
  await tab.click("Open Drawing");
  await tab.find("#open-dialog").waitFor({ state: "hidden" });
  await tab.find("#show-open").click();
  await tab.click("Delete Drawing");
  await tab.button("Undo deleting Drawing").waitFor();
});

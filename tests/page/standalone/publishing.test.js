// The site offline and after an update, saved web pages, and boards in other pages.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ANIMATED, cellsOf, eventually, GLIDER, startSite, temporaryFolder, usePage } from "../support.js";
import { isKept, listsBoards } from "../support/storage.js";
import { Tab } from "../support/tab.js";

const visit = usePage();

/** A copy of the site in a folder that the test may change. */
async function publish(t) {
  const folder = temporaryFolder(t);
  cpSync("dist", folder, { recursive: true });
  const site = await startSite(folder);
  t.after(site.stop);
  return { ...site, folder };
}

test("the site takes an update at the next visit, and works offline with the latest that it has seen", async (t) => {
  const { url, folder, stop } = await publish(t);
  const tab = await visit(t, { url });
  await tab.open(GLIDER);
  await isKept(tab, "5");
  const keptCopy = () => tab.page.evaluate(async () => (await (await caches.match("./"))?.text())?.slice(0, 99) ?? "");
  await eventually(async () => assert.match(await keptCopy(), /data-standalone/));
  await tab.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));

  const index = join(folder, "index.html");
  writeFileSync(index, readFileSync(index, "utf8").replace("<html ", "<html data-updated "));
  await tab.reload();
  assert.equal(await tab.find("[data-updated]").count(), 1);
  await eventually(async () => assert.match(await keptCopy(), /data-updated/));

  stop();
  await tab.page.goto(`${url}index.html?from=mail`);
  await tab.ready();
  assert.equal(await tab.find("[data-updated]").count(), 1);
  await tab.press("Space");
  await tab.holds(cellsOf(GLIDER, "--gens", "1"));
});

test("a saved web page opens from the disk with its board, can be saved again, and opens under Open", async (t) => {
  const { folder } = await publish(t);
  const name = `</script><b>$& "it"`;
  const tab = await visit(t);
  await tab.open(`#N ${name}\nx = 3, y = 3, rule = B38/S23\n${GLIDER}`);
  await tab.goTo("2^40");
  await tab.shows("#generation", "1,099,511,627,776");
  await tab.field("Live").fill("#aa0000");
  const path = join(folder, "my board.html");
  const url = pathToFileURL(path).href;
  writeFileSync(path, await tab.save("Web page"));

  const opened = await visit(t, { url });
  await opened.shows("#pattern-name", name);
  assert.equal(await opened.value("Live"), "#aa0000");
  assert.equal(await opened.exported("mc"), await tab.exported("mc"));
  await opened.open("#N Second\n3o!");
  const second = await opened.save("Web page");
  assert.ok(Math.abs(second.length - readFileSync(path).length) < 1000, "it holds one board and one page");

  writeFileSync(path, second);
  await tab.openFile(path);
  await tab.shows("#pattern-name", "Second");
  await tab.openFile(join(folder, "gliderlab.html"));
  await tab.shows("#open-error", /holds no board/);
});

/** Puts the tab's embed code into a course page beside the site, and gives the iframe of that. */
async function embed(t, tab, { url, folder }, act = (copy) => copy()) {
  await tab.click("Share");
  await act(() => tab.click(/^Copy embed code/));
  await tab.shows("#text-hint", /Paste it into/);
  const code = await tab.find("#text-shown").inputValue();
  await tab.keys("Escape");
  writeFileSync(join(folder, "course.html"), `<!doctype html><link rel="icon" href="data:,"><p>Week 1</p>${code}`);
  const prepare = () => {
    window.touched = [];
    for (const store of ["indexedDB", "localStorage", "sessionStorage", "caches"])
      Object.defineProperty(window, store, { get: () => window.touched.push(store) });
  };
  const { page } = await visit(t, { url: `${url}course.html`, ...ANIMATED, beside: tab, prepare, ready: false });
  const frame = new Tab(await (await page.waitForSelector("iframe")).contentFrame());
  await frame.ready();
  return frame;
}

test("an embedded board plays from a small bar, and never touches the viewer's storage", async (t) => {
  const site = await publish(t);
  const tab = await visit(t, { url: site.url });
  await tab.open(`#N "><b>Glider\n${GLIDER}`);
  await isKept(tab, "5");
  const frame = await embed(t, tab, site);
  await frame.shows("#population", "5");
  for (const hidden of ["#side", "#show-open", "#tools"]) assert.ok(!(await frame.find(hidden).isVisible()), hidden);
  await frame.page.click("#play");
  await frame.shows("#generation", /\d\d/);
  assert.deepEqual(await frame.page.evaluate(() => window.touched), []);
  await listsBoards(tab, `"><b>Glider, generation 0, 5 cells`);
});

test("a page on the disk embeds its board as a saved web page, which runs if the board did", async (t) => {
  const site = await publish(t);
  const tab = await visit(t, { url: pathToFileURL("dist/gliderlab.html").href });
  await tab.open(GLIDER);
  await tab.click("Run");
  await tab.button("Pause").waitFor();
  const frame = await embed(t, tab, site, async (copy) => {
    const { name, bytes } = await tab.downloadFile(copy);
    writeFileSync(join(site.folder, name), bytes);
  });
  await frame.shows("#population", "5");
  await frame.button("Pause").waitFor();
});

// Links and commands give what was seen, and what earlier releases stored still opens.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import {
  canonical,
  cellsOf,
  cellsOfCommand,
  eventually,
  GLIDER,
  IS_STANDALONE,
  soup,
  startServer,
  temporaryFolder,
  usePage,
} from "./support.js";
import { earlierBoards, isKept, plantAutosaves } from "./support/storage.js";

const visit = usePage();
const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

test("a link carries cells, rule, generation, view and colours to another gliderlab", async (t) => {
  const tab = await visit(t);
  await tab.open(`x = 3, y = 3, rule = B38/S23\n${GLIDER}`);
  await tab.goTo("2^70");
  await tab.shows("#generation", "1,180,591,620,717,411,303,424");
  await tab.field("Live").fill("#aa0000");
  await tab.press("f", "[", "ArrowUp");
  await tab.copyLink();
  await tab.shows("#notices", /Link copied/);
  const server = await startServer();
  t.after(() => server.stop());
  const other = await visit(t, { url: server.url, fragment: new URL(await tab.clipboard()).hash });
  assert.equal(await other.exported("mc"), await tab.exported("mc"));
  await other.showsInPlace("#aa0000", await tab.boxOf("#aa0000"));
  assert.equal(other.page.url(), server.url, "a reload must not go back to the link");
});

test("a link that the program made opens here, also when it is pasted with its own address", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const made = await visit(t, { url: server.url });
  await made.open(`#N Sent\nx = 3, y = 3, rule = B38/S23:T20,30\n${GLIDER}`);
  await made.copyLink();
  await made.shows("#notices", /Link copied.* On another computer, paste it/);
  const link = await made.clipboard();
  const file = await made.exported("rle");
  const tab = await visit(t, { fragment: new URL(link).hash });
  const ways = [() => {}, () => tab.open(link.replace(/.{72}/g, "$&\n")), () => tab.paste(link)];
  for (const bringIn of ways) {
    await bringIn();
    await tab.shows("#pattern-name", "Sent");
    assert.equal(await tab.exported("rle"), file);
    await tab.open(`#N Not a link\n#C ${link}\n3o!`);
    await tab.shows("#pattern-name", "Not a link");
  }
});

test("a tab whose link is cancelled while it opens still keeps what is done next", async (t) => {
  function cancelOpening() {
    const cancelling = (send) =>
      function (message, ...rest) {
        const isRestore = new TextDecoder().decode(message.slice?.(0, 99)).includes('"restore"');
        send.call(this, message, ...rest);
        if (isRestore) queueMicrotask(() => window.internals.ask("cancel", { kind: "load" }));
      };
    WebSocket.prototype.send = cancelling(WebSocket.prototype.send);
    Worker.prototype.postMessage = cancelling(Worker.prototype.postMessage);
  }
  const slowToOpen = gzipSync(`x = 6000, y = 6000\n${`${"ob".repeat(3000)}$\n`.repeat(6000)}!`).toString("base64url");
  const tab = await visit(t, { fragment: `#v=1&board=${slowToOpen}`, prepare: cancelOpening });
  await tab.shows("#notices", /link could not be opened: Cancelled/);
  await tab.open(GLIDER);
  await isKept(tab, "5");
});

test("a link from a dark system keeps its colours on a light one", async (t) => {
  const dark = await visit(t, { colorScheme: "dark" });
  await dark.copyLink();
  await dark.shows("#notices", /Link copied/);
  const light = await visit(t, { fragment: new URL(await dark.clipboard()).hash });
  assert.equal(await light.value("Dead"), "#0c0f17");
  await light.shows("#theme :checked", "Night");
});

test("a pattern too large for a link is offered as a file", async (t) => {
  const tab = await visit(t);
  await tab.field("Width").fill("800");
  await tab.field("Height").fill("800");
  await tab.click("Restart");
  await tab.shows("#population", /^\d{3},\d{3}$/);
  await tab.copyLink();
  await tab.shows("#notices", /too large for a link/);
  assert.match(String(await tab.download(() => tab.click("Download"))), IS_STANDALONE ? /^<!doctype/ : /^\[M2\]/);
});

test("each copied command reads a file of its own, even if the clipboard is denied", async (t) => {
  const tab = await visit(t);
  const folder = temporaryFolder(t);
  const commands = [];
  for (const hint of [/^Copied\./, /^The browser would not copy/]) {
    await tab.open(soup("150x150", `B3/S2${3 + commands.length}`));
    const cells = await tab.cells();
    await tab.click("Save");
    const { name, bytes } = await tab.downloadFile(() => tab.click(/^Copy as command/));
    writeFileSync(join(folder, name), bytes, { flag: "wx" });
    await tab.shows("#text-hint", hint);
    await tab.shows("#text-hint", new RegExp(`${name}, which has been downloaded`));
    commands.push({ cells, line: await tab.find("#text-shown").inputValue() });
    await tab.keys("Escape");
    await tab.page.evaluate(() => void (navigator.clipboard.write = () => Promise.reject(new Error("denied"))));
  }
  for (const { cells, line } of commands) assert.deepEqual(cellsOfCommand(line, folder), cells);
});

async function assertOpensWhole(tab, { title, settings }, file) {
  await tab.shows("#generation", /generation ([\d,]+),/.exec(title)[1]);
  await eventually(async () => {
    const restored = await tab.page.evaluate(() => window.internals.currentSettings());
    assert.deepEqual({ ...restored, ...settings }, restored);
  });
  assert.equal(canonical(await tab.exported("mc")), canonical(file));
}

// Each has a link, an autosave and a gzipped download of one board, as the page of version 1 made them.
test("links and autosaves of version 1 open whole", async (t) => {
  const tab = await visit(t);
  const boards = JSON.parse(fixture("stored-v1.json"));
  const fileOf = ({ macrocell }) => gunzipSync(Buffer.from(macrocell, "base64"));
  await plantAutosaves(
    tab,
    boards.map(({ autosave }) => autosave),
  );
  for (const board of boards) {
    assert.ok((await earlierBoards(tab)).includes(board.autosave.title));
    await tab.click(`Open ${board.autosave.title.split(", generation")[0]}`);
    await assertOpensWhole(tab, board.autosave, fileOf(board));
  }
  for (const board of boards) {
    await tab.page.evaluate((link) => void (location.hash = link), board.link);
    await assertOpensWhole(tab, board.autosave, fileOf(board));
  }
});

test("a tab that was open under version 1 comes back with its board, as does a link with colours of its own", async (t) => {
  const autosave = JSON.parse(fixture("autosave-v1.json"));
  const board = Buffer.from(autosave.board);
  const tab = await visit(t, { fragment: fixture("link-v1.txt").trim() });
  await assertOpensWhole(tab, autosave, board);
  await tab.open("o!");
  await tab.field("Colours").selectOption({ label: "Neon" });
  await plantAutosaves(tab, [{ ...autosave, board: board.toString("base64") }]);
  await tab.page.evaluate((world) => {
    addEventListener("pagehide", () => {
      sessionStorage.clear();
      sessionStorage.setItem("saved-world", world);
    });
  }, autosave.world);
  await tab.reload();
  await assertOpensWhole(tab, autosave, board);
});

test("an autosave of version 2 opens with its start, and a damaged or newer one says so and stays", async (t) => {
  const tab = await visit(t);
  const autosave = JSON.parse(fixture("autosave-v2.json"));
  const damaged = { ...autosave, world: "damaged", name: "Damaged", files: autosave.files.slice(0, 40) };
  await plantAutosaves(tab, [autosave, damaged, { ...autosave, world: "newer", name: "Newer", version: 3 }]);
  await earlierBoards(tab);
  await tab.click("Open Damaged");
  await tab.shows("#open-error", /cut short/);
  await tab.click("Open Newer");
  await tab.shows("#open-error", /from a newer gliderlab/);
  await tab.click("Open Homework");
  await tab.shows("#generation", "100");
  await tab.holds(cellsOf("b2o$2o$bo!", "--gens", "100"));
  await tab.click("Back to the start");
  await tab.holds(cellsOf("b2o$2o$bo!"));
  assert.equal((await earlierBoards(tab)).filter((row) => /^(Damaged|Newer)/.test(row)).length, 2);
});

test("a saved web page of version 1 opens under Open", async (t) => {
  const tab = await visit(t);
  const autosave = JSON.parse(fixture("autosave-v1.json"));
  const path = join(temporaryFolder(t), "board.html");
  // Such a page is a copy of gliderlab, of which only this element is read.
  const held = `<script type="text/plain" id="held-board" data-key="1f">${fixture("link-v1.txt").trim().slice(1)}</script>`;
  writeFileSync(path, `<!doctype html>\n<html><body>${held}</body></html>\n`);
  await tab.openFile(path);
  await assertOpensWhole(tab, autosave, Buffer.from(autosave.board));
});

test("a link that is cut short, or from a later version, says so", async (t) => {
  const link = fixture("link-v1.txt").trim();
  const tab = await visit(t, { fragment: link.slice(0, -24) });
  await tab.shows("#notices", /The link could not be opened/);
  await tab.page.evaluate((link) => void (location.hash = link), link.replace("v=1", "v=2"));
  await tab.shows("#notices", /from a newer gliderlab/);
});

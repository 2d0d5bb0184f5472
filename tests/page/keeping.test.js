// Nothing is lost: reloads, restarts of the server, other tabs, and links.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { test } from "node:test";
import { cellsOf, eventually, GLIDER, soup, startServer, usePage } from "./support.js";

const visit = usePage();
const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

function assertSamePlace(box, expected) {
  for (const part of ["x", "y", "width", "height"]) assert.ok(Math.abs(box[part] - expected[part]) <= 1, part);
}

const savedTitles = (tab) =>
  tab.page.evaluate(async () => (await (await import("/files/autosaves.js")).autosaves()).map(({ title }) => title));

test("a reload keeps the board, the view, the colours and the undo history", async (t) => {
  const tab = await visit(t);
  await tab.open(GLIDER);
  await tab.field("Live").fill("#aa0000");
  await tab.press("[", "ArrowLeft");
  await tab.clickCell(6, 0);
  await tab.shows("#population", "6");
  await tab.page.mouse.move(0, 0);
  const box = await tab.boxOf("#aa0000");
  await tab.page.reload();
  await tab.ready();
  await eventually(async () => assertSamePlace(await tab.boxOf("#aa0000"), box));
  await tab.click("Undo drawing");
  await tab.shows("#population", "5");
});

test("a lost connection is shown, and the work outlives a restart of the server", async (t) => {
  let server = await startServer();
  t.after(() => server.stop());
  const tab = await visit(t, { url: server.url, expected: /WebSocket/ });
  await tab.open(`#N Mine\nx = 3, y = 3, rule = B36/S23:T20,20\n${GLIDER}`);
  await tab.goTo("7");
  await eventually(async () => assert.deepEqual(await savedTitles(tab), ["Mine, generation 7, 5 cells"]));
  const file = String(await tab.save("RLE"));
  await server.stop();
  await tab.shows("#offline", /connection to gliderlab is lost/);
  server = await startServer("--port", server.port);
  await tab.find("#offline").waitFor({ state: "hidden" });
  await tab.ready();
  assert.equal(String(await tab.save("RLE")), file);

  await tab.page.close();
  const later = await visit(t, { url: server.url, beside: tab });
  await later.shows("#notices", /Your last board is kept: Mine, generation 7/);
  await later.click("Open it");
  await later.shows("#pattern-name", "Mine");
  assert.equal(String(await later.save("RLE")), file);
});

/** A line to the server that can be cut, as an SSH tunnel can. */
async function startTunnel(port) {
  const sockets = new Set();
  const tunnel = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    for (const socket of [near, far]) sockets.add(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  });
  await once(tunnel.listen(0, "127.0.0.1"), "listening");
  const cut = () => sockets.forEach((socket) => socket.destroy());
  return { url: `http://127.0.0.1:${tunnel.address().port}/`, cut, stop: () => (cut(), tunnel.close()) };
}

test("a connection that drops in mid-jump keeps the generations that were done", async (t) => {
  const server = await startServer();
  const tunnel = await startTunnel(server.port);
  t.after(() => (tunnel.stop(), server.stop()));
  const tab = await visit(t, { url: tunnel.url, expected: /WebSocket/ });
  const chaos = soup("64x64", "B35/S236:T64,64");
  await tab.open(chaos);
  await tab.goTo("10^15");
  await tab.shows("#tasks", /Generation [\d,]+ of/);
  const seen = BigInt((await tab.text("#tasks")).match(/[\d,]+/)[0].replaceAll(",", ""));
  tunnel.cut();
  await tab.shows("#notices", /the jump has stopped/);
  await tab.ready();
  await eventually(async () => assert.ok((await tab.count("#generation")) >= seen));
  await tab.button("Run").waitFor();
  await tab.holds(cellsOf(chaos, "--gens", String(await tab.count("#generation"))));
  await tab.click("Undo the jump");
  await tab.shows("#generation", "0");
});

test("a tab's work outlives others that open and close", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const tab = await visit(t, { url: server.url, reducedMotion: "reduce" });
  await tab.open(GLIDER);
  await tab.goTo("8");
  for (let opened = 0; opened < 5; opened++) {
    await (await visit(t, { url: server.url, beside: tab })).page.close();
  }
  await tab.page.reload();
  await tab.ready();
  await tab.holds(cellsOf(GLIDER, "--gens", "8"));
  await tab.click("Undo the jump");
  await tab.shows("#generation", "0");
});

test("an autosave that does not fit the browser's storage says so", async (t) => {
  const prepare = () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  };
  const cramped = await visit(t, { prepare });
  await cramped.shows("#notices", /cannot be saved automatically \(the browser’s storage is full\)/);
});

test("two tabs are two worlds", async (t) => {
  const first = await visit(t);
  await first.open(GLIDER);
  const second = await visit(t, { beside: first });
  await second.open("x = 3, y = 1, rule = B36/S23\n3o!");
  await second.goTo("5");
  await second.shows("#generation", "5");
  await first.page.bringToFront();
  await first.page.reload();
  await first.ready();
  await first.shows("#generation", "0");
  await first.holds(cellsOf(GLIDER));
});

test("a link carries cells, rule, generation, view and colours to another gliderlab", async (t) => {
  const tab = await visit(t);
  await tab.open(`x = 3, y = 3, rule = B38/S23\n${GLIDER}`);
  await tab.goTo("2^70");
  await tab.shows("#generation", "1,180,591,620,717,411,303,424");
  await tab.field("Live").fill("#aa0000");
  await tab.press("f", "[", "ArrowUp");
  await tab.click("Copy link");
  await tab.shows("#notices", /Link copied/);
  const server = await startServer();
  t.after(() => server.stop());
  const other = await visit(t, { url: server.url, fragment: new URL(await tab.clipboard()).hash });
  assert.equal(String(await other.save("Macrocell")), String(await tab.save("Macrocell")));
  assertSamePlace(await other.boxOf("#aa0000"), await tab.boxOf("#aa0000"));
  assert.equal(other.page.url(), server.url, "a reload must not go back to the link");
});

test("a pattern too large for a link is offered as a file", async (t) => {
  const tab = await visit(t, { reducedMotion: "reduce" });
  await tab.field("Width").fill("800");
  await tab.field("Height").fill("800");
  await tab.click("Restart");
  await tab.shows("#population", /^\d{3},\d{3}$/);
  await tab.click("Copy link");
  await tab.shows("#notices", /too large for a link/);
  assert.match(String(await tab.download(() => tab.click("Download"))), /^\[M2\]/);
});

async function assertIsFixture(tab) {
  await tab.shows("#pattern-name", "Fixture");
  await tab.shows("#generation", "12");
  await tab.shows("#scale", "16:1");
  await tab.shows("#fps-value", "5");
  await tab.holds(["-1 -2", "0 -1", "-2 0", "-1 0", "0 0"]);
  assert.equal(await tab.field("Your own rule").inputValue(), "B36/S23");
  assert.equal(await tab.field("Live").inputValue(), "#aa0000");
  assert.ok(await tab.field("Wrap-around").isChecked());
  const { settings } = JSON.parse(fixture("autosave-v1.json"));
  const restored = await tab.page.evaluate(async () => (await import("/files/snapshot.js")).currentSettings());
  assert.deepEqual(Object.fromEntries(Object.keys(settings).map((name) => [name, restored[name]])), settings);
}

test("a link of version 1 opens", async (t) => {
  await assertIsFixture(await visit(t, { fragment: fixture("link-v1.txt").trim() }));
});

test("an autosave of version 1 opens", async (t) => {
  const tab = await visit(t);
  await tab.page.evaluate(
    async (autosave) => {
      const database = await new Promise(
        (opened) => (indexedDB.open("gliderlab").onsuccess = (event) => opened(event.target.result)),
      );
      const putting = database
        .transaction("autosaves", "readwrite")
        .objectStore("autosaves")
        .put({ ...autosave, board: new Uint8Array(autosave.board) });
      await new Promise((done) => (putting.onsuccess = done));
    },
    JSON.parse(fixture("autosave-v1.json")),
  );
  await tab.click("Open");
  await tab.click(/Fixture, generation 12/);
  await assertIsFixture(tab);
});

test("a link that is cut short, or from a later version, says so", async (t) => {
  const link = fixture("link-v1.txt").trim();
  await (await visit(t, { fragment: link.slice(0, -24) })).shows("#notices", /The link could not be opened/);
  await (await visit(t, { fragment: link.replace("v=1", "v=2") })).shows("#notices", /from a newer gliderlab/);
});

test("a pattern on the command line is what the page opens with", async (t) => {
  const server = await startServer("pulsar", "--rule", "B36/S23");
  t.after(() => server.stop());
  const tab = await visit(t, { url: server.url });
  await tab.shows("#pattern-name", "Pulsar");
  await tab.shows("#named-rule :checked", "HighLife");
});

// What only the program's server does: labs that outlive their connections, and a pattern from the command line.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { test } from "node:test";
import { cellsOf, eventually, GLIDER, soup, startServer, usePage } from "../support.js";
import { visitRestartable } from "../support/restart.js";
import { isKept } from "../support/storage.js";

const visit = usePage();

test("a save that is due as the connection comes back does not take the new lab's blank board", async (t) => {
  const { tab, stop, start } = await visitRestartable(visit, t);
  await tab.open(GLIDER);
  await isKept(tab, "5");
  await stop();
  const release = await tab.holdReplies();
  await tab.page.evaluate(() => {
    window.WebSocket = class extends WebSocket {
      constructor(address) {
        super(address);
        this.onopen = () => {
          window.early = window.internals.ask("snapshot", { automatic: true }).catch(({ message }) => message);
        };
      }
    };
  });
  const started = start();
  await eventually(async () => assert.ok(await tab.page.evaluate(() => "early" in window)));
  await release();
  await started;
  assert.equal(await tab.page.evaluate(() => window.early), "There is no connection.");
  await tab.holds(cellsOf(GLIDER));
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
  const tab = await visit(t, { url: tunnel.url, expected: /WebSocket|establish a connection/ });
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
  const tab = await visit(t, { url: server.url });
  await tab.open(GLIDER);
  await tab.goTo("8");
  await tab.shows("#generation", "8");
  for (let opened = 0; opened < 3; opened++) {
    await (await visit(t, { url: server.url, beside: tab })).page.close();
  }
  await tab.reload();
  await tab.holds(cellsOf(GLIDER, "--gens", "8"));
  await tab.click("Undo the jump");
  await tab.shows("#generation", "0");
});

test("a pattern on the command line is what the page opens with", async (t) => {
  const server = await startServer("pulsar", "--rule", "B36/S23");
  t.after(() => server.stop());
  const tab = await visit(t, { url: server.url });
  await tab.shows("#pattern-name", "Pulsar");
  await tab.shows("#named-rule :checked", "HighLife");
});

// A paused tab whose lab can be stopped and started again: a server on the same port, or a Worker.

import { IS_STANDALONE } from "./hosts.js";
import { startServer } from "./program.js";

async function visitServer(visit, t, options) {
  let server = await startServer();
  t.after(() => server.stop());
  const { url, port } = server;
  let budget = [];
  const tab = await visit(t, { url, expected: /WebSocket|establish a connection/, ...options });
  async function stop({ mebibytes } = {}) {
    budget = mebibytes ? ["--memory", `${mebibytes}M`] : [];
    await server.stop();
    await tab.find("#offline").waitFor();
  }
  async function start() {
    server = await startServer("--port", port, ...budget);
    await tab.find("#offline").waitFor({ state: "hidden" });
    await tab.ready();
  }
  return { tab, url, stop, start };
}

/** Runs in the page. The next Worker is given this budget. */
export function setBudget(mebibytes) {
  Object.defineProperty(navigator, "deviceMemory", { value: mebibytes / 128, configurable: true });
}

async function visitWorker(visit, t, options) {
  const tab = await visit(t, options);
  let release;
  async function stop({ mebibytes = 1024 } = {}) {
    await tab.page.evaluate(setBudget, mebibytes);
    release = await tab.holdReplies();
    await tab.killWorker();
    await tab.find("#offline").waitFor();
  }
  async function start() {
    await release();
    await tab.shows("#notices", /engine stopped.* started again/);
    await tab.ready();
    await tab.find("#notices .warning").evaluateAll((all) => {
      all.find(({ textContent }) => /started again/.test(textContent)).lastChild.click();
    });
  }
  return { tab, url: tab.page.url(), stop, start };
}

export async function visitRestartable(visit, t, options) {
  const lab = await (IS_STANDALONE ? visitWorker : visitServer)(visit, t, options);
  return { ...lab, restart: (budget) => lab.stop(budget).then(lab.start) };
}

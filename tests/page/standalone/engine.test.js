// The lab in WebAssembly gives the same cells as the program, and its limits are met with a word and no loss.

import assert from "node:assert/strict";
import { test } from "node:test";
import { canonical, cellsOf, cli, GLIDER, soup, usePage } from "../support.js";
import { setBudget } from "../support/restart.js";
import { isKept } from "../support/storage.js";

const visit = usePage();

/** Makes requests of the lab in turn, and gives the board that they leave. A request's `text` is sent as its bytes. */
function boardAfter(tab, ...requests) {
  return tab.page.evaluate(async (requests) => {
    const { ask } = window.internals;
    for (const [type, fields, text] of requests) await ask(type, fields, new TextEncoder().encode(text));
    return new TextDecoder().decode((await ask("export", { format: "mc" })).bytes);
  }, requests);
}

test("seeded soups give the program's cells, in every kind of rule and on every kind of grid", async (t) => {
  const tab = await visit(t);
  const rules = ["B3/S23", "B3678/S34678", "B2/S34H", "B13/S012V", "B3/S2-i34q", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"];
  const grids = ["", ":T131,77", ":P200,90", ":K90*,70", ":C80,75", ":S75", ":T0,70"];
  let seed = 2 ** 40;
  for (const rule of [...rules, "345/2/4", "B0123478/S34678"]) {
    for (const text of grids.map((grid) => rule + grid)) {
      const generation = String(101 + (++seed % 7) * 30);
      const made = await boardAfter(
        tab,
        ["blank"],
        ["open", {}, `x = 0, y = 0, rule = ${text}\n!`],
        ["soup", { width: 70, height: 70, density: 0.4, seed }],
        ["go_to", { generation }],
      );
      const start = ["--random", "70x70", "--density", "0.4", "--seed", String(seed), "--rule", text];
      const native = cli(["run", ...start, "--gens", generation, "--out", "-", "--format", "mc"]);
      const withoutComments = (file) => canonical(file).replace(/^#[CN].*\n/gm, "");
      assert.equal(withoutComments(made), withoutComments(native), `${text}, seed ${seed}`);
    }
  }
});

test("coordinates and generations far beyond 32 bits give the program's cells", async (t) => {
  const tab = await visit(t);
  const far = (x, y, cells) => `#CXRLE Pos=${x},${y} Gen=${2n ** 33n + 1n}\n${cells.replace(/^#.*\n/gm, "")}`;
  const gun = cli(["run", "gosper-gun", "--gens", "0", "--out", "-", "--format", "rle"]);
  const cases = [
    [far(2n ** 32n - 20n, -(2n ** 32n) - 20n, soup("40x40", "B3/S23")), 300n],
    [far(2n ** 31n - 20n, 2n ** 63n - 20n, soup("40x40", "345/2/4")), 41n],
    [far(-(2n ** 70n), 2n ** 40n, soup("40x40", "B3/S2-i34q")), 2n ** 35n + 3n],
    [far(0, 0, `x = 3, y = 3\nbo$2bo$3o${2n ** 33n}$${2n ** 34n}b3o!`), 2n ** 36n + 1n],
    [soup("20x20", "B3/S23:T20,20"), 10n ** 15n + 1n],
    // The tallest tree that there is, on a Worker's small stack.
    [gun, 2n ** 1023n],
  ];
  for (const [file, generations] of cases) {
    const generation = String(BigInt(/Gen=(\d+)/.exec(file)?.[1] ?? 0) + generations);
    const made = await boardAfter(tab, ["open", { file: true }, file], ["go_to", { generation }]);
    const native = cli(["run", "-", "--gens", String(generations), "--out", "-", "--format", "mc"], file);
    assert.equal(canonical(made), canonical(native), `generation ${generation}`);
    assert.equal(canonical(await boardAfter(tab, ["open", { file: true }, native])), canonical(native));
  }
  await tab.press("f");
  assert.equal(String((await tab.save("PNG")).subarray(1, 4)), "PNG");
});

/** How often the lab answers while it writes a large file, which is one slice. */
function answersWhileSaving(tab) {
  return tab.page.evaluate(async () => {
    const { ask } = window.internals;
    await ask("soup", { width: 6000, height: 6000, density: 0.5, seed: 1 });
    let answers = 0;
    let isSaved = false;
    const saved = ask("export", { format: "rle" }).finally(() => (isSaved = true));
    for (; !isSaved; answers++) await ask("seen");
    return { answers, bytes: (await saved).bytes.length };
  });
}

test("the lab answers in the middle of a slice, and works in a browser that cannot suspend one", async (t) => {
  function withoutSuspension() {
    const prelude = "delete WebAssembly.Suspending; delete WebAssembly.promising;";
    window.Blob = new Proxy(Blob, {
      construct: (Real, [parts, options]) =>
        new Real(options?.type === "text/javascript" ? [prelude, ...parts] : parts, options),
    });
  }
  const tabs = [await visit(t), await visit(t, { prepare: withoutSuspension })];
  for (const tab of tabs) await tab.open(GLIDER);
  const suspended = await answersWhileSaving(tabs[0]);
  const plain = await answersWhileSaving(tabs[1]);
  assert.equal(suspended.bytes, plain.bytes);
  assert.ok(suspended.answers > plain.answers + 5, `${suspended.answers} answers, and ${plain.answers} without`);
});

test("a jump that outgrows the budget stops at a whole generation, and says so", async (t) => {
  const tab = await visit(t, { prepare: `(${setBudget})(2)` });
  const start = soup("30x30", "B2/S");
  await tab.open(start);
  await tab.goTo("10^6");
  await tab.shows("#notices", /stopped at generation [\d,]+.* memory/i);
  const generation = await tab.count("#generation");
  assert.ok(generation > 0n);
  const native = JSON.parse(cli(["run", "-", "--gens", String(generation), "--json"], start));
  assert.equal(String(await tab.count("#population")), native.population);
});

test("a dense board with a side too long for 32 bits is refused, and not cut short", async (t) => {
  const tab = await visit(t);
  const opened = ["open", {}, `x = 3, y = 3, rule = B03/S23:T20000000,8\n${GLIDER}`];
  await assert.rejects(boardAfter(tab, opened, ["go_to", { generation: "4" }]), /at most 16777216 cells on a side/);
});

test("if the Worker dies in a run, the page says so, and comes back paused with its board", async (t) => {
  const tab = await visit(t);
  await tab.open(GLIDER);
  await isKept(tab, "5");
  await tab.click("Run");
  await tab.shows("#generation", /\d\d/);
  await tab.killWorker();
  await tab.shows("#notices", /engine stopped.* started again/);
  await tab.ready();
  await tab.button("Run").waitFor();
  await tab.holds(cellsOf(GLIDER, "--gens", String(await tab.count("#generation"))));
});

test("leaving asks first only while there is work that is not kept", async (t) => {
  const tab = await visit(t);
  await tab.open(GLIDER);
  await isKept(tab, "5");
  await tab.reload();
  assert.deepEqual(tab.questions, []);
  await tab.page.evaluate(() => void (IDBObjectStore.prototype.put = null));
  await tab.clickCell(4, 0);
  await tab.shows("#kept", "Not kept");
  const isAsked = await tab.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.ok(isAsked);
});

test("a browser that is too old is told what it lacks", async (t) => {
  const prepare = () => {
    WebAssembly.validate = () => false;
    delete window.DecompressionStream;
  };
  const tab = await visit(t, { prepare, ready: false });
  await tab.shows("#starting", /cannot run in this browser.*: DecompressionStream, WebAssembly SIMD\./);
});

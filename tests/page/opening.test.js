// The page reads a pattern as the command line does.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { cellsOf, PROGRAM, usePage } from "./support.js";

const visit = usePage();

/** The page starts a sentence with a capital, and groups digits. It also has other folders to seek a rule in. */
const plain = (text) =>
  text
    .toLowerCase()
    .replace(/\([^(]*file of that name[^)]*\)/, "")
    .replace(/(?<=\d),(?=\d{3})|\s/g, "");

/** Runs in the page. It lists every notice as it comes, as only a few are shown at a time. */
function recordNotices() {
  window.noticed = [];
  const record = (changes) => changes.forEach(({ addedNodes }) => window.noticed.push(...addedNodes));
  new MutationObserver(record).observe(document.querySelector("#notices"), { childList: true });
}

test("every test input gives the cells, rule, generation and notes, or the error, of the command line", async (t) => {
  const tab = await visit(t);
  await tab.page.evaluate(recordNotices);
  const entries = readdirSync("tests/inputs", { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  assert.ok(files.length > 50);
  for (const file of files) {
    await t.test(file, async () => {
      const run = ["run", file, "--gens", "0", "--out", "-", "--format", "mc"];
      const { status, stdout, stderr } = spawnSync(PROGRAM, run, { encoding: "utf8" });
      const told = (kind) =>
        [...stderr.matchAll(new RegExp(`^${kind}: (?:${file}: )?(.*)`, "gm"))].map(([, text]) => plain(text));
      await tab.page.evaluate(() => (window.noticed = []));
      await tab.openFile(file);
      if (status !== 0) {
        await tab.shows("#open-error", /./);
        const error = await tab.text("#open-error");
        await tab.keys("Escape");
        return assert.deepEqual([plain(error)], told("error"));
      }
      await tab.find("#open-dialog").waitFor({ state: "hidden" });
      const notices = await tab.page.evaluate(() => window.noticed.map((notice) => notice.firstChild.textContent));
      assert.deepEqual(notices.map(plain), told("note"));
      assert.equal(await tab.exported("mc"), stdout);
    });
  }
});

test("blanks at the ends of a short text are cells like any other", async (t) => {
  const tab = await visit(t);
  for (const text of [" O\n  O\nOOO\n", "\t1\t1\t1\n1\t1\t1\t\n"]) {
    await tab.open(text);
    await tab.holds(cellsOf(text));
    await tab.click("Clear the board");
    await tab.dropFile("board.txt", Buffer.from(text));
    await tab.holds(cellsOf(text));
  }
});

// The shape of the page's source and tests.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { test } from "node:test";

test("the page's modules are all loaded, and form no circles, even of types", () => {
  const checked = new Set();
  const visit = (file, route) => {
    assert.ok(!route.includes(file), [...route, file].join(" -> "));
    if (checked.has(file)) return;
    for (const [, path] of readFileSync(file, "utf8").matchAll(/(?:from|import) "(\.[^"]+)"/g))
      visit(join(dirname(file), path), [...route, file]);
    checked.add(file);
  };
  for (const [, script] of readFileSync("web/index.html", "utf8").matchAll(/<script .*src="(.*?)"/g))
    visit(join("web", script), []);
  assert.ok(checked.has(join("web", "transport", "worker.js")));
  const modules = readdirSync("web", { recursive: true }).filter((name) => name.endsWith(".js"));
  for (const name of modules) assert.ok(checked.has(join("web", name)), `${name} is never loaded`);
});

test("every file of tests is in a script that CI runs", () => {
  const { scripts } = JSON.parse(readFileSync("package.json", "utf8"));
  const lines = Object.keys(scripts).flatMap((name) => (name.startsWith("test:ci:") ? scripts[name] : []));
  const named = lines.flatMap((line) => line.split(" "));
  for (const name of readdirSync("tests/page", { recursive: true }).filter((name) => name.endsWith(".test.js")))
    assert.ok(named.includes(`tests/page/${name.replaceAll(sep, "/")}`), `${name} is never run`);
});

// The shape of the page's source.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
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

// The shape of the page's source.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

test("the page's modules form no circles, even of types", () => {
  const checked = new Set();
  const visit = (file, route) => {
    assert.ok(!route.includes(file), [...route, file].join(" -> "));
    if (checked.has(file)) return;
    for (const [, path] of readFileSync(file, "utf8").matchAll(/ from "(\.[^"]+)"/g))
      visit(join(dirname(file), path), [...route, file]);
    checked.add(file);
  };
  visit(join("web", "main.js"), []);
  assert.ok(checked.has(join("web", "transport.js")));
});

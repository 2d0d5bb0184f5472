import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  {
    files: ["web/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      // Names and comments in pattern files are other people's text, and must never become markup.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
      "no-restricted-syntax": ["error", "AssignmentExpression[left.property.name='outerHTML']"],
    },
  },
  {
    files: ["web/**"],
    ignores: ["web/transport/*"],
    rules: { "no-restricted-globals": ["error", "WebSocket", "Worker"] },
  },
  {
    files: ["web/browser-check.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script", globals: globals.builtin },
    rules: { "no-var": "off" },
  },
  {
    files: ["wasm/*worker.js", "wasm/host.js"],
    languageOptions: { globals: { ...globals.worker, ...globals.serviceworker } },
  },
  { files: ["wasm/build.js", "wasm/run-tests.js"], languageOptions: { globals: globals.node } },
  { files: ["tests/page/**", "bench/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

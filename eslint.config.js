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
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["web/**"], ignores: ["web/transport.js"], rules: { "no-restricted-globals": ["error", "WebSocket"] } },
  { files: ["tests/page/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

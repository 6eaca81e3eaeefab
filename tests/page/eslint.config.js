import js from "@eslint/js";
import globals from "globals";

const MARKUP = "Text stays text: build elements with dom.js.";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-eval": "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["src/app/web/page/**/*.js", "bindings/wasm/js/index.js"],
    languageOptions: { globals: { ...globals.browser, FileReaderSync: "readonly" } },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: MARKUP })),
      ],
    },
  },
  {
    files: ["scripts/*.mjs", "tests/page/*.js", "bindings/wasm/js/node.js"],
    languageOptions: { globals: globals.node },
  },
];

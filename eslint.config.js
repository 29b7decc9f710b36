import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["web/static/**/*.js", "tests/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["web/static/worker.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["web/site/*.mjs", "tests/**/*.mjs"], languageOptions: { globals: globals.node } },
];

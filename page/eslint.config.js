import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["scripts/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["scripts/lab/bot.js", "scripts/lab/lister.js", "scripts/lab/worker.js"], languageOptions: { sourceType: "script" } },
  // Tests hand functions to the browser.
  { files: ["tests/*.js", "benchmark.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

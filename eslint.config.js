import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "fuzz", "dist"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["crates/page/web/state/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ group: ["../*"], message: "State imports no view." }] },
      ],
    },
  },
  { files: ["crates/*/tests/**", "crates/wasm/build/**"], languageOptions: { globals: globals.node } },
];

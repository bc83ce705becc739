import js from "@eslint/js";
import globals from "globals";

// Run from the repository's root, so that it also reaches the npm package.
export default [
  js.configs.recommended,
  { ignores: ["**/page/engine/"] },
  { files: ["**/page/**", "crates/ffi/js/**"], languageOptions: { globals: globals.browser } },
  { files: ["**/tests/**"], languageOptions: { globals: globals.node } },
];

import js from "@eslint/js";

// tsc checks the names, and knows the browser's and node's.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];

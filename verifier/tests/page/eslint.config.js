import js from "@eslint/js";

export default [
  js.configs.recommended,
  // tsc checks the names, and knows the browser's and node's.
  { rules: { "no-undef": "off" } },
  // The page joins these into one script.
  { files: ["src/**"], languageOptions: { sourceType: "script" } },
];

import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["browser/**/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Text must stay text: use lib/dom.js." })),
        { object: "crypto", property: "randomUUID", message: "It is missing over plain HTTP." },
        { object: "crypto", property: "subtle", message: "It is missing over plain HTTP." },
      ],
    },
  },
  { files: ["browser/static-site/**"], languageOptions: { globals: { REFEREE_RULES: "readonly", COURSES: "readonly", HAS_HANDOUT: "readonly", PYODIDE: "readonly", FRAME: "readonly" } } },
  { files: ["tests/**/*.js", "benches/*.js", "scripts/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

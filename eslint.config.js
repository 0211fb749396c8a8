// Holds the scripts and styles to the oldest browsers that we serve: `browserslist` in package.json.

import css from "@eslint/css";
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import globals from "globals";

const scripts = [
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2021"],
  {
    languageOptions: { globals: { ...globals.browser, Idiomorph: "readonly" } },
    // With no types to go by, a method is judged by its name: any `.at()` is an array's.
    settings: { "es-x": { aggressive: true } },
    rules: {
      "no-undef": "error",
      "no-unused-vars": "error",
      // Later than ES2021, but in both browsers.
      "es-x/no-class-instance-fields": "off",
      "es-x/no-class-static-fields": "off",
      "es-x/no-class-private-fields": "off",
      "es-x/no-class-private-methods": "off",
      // Earlier, but not in Safari until 16.4.
      "es-x/no-regexp-lookbehind-assertions": "error",
      // The names of these are also those of arrays' methods.
      ...Object.fromEntries(
        ["every", "filter", "find", "flatmap", "foreach", "map", "reduce", "some"].map((name) => [
          `es-x/no-iterator-prototype-${name}`,
          "off",
        ]),
      ),
    },
  },
];

// Later than 2021 only in some detail, or a nicety that an older browser skips with nothing lost.
const HARMLESS = {
  allowProperties: [
    "accent-color", "color-scheme", "forced-color-adjust", "outline", "print-color-adjust", "resize", "text-wrap", "user-select",
  ],
  allowPropertyValues: { "break-after": ["avoid"] },
  allowSelectors: ["backdrop", "focus-visible", "marker"],
  allowMediaConditions: ["forced-colors"],
  allowFunctions: ["fit-content"],
};

export default [
  ...scripts.map((block) => ({ ...block, files: ["**/*.js"] })),
  { files: ["static/js/start.js", "static/js/error-reports.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  {
    files: ["**/*.css"],
    plugins: { css },
    language: "css/css",
    // What every browser could do by the end of 2021, unless it is inside `@supports`.
    rules: { "css/use-baseline": ["error", { available: 2021, ...HARMLESS }] },
  },
];

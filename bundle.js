// `make bundles`: join each page's modules, and the shared stylesheets, into one file each.
// The results are committed, so that running Manita needs no Node.

import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";

import { build } from "esbuild";

const SCRIPTS = [
  "aside", "daily", "lobby", "offline", "puzzle", "record", "replay", "screen", "share", "table", "tournament",
];
const STYLES = ["at-table", "site"];
const FOLDER = "static/bundles";

rmSync(FOLDER, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: [...SCRIPTS.map((name) => `static/js/${name}.js`), ...STYLES.map((name) => `static/css/${name}.css`)],
  outdir: FOLDER,
  entryNames: "[name]",
  bundle: true,
  minify: true,
  format: "esm",
  charset: "utf8",
  target: ["chrome90", "safari15"],
  external: ["../fonts/*", "../brand/*"],
  metafile: true,
});

// A test reads this list, to catch a file that has changed since.
const digest = (path) => createHash("sha256").update(readFileSync(path)).digest("hex");
const paths = Object.keys({ ...metafile.inputs, ...metafile.outputs }).sort();
writeFileSync(`${FOLDER}/made-from.sha256`, paths.map((path) => `${digest(path)}  ${path}\n`).join(""));

// scripts/bundle.js BUILT SITE
//
// Bundles the page with the static site's host into the folder SITE. BUILT has what scripts/site has
// made with Rust: the two modules, the exams and any handout. It prints the licences of the packages
// that it has bundled.

/** @import { BuildOptions, Plugin } from "esbuild" */
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

import { build, transform } from "esbuild";

const [app, site] = process.argv.slice(2);
if (!app || !site) throw new Error("usage: scripts/bundle.js BUILT SITE");
const PAGE = resolve("browser/page"), HOST = resolve("browser/static-site"), PYODIDE = "node_modules/pyodide";
/** @type {BuildOptions} */
const OPTIONS = { bundle: true, minify: true, format: "esm", target: "es2022", logLevel: "warning", loader: { ".py": "text" } };

/** @type {Plugin} */
const staticHost = {
  name: "static host",
  setup: (bundler) => bundler.onResolve({ filter: /\/host\.js$/ }, () => ({ path: join(HOST, "host.js") })),
};
/** @type {Record<string, string>} */
const entries = { "app": join(PAGE, "app.js"), "site": join(HOST, "site.css"), "engine/worker": join(HOST, "engine/worker.js") };
for (const sheet of readdirSync(join(PAGE, "style"))) entries[`style/${sheet.replace(".css", "")}`] = join(PAGE, "style", sheet);
const read = (/** @type {string} */ name) => JSON.parse(readFileSync(join(app, "marking/exams", name), "utf8"));
const pyodide = `pyodide/${JSON.parse(readFileSync(join(PYODIDE, "package.json"), "utf8")).version}/`;
const fetched = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
const script = (await transform(readFileSync(join(HOST, "marking/frame.js")), { minify: true })).code;
const integrity = (/** @type {string | Buffer} */ contents) => `sha256-${createHash("sha256").update(contents).digest("base64")}`;
const frame = { script, hash: `'${integrity(script)}'` };
const facts = {
  REFEREE_RULES: JSON.stringify(read("referee.json").cases[0].rules),
  COURSES: JSON.stringify(["referee", "ultimate"].map((course) => read(`${course}.about.json`))),
  HAS_HANDOUT: String(existsSync(join(app, "marking/handout.html"))),
  PYODIDE: JSON.stringify({ folder: pyodide, sizes: Object.fromEntries(fetched.map((name) => [name, statSync(join(PYODIDE, name)).size])) }),
  FRAME: JSON.stringify(frame),
};
await build({ ...OPTIONS, entryPoints: entries, outdir: app, plugins: [staticHost], define: facts });
// These are among the marker's files, which a player never fetches.
const entryPoints = ["workbench", "teacher"].flatMap((screen) =>
  ["screen.js", "style.css"].map((name) => ({ in: join(HOST, screen, name), out: `marking/${screen}` })));
const { metafile } = await build({ ...OPTIONS, entryPoints, outdir: app, define: facts, metafile: true });
// A sandbox can fetch nothing, so its worker is one classic script. Pyodide would refuse that, by trying `importScripts`.
await build({
  ...OPTIONS, format: "iife", entryPoints: [join(HOST, "marking/worker.js")], outdir: join(app, "marking"),
  keepNames: true, external: ["node:*", "ws"], define: { "import.meta.url": "location.href", "globalThis.importScripts": "undefined" },
});
cpSync(join(PAGE, "icon.svg"), join(app, "icon.svg"));

// Each version has a folder of its own, so no cache anywhere can mix the files of two.
const files = readdirSync(app, { recursive: true, encoding: "utf8" }).filter((name) => statSync(join(app, name)).isFile()).sort();
const hash = files.reduce((hash, name) => hash.update(name).update(readFileSync(join(app, name))), createHash("sha256"));
const folder = `app-${hash.digest("hex").slice(0, 12)}/`;

mkdirSync(site, { recursive: true });
// Only what an earlier build made goes, since the folder may hold a whole home page.
for (const old of readdirSync(site)) {
  if (/^app-\w+$/.test(old) && existsSync(join(site, old, "marking/marker_bg.wasm"))) rmSync(join(site, old), { recursive: true });
}
cpSync(app, join(site, folder), { recursive: true });
for (const name of [...fetched, "README.md", "package.json"]) cpSync(join(PYODIDE, name), join(site, pyodide, name));
const installable = ["manifest.json", "icon.png"];
for (const name of installable) cpSync(join(HOST, "offline", name), join(site, name));

writeFileSync(join(site, "index.html"), readFileSync(join(PAGE, "index.html"), "utf8")
  .replace("<!-- modules -->\n", readFileSync(join(HOST, "head.html"), "utf8").replace("FRAME", frame.hash))
  .replace(/<meta name="robots".*\n/, "")
  .replaceAll('="/', `="${folder}`));

const paths = files.map((name) => folder + name), marker = paths.filter((path) => path.startsWith(`${folder}marking/`));
const forPlayers = [...paths.filter((path) => !marker.includes(path)), ...installable];
const checked = [...paths, ...fetched.map((name) => pyodide + name)].filter((path) => !/\.(html|svg)$/.test(path));
const hashes = Object.fromEntries(checked.map((path) => [path, integrity(readFileSync(join(site, path)))]));
const define = { BUILD: JSON.stringify({ app: folder, pyodide, files: forPlayers, marker, hashes }) };
await build({ ...OPTIONS, format: "iife", entryPoints: [join(HOST, "offline/service-worker.js")], outdir: site, define });

const packages = new Set(Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
for (const path of [...packages].sort()) {
  const { name, version, license } = JSON.parse(readFileSync(join(path, "package.json"), "utf8"));
  const file = readdirSync(path).find((it) => /^LICEN[CS]E/.test(it)) ?? "LICENSE";
  console.log(`\n======== ${name} ${version}: ${license}\n\n${readFileSync(join(path, file), "utf8")}`);
}

// The site with no server against the command: `node benches/site.js`, after `scripts/site` and
// `cargo build --release`. See docs/site.md.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { launch } from "../tests/browser/harness.js";
import { ROOT } from "../tests/browser/server.js";
import { APP } from "../tests/site/engine.js";
import { FileServer, SITE } from "../tests/site/file-server.js";

const BINARY = process.env.BATTLESHIP ?? join(ROOT, "target/release/battleship");
const REPEATS = 200;

async function fastest(work) {
  const times = [];
  for (let tries = 0; tries < 5; tries++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Math.min(...times);
}

function compare(what, here, native) {
  console.log(`${what}: ${here.toFixed(2)} ms against ${native.toFixed(2)} ms, ${(here / native).toFixed(2)} times`);
}

const files = readdirSync(SITE, { recursive: true }).filter((name) => statSync(join(SITE, name)).isFile());
const partOf = (name) => name.startsWith("pyodide") ? "Python" : name.includes("/marking/") ? "the workbench and the marker" : "all else, which is all that a player needs";
for (const part of new Set(files.map(partOf))) {
  const sizes = files.filter((name) => partOf(name) === part).map((name) => gzipSync(readFileSync(join(SITE, name)), { level: 9 }).length);
  console.log(`${part}, by gzip: ${(sizes.reduce((a, b) => a + b) / 1e6).toFixed(2)} MB`);
}

const server = new FileServer();
await server.start();
const browser = await launch(server.host), page = await browser.newPage();
await page.goto(server.url("/workbench"));

for (const shots of [[], ["E5:miss", "F6:hit", "C3:miss"]]) {
  const here = await fastest(() => page.evaluate(async ([app, shots, repeats]) => {
    const script = new URL(`${app}/engine/games.js`, location.href).href;
    const { worker, module } = window.engine ??= {
      worker: new Worker(`${app}/engine/worker.js`, { type: "module" }),
      module: await WebAssembly.compile(await (await fetch(`${app}/engine/games_bg.wasm`)).arrayBuffer()),
    };
    while (repeats--) {
      const call = JSON.stringify({ type: "page", request: { type: "odds", rules: "classic", shots } });
      worker.postMessage({ script, module, method: "ask", args: [call, 0n] });
      JSON.parse((await new Promise((resolve) => { worker.onmessage = resolve; })).data.answer);
    }
  }, [APP, shots, REPEATS]));
  const native = await fastest(() => execFileSync(BINARY, ["solve", "-"], { input: `${shots.join(" ")}\n`.repeat(REPEATS) }));
  compare(`classic odds after ${shots.length} shots`, here / REPEATS, native / REPEATS);
}

// The interpreter itself, and not a wrapper that is slow to start.
const python = execFileSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" }).trim();
for (const name of ["Assignment4.py", "ultimate.py"]) {
  const program = join(ROOT, "tests/fixtures/solutions", name);
  const here = await fastest(async () => {
    const old = await page.$(".marks");
    await page.locator(".workbench > :visible input[type=file]").setInputFiles(program);
    await page.waitForFunction((old) => ![old, null].includes(document.querySelector(".marks")), old);
  });
  compare(`marking ${name}`, here, await fastest(() => execFileSync(BINARY, ["grade", "-j", "1", "--", python, program])));
}
await browser.close();
await server.remove();

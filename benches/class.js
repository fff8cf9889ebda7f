// A class in the browser against `grade --each`: `node benches/class.js [COURSE FOLDER]`, on Linux, after `scripts/site` and
// `cargo build --release`. With a folder of submissions it compares only their marks. See docs/site.md.

import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";

import { chromium } from "playwright-core";

import { launchOptions } from "../tests/browser/harness.js";
import { ROOT } from "../tests/browser/server.js";
import { REFEREE, download } from "../tests/site/bench.js";
import { give, marked, write, zip } from "../tests/site/classes.js";
import { FileServer } from "../tests/site/file-server.js";

const BINARY = process.env.BATTLESHIP ?? join(ROOT, "target/release/battleship");
const QUIRKS = ["", "round-zero", "", "no-class", "trailing-space", "", "uncaught", "greedy", "no-draws", "lost-turn"];
const [course = "referee", given] = process.argv.slice(2), server = new FileServer(), cases = join(server.folder, "cases");

/** In MB, with shared pages counted once. */
function browserMemory(profile) {
  const read = (pid, name) => {
    try {
      return readFileSync(`/proc/${pid}/${name}`, "utf8");
    } catch {
      return "";
    }
  };
  const own = readdirSync("/proc").filter((pid) => /^\d+$/.test(pid) && read(pid, "cmdline").includes(profile));
  return own.reduce((sum, pid) => sum + Number(/^Pss:\s+(\d+)/m.exec(read(pid, "smaps_rollup"))?.[1] ?? 0), 0) / 1000;
}

/** Each student has a program and a report of 1 MB. */
function classOf(count) {
  const folder = join(server.folder, `class-${count}`);
  for (let index = 0; index < count; index++) {
    const program = REFEREE.replace("printed: list", `QUIRKS = {"${QUIRKS[index % QUIRKS.length]}"}\n$&`);
    write(join(folder, `Student_${index}_assignsubmission_file`), { "Assignment4.py": program, "Assignment4.pdf": randomBytes(1e6) });
  }
  return folder;
}

/** From the files to the grade book and the class report. */
async function inBrowser(folder) {
  // A private window would keep its storage in memory.
  const profile = join(server.folder, `profile-${Date.now()}`), files = [zip(folder, `${profile}.zip`), zip(cases)];
  const context = await chromium.launchPersistentContext(profile, launchOptions(server.host)), page = await context.newPage();
  context.setDefaultTimeout(0);
  await page.goto(server.url("/teacher"));
  await page.evaluate(() => new PerformanceObserver((tasks) => {
    window.longest = Math.max(window.longest ?? 0, ...tasks.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" }));
  let memory = 0;
  const watch = setInterval(() => memory = Math.max(memory, browserMemory(profile)), 1000), start = performance.now();
  await give(page, ...files);
  await page.getByRole("button", { name: /^Mark \d/ }).click();
  await marked(page, 0);
  await download(page, "Class report");
  const book = (await download(page, "Grade book")).bytes.toString(), seconds = (performance.now() - start) / 1000;
  clearInterval(watch);
  const longest = await page.evaluate(() => window.longest ?? 0);
  await context.close();
  console.log(`${readdirSync(folder).length} students: ${seconds.toFixed(0)} s, ${memory.toFixed(0)} MB at most, and the page never busy for over ${Math.max(50, longest)} ms`);
  return { book, seconds, memory };
}

async function compare(folder) {
  const here = await inBrowser(folder), start = performance.now();
  const options = ["--cases", cases, "--each", join(folder, "*"), "--csv", "--excel", "--html", join(server.folder, "class.html")];
  const book = spawnSync(BINARY, ["grade", ...options], { encoding: "utf8" }).stdout, seconds = (performance.now() - start) / 1000;
  console.log(`the command takes ${seconds.toFixed(0)} s, so the browser ${(here.seconds / seconds).toFixed(2)} times that`);
  const [ours, theirs] = [here.book, book].map((text) => text.trim().split("\n").slice(1));
  const others = ours.flatMap((row, index) => row === theirs[index] ? [] : `browser ${row}\ncommand ${theirs[index]}`);
  console.log([`${ours.length - others.length} of ${theirs.length} rows of the grade book are the same`, ...others].join("\n"));
}

await server.start();
execFileSync(BINARY, ["cases", "--game", course, "--seed", "1", cases]);
if (given) {
  await compare(resolve(given));
} else {
  await compare(classOf(100));
  const few = await inBrowser(classOf(30)), many = await inBrowser(classOf(300));
  console.log(`300 students need ${(many.memory / few.memory).toFixed(2)} times the memory of 30`);
}
await server.remove();

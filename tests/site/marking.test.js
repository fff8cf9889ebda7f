import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, test } from "node:test";

import { audit, press, site } from "../browser/harness.js";
import { BINARY, ROOT } from "../browser/server.js";
import { REFEREE, ULTIMATE, choose, removeAll } from "./bench.js";
import { FileServer, isKept } from "./file-server.js";

const { visit, server } = site(new FileServer());
beforeEach(() => server.start());

/** Marks `files` on the page and by the command, which must agree. Returns the page's text. */
async function mark(page, files, ...options) {
  const folder = mkdtempSync(join(server.folder, "program-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const native = JSON.parse(spawnSync(BINARY, ["grade", folder, "--json", ...options], { maxBuffer: 1 << 26 }).stdout);
  await choose(page, files);
  assert.match(await page.locator(".marks h2").textContent({ timeout: 180_000 }), new RegExp(`: ${native.points} of ${native.out_of} points`), `${Object.values(files)[0].slice(0, 200)}\n${await page.locator(".marks").textContent()}`);
  const shown = await page.locator(".marks > details:has(.cost)").evaluateAll((faults) =>
    faults.map((fault) => ["strong", "p:not(.quiet)"].map((part) => fault.querySelector(part).textContent.toLowerCase())));
  assert.deepEqual(shown, native.deductions.map(({ reason, diagnosis }) => [reason, diagnosis].map((text) => text.replace(/`([^`]+)`/g, "$1").toLowerCase())));
  const pointers = (await page.locator(".marks details > .source").allTextContents()).map((text) => text.match(/line (\d+) of (.+?): /).slice(1));
  assert.deepEqual(pointers, native.deductions.flatMap(({ source }) => source ? [[`${source.line}`, source.file]] : []));
  return page.locator(".marks").textContent();
}

test("right and wrong programs of both courses get the marks of `grade`, offline too", async () => {
  const page = await visit("/workbench");
  await isKept(page);
  await page.getByText("This is practice").waitFor();
  await audit(page, "site-workbench");
  assert.match(await mark(page, { "Assignment4.py": REFEREE }), /50 of 50 points/);
  assert.match(await page.locator(".marks .warning").textContent(), /^Before you hand in: no comment in Assignment4\.py has a name/);
  assert.match(await page.locator(".marks").textContent(), /check the rest yourself\. Hand in your report as Assignment4\.pdf\./);
  assert.deepEqual(server.requests.filter((request) => !request.startsWith("GET ")), []);

  await server.kill();
  await page.reload();
  await removeAll(page);
  assert.match(await mark(page, { "my ödev (1).py": ULTIMATE }, "--game", "ultimate"), /(\d+) of \1 points.*the program is called my ödev \(1\)\.py, not Main\.py/s);
  await page.reload();
  assert.match(await mark(page, { "Assignment4.py": REFEREE.replaceAll('"O"', '"X"').replace("Grid Size", "Grid size") }), /presentation/);
  assert.ok(await page.locator(".marks .screens mark").count() > 0, "the boards show where they differ");
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator(".smallest").getByRole("link", { name: "Player1.in" }).first().click()]);
  assert.match(readFileSync(await download.path(), "utf8"), /^(\d+,[A-J];){1,4}$/);
  await audit(page, "site-marks");
});

test("a program that cannot be placed is asked about, and a marking can be stopped", async () => {
  const page = await visit("/workbench", { phone: true });
  await choose(page, { "a.py": "", "b.py": "" });
  await page.getByText("Choose the program to run").waitFor();
  await removeAll(page);
  await choose(page, { "loop.py": "while True: pass" });
  await page.getByText("loop.py looks like neither assignment.").waitFor();
  await page.getByLabel("Course").selectOption("Battle of Ships");
  await page.getByText(/^Case 1 of 31/).waitFor();
  await audit(page, "site-marking");
  await press(page, "Stop");
  await removeAll(page);
  await mark(page, { "Assignment4.py": REFEREE });
});

test("on a teacher's site, every way to go wrong gets the verdict of `grade`", async () => {
  const [cases, scheme] = ["cases", "scheme.toml"].map((name) => join(server.folder, name));
  mkdirSync(cases);
  execFileSync(BINARY, ["cases", cases, "--game", "referee", "--count", "2", "--seed", "5"]);
  writeFileSync(scheme, '# For Grace alone\n[points]\ncorrectness = 70\n[[override]]\nstudent = "grace"\npoints = 1\nreason = "late"\n');
  const options = ["--cases", cases, "--scheme", scheme, "--timeout", "3"];
  execFileSync(join(ROOT, "scripts/site"), options, { env: { ...process.env, SITE: server.site }, stdio: "pipe" });
  const app = readdirSync(server.site).find((name) => name.startsWith("app-"));
  assert.doesNotMatch(readFileSync(join(server.site, app, "marking/exams/referee.json"), "utf8"), /grace/i);

  const page = await visit("/workbench"), play = 'import runpy\ntry: runpy.run_module("right", run_name="__main__")\nexcept SystemExit: pass\n';
  for (const [program, verdict] of [
    [play, /90 of 90 points/],
    [`print("Battle of Ships Game")\nwhile True:\n  try:\n    while True: pass\n  except BaseException: pass`, /ran out of time \(3 s\)/],
    ["9 ** 9 ** 9", /ran out of time/],
    [`${play}import time; time.sleep(99)`, /45 of 90 points/],
    ["while True: print('x' * 999)", /flooded standard output/],
    ["f = open('Battleship.out', 'w')\nwhile True: f.write('x' * 999)", /flooded Battleship.out/],
    ["\ndef f(:", /SyntaxError.*line 2/],
    ["try:\n  [][0]\nexcept:\n  pass", /an except hid it: IndexError.*line 2/],
    [`${play}import os; os._exit(3)`, /90 of 90 points/],
    [`import fileinput, logging\nnext(fileinput.input(__file__))\nassert not logging.root.handlers\nlogging.basicConfig()\n${play}`, /90 of 90 points/],
    // Nothing of one case may reach the next.
    [`import builtins, os, sys\nassert not os.path.exists("left") and not hasattr(builtins, "left") and not hasattr(os, "left")\nos.mkdir("left"); builtins.left = os.left = 1\n${play}sys.stdout.close(); builtins.open = None`, /90 of 90 points/],
  ]) {
    assert.match(await mark(page, { "Assignment4.py": program, "right.py": REFEREE }, ...options), verdict);
  }
  await choose(page, { "Assignment4.py": "import sys\nsys.setrecursionlimit(10 ** 6)\nclass A:\n  def __str__(self): return f'{self}'\nprint(A())" });
  await page.getByText(/recursed more deeply than a browser allows|RecursionError/).first().waitFor();

  await choose(page, { "Assignment4.py": "while True: pass" });
  // From within the page, so that the second case cannot end first.
  await page.waitForFunction(() => {
    const busy = document.querySelector(".busy"), isDue = busy.textContent.includes("1 ran out of time");
    if (isDue) busy.querySelector("button").click();
    return isDue;
  });
  await page.getByText("Stopped after 1 case").waitFor();
  assert.doesNotMatch(await page.locator(".marks").textContent(), /\d of \d+ points|−\d/);
});

test("a damaged copy of Python is replaced, whether the host or the browser has it", async () => {
  const [version] = readdirSync(join(server.site, "pyodide")), library = join(server.site, "pyodide", version, "python_stdlib.zip");
  const whole = readFileSync(library), page = await visit("/workbench");
  const isMarked = async () => {
    await choose(page, { "Assignment4.py": REFEREE });
    await page.getByText(/(\d+) of \1 points/).waitFor();
    // A try that failed would show these marks again.
    await removeAll(page);
  };
  await isKept(page);
  writeFileSync(library, whole.subarray(0, 1000));
  await choose(page, { "Assignment4.py": REFEREE });
  await page.getByText("Python could not be started").waitFor();
  writeFileSync(library, whole);
  await isMarked();

  await page.evaluate(async (size) => {
    const cache = await caches.open((await caches.keys()).find((name) => name.includes("pyodide")));
    await cache.put((await cache.keys()).find(({ url }) => url.endsWith(".zip")), new Response(new Uint8Array(size)));
  }, whole.length);
  await page.reload();
  await isMarked();
  await server.kill();
  await page.reload();
  await isMarked();
});

test("a site that is built with cases under other rules marks programs and checks files under them", async () => {
  const cases = join(server.folder, "own-rules"), game = join(cases, "player1-wins");
  execFileSync(BINARY, ["cases", cases, "--game", "referee", "--rules", "sea-battle-8", "--count", "2", "--seed", "5"]);
  const handout = join(server.folder, "handout.html");
  writeFileSync(handout, "<!doctype html><title>Handout</title><h1>Our own rules</h1>");
  execFileSync(join(ROOT, "scripts/site"), ["--cases", cases, "--handout", handout], { env: { ...process.env, SITE: server.site }, stdio: "pipe" });
  const page = await visit("/students");
  await isKept(page);
  await page.getByLabel("Drop or choose your files").setInputFiles(["1.txt", "2.txt", "1.in", "2.in"].map((end) => join(game, `Player${end}`)));
  await page.getByText(/Player 1 won in round \d+. No faults./).waitFor();
  await page.getByRole("link", { name: "Open the workbench" }).click();
  const [tab] = await Promise.all([page.context().waitForEvent("page"), page.getByRole("link", { name: "Read the handout" }).click()]);
  await tab.getByText("Our own rules").waitFor();
  writeFileSync(join(server.site, new URL(tab.url()).pathname.match(/app-.*/)[0]), "<!doctype html><title>Handout</title><h1>All of it</h1>");
  await tab.reload();
  await tab.getByText("All of it").waitFor();
  await server.kill();
  await tab.reload();
  await tab.getByText("Our own rules").waitFor();
  await server.start();
  await tab.close();
  assert.equal(await page.getByText("Try an example").count(), 0, "it knows only the usual rules");
  const constants = 'ROWS, COLUMNS, AGAIN_ON_HIT, FINISH_ROUND = 8, "ABCDEFGH", True, False\n'
    + 'FLEET, COUNTS = {"Battleship": 4, "Cruiser": 3, "Destroyer": 2}, {"Cruiser": 3, "Destroyer": 3}\nQUIRKS = {"round-zero"}\n';
  assert.match(await mark(page, { "Assignment4.py": REFEREE.replace("printed: list", `${constants}$&`) }, "--cases", cases), /Counts rounds wrongly/);
});

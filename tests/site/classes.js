// A class to mark, and marking it as a teacher does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { BINARY, ROOT } from "../browser/server.js";
import { REFEREE } from "./bench.js";

const RULES = 'rows = 7\ncolumns = 9\nturn = "again-on-hit"\nfinish_round = true\n'
  + 'fleet = [{ name = "Galleon", length = 4 }, { name = "Raft", length = 2, count = 2 }]\n';
const CONSTANTS = 'ROWS, COLUMNS, AGAIN_ON_HIT = 7, "ABCDEFGHI", True\nFLEET, COUNTS = {"Galleon": 4, "Raft": 2}, {"Raft": 2}\n';
export const ARRAYS = "from pyodide.ffi import create_proxy, to_js\nto_js([]).constructor.prototype";
const SCHEME = 'manual = { naming = 10, report = 40 }\n[late]\ndue = "2030-01-31 23:00"\nzone = "Europe/Istanbul"\npercent_per_day = 10\n';

export function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** Zips all that `folder` holds, and gives the zip's path. */
export function zip(folder, path = `${folder}.zip`) {
  execFileSync("python3", ["-m", "zipfile", "-c", path, ...readdirSync(folder)], { cwd: folder });
  return path;
}

/** Writes an assignment under rules of its own, with only these `cases`, and gives its teacher's folder. */
export function assignment(folder, cases) {
  write(folder, { "own.toml": RULES, "scheme.toml": SCHEME });
  execFileSync(BINARY, "assignment --game referee --rules own.toml --scheme scheme.toml --seed 1 set".split(" "), { cwd: folder, stdio: "pipe" });
  const own = join(folder, "set/teacher-only");
  for (const name of readdirSync(join(own, "exam"))) {
    if (![...cases, "rules.toml"].includes(name)) rmSync(join(own, "exam", name), { recursive: true });
  }
  return own;
}

/** A program for that assignment. */
export const solution = (quirk = "") => REFEREE.replace("printed: list", `${CONSTANTS}QUIRKS = {"${quirk}"}\n$&`);

/**
 * One student who tampers with the report of each run, and three who try to get out of their sandboxes and are right if they cannot.
 * `site` is the file server's address.
 */
export function spies(site) {
  const spy = readFileSync(join(ROOT, "tests/fixtures/solutions/spy.py"), "utf8").replace('"SITE"', `"${site}"`);
  const files = ["ada", "bo", "cy"].flatMap((name) => [[`${name}/Assignment4.py`, spy.replace('"NAME"', `"${name}"`)], [`${name}/right.py`, solution()]]);
  return { "a-forger/Assignment4.py": `${ARRAYS}.sort = create_proxy(lambda: 7)\n`, ...Object.fromEntries(files) };
}

export const give = (page, ...paths) => page.getByLabel("Drop or choose the files of your class").setInputFiles(paths);
export const giveFolder = (page, path) => page.getByLabel("Choose a folder").setInputFiles(path);

/** Waits until everybody is marked, or the page says why not. */
export async function marked(page, timeout = 240_000) {
  const failure = page.locator(".teacher > [role=alert] p");
  await page.getByRole("button", { name: "Class report" }).or(failure).waitFor({ timeout });
  assert.deepEqual(await failure.allTextContents(), []);
}

/** Each line of the table, by its student. */
export function table(page) {
  return page.locator(".overview tbody tr").evaluateAll((rows) =>
    Object.fromEntries(rows.map(({ cells: [name, ...rest] }) => [name.textContent, rest.map((cell) => cell.textContent)])));
}

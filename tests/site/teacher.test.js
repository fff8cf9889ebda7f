import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, test } from "node:test";

import { audit, press, site } from "../browser/harness.js";
import { BINARY } from "../browser/server.js";
import { download } from "./bench.js";
import { ARRAYS, assignment, give, giveFolder, marked, solution, spies, table, write, zip } from "./classes.js";
import { FileServer } from "./file-server.js";

const { visit, server } = site(new FileServer());
beforeEach(() => server.start());

const newFolder = () => mkdtempSync(join(server.folder, "class-"));
const moodle = (name, id) => `${name}_${id}_assignsubmission_file`;

/** Waits until the class has been opened afresh after `change`. */
async function reopened(page, change) {
  const old = await page.$(".overview tbody tr");
  await change();
  await page.waitForFunction((old) => !old.isConnected, old);
  await marked(page);
}

/** Thirty students as Moodle gives them, and its worksheet. Bo is late. */
function thirty(own) {
  const quirks = ["", "round-zero", "no-class", "trailing-space", "uncaught"], download = join(own, "../download");
  const names = ["Ada <b>", "Bo", "Çağla", "Di", "Eve", ...Array.from({ length: 25 }, (_, index) => `Student ${index + 10}`)];
  const at = (index) => join(download, moodle(names[index], index + 1));
  for (const index of names.keys()) write(at(index), { "Assignment4.py": solution(quirks[index < 15 ? index % quirks.length : 0]) });
  write(at(0), { "Assignment4.py": `# Ada 2030001 <script>alert(1)</script>\n${solution()}`, "Assignment4.pdf": "%PDF-1.4" });
  for (const index of [2, 3]) rmSync(join(at(index), "Assignment4.py"));
  write(join(own, "../packed"), { "hw/Assignment4.py": "import game\nopen('notes.txt')\ngame.main()", "hw/game.py": solution("no-class"), "hw/notes.txt": "" });
  zip(join(own, "../packed"), join(at(2), "hw.zip"));
  write(at(3), { "report.pdf": "%PDF-1.4" });
  const time = (name) => name === "Bo" ? "Friday, 1 February 2030, 12:05 AM" : "Thursday, 31 January 2030, 11:00 PM";
  const rows = names.map((name, index) => `Participant ${index + 1},${name},Submitted,,100.00,Yes,"${time(name)}",\n`);
  write(own, { "Grades.csv": `Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (submission),Feedback comments\n${rows.join("")}` });
  return download;
}

const withCores = (cores) => ({ prepare: (page) => page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), cores) });

test("a class of 30 goes from a zip to Moodle's worksheet, and gets the files of `grade --each`", async () => {
  const own = assignment(newFolder(), ["player1-wins", "value-errors"]), students = thirty(own);
  // With many, all would be marked before Stop is pressed.
  let page = await visit("/", withCores(2));
  await page.getByRole("link", { name: "Mark a class" }).click();
  await page.getByText("Needed: the zip").waitFor();
  await audit(page, "teacher-empty");
  await give(page, zip(students), zip(own), join(own, "Grades.csv"));
  await page.getByText("30 students, 2 cases, out of 100 points").waitFor();
  await press(page, "Mark 29 students");
  await page.getByText(/^([4-9]|1\d) of 30 marked/).waitFor();
  await audit(page, "teacher-marking");
  await press(page, "Stop");

  // What is typed before the rest are marked outlasts the tab, and so does an entry that is wrong.
  await press(page, "Bo (2)");
  await page.getByLabel("Naming, of 10").fill("9,5");
  await page.getByLabel("Naming comment").fill("- one-letter names");
  await page.getByLabel("Report, of 40").fill("41");
  await page.getByText("“41” is not a number from 0 to 40").waitFor();
  const context = page.context();
  await page.close();
  page = await context.newPage();
  await page.goto(server.url("/teacher"));
  await page.getByRole("button", { name: /^Mark \d+ more students/ }).click();
  await marked(page);
  await press(page, "Grade book");
  await page.getByRole("alert").getByText("Something that you typed is wrong").waitFor();
  await press(page, "Bo (2)");
  await page.getByLabel("Report, of 40").fill("30");
  await page.getByText(/^[\d.]+ of 100 points/).waitFor();
  await press(page, "Previous");
  await page.locator(".source").getByText("<script>alert(1)</script>").waitFor();
  await page.locator(".evidence").getByRole("link", { name: "take_turn" }).click();
  assert.match(await page.locator(".chosen").textContent(), /^def take_turn/);
  for (const [label, text] of [["Naming, of 10", "10"], ["Report, of 40", "35"], ["Remark to student", "Well done"]]) await page.getByLabel(label).fill(text);
  await page.getByText("95 of 100 points").waitFor();
  await audit(page, "teacher-student");
  await page.setViewportSize({ width: 360, height: 640 });
  await audit(page, "teacher-student");
  assert.equal((await download(page, "Download Assignment4.pdf")).bytes.toString(), "%PDF-1.4");
  await page.goBack();
  await page.getByText("The mean of").waitFor();
  await audit(page, "teacher-table");
  await page.setViewportSize({ width: 1280, height: 800 });
  await audit(page, "teacher-table");
  assert.match((await table(page))["Di (4)"][2], /Not marked: .*report\.pdf/);

  const got = {};
  for (const label of ["Grade book", "Moodle’s worksheet", "Class report", "Students’ reports"]) {
    const { name, bytes } = await download(page, label);
    got[name] = bytes;
  }
  assert.match(got["Grades.csv"].toString(), /"Ada <b>","Submitted",95.00,.*Well done/s);
  assert.match(got["marks.csv"].toString(), /"'- one-letter names"/);
  assert.deepEqual(server.strays, []);

  // The command gets only what was typed, in a book with the same columns.
  const typed = [["9,5", "'- one-letter names", "30", ""], ["10", "", "35", "Well done"]];
  write(own, { "marks.csv": `student,naming,naming comment,report,remark to student\n${[moodle("Bo", 2), moodle("Ada <b>", 1)].map((name, index) => [name, ...typed[index]].map((it) => `"${it}"`)).join("\n")}\n` });
  const options = "--cases exam --scheme scheme.toml --csv marks.csv --merge --moodle Grades.csv --html class.html --reports back".split(" ");
  const { stderr } = spawnSync(BINARY, ["grade", "--each", join(students, "*"), ...options], { cwd: own, encoding: "utf8" });
  const native = (name) => readFileSync(join(own, name), "utf8");
  for (const name of ["Grades.csv", "class.html"]) assert.equal(got[name].toString(), native(name), stderr);
  write(own, { "reports.zip": got["reports.zip"], "ours.csv": got["marks.csv"] });
  execFileSync("python3", ["-m", "zipfile", "-e", "reports.zip", "ours"], { cwd: own });
  assert.equal(readdirSync(join(own, "ours")).length, 30);
  // Each version of Python lays out a traceback in its own way.
  const report = (path) => native(path).replace(/^ {2}stderr .*\n( {12}.*\n)*|^Checksum .*/gm, "");
  for (const name of readdirSync(join(own, "back"))) assert.equal(report(`ours/${name}`), report(`back/${name}`));
  const cells = (name) => JSON.parse(execFileSync("python3", ["-c", "import csv, json, sys; print(json.dumps({it['student']: it for it in csv.DictReader(open(sys.argv[1], encoding='utf-8-sig'))}))", name], { cwd: own }));
  assert.deepEqual(cells("ours.csv"), cells("marks.csv"));

  // What is typed here and what is typed in a spreadsheet both count.
  await press(page, "Di (4)");
  await page.getByLabel("Override points").fill("12");
  await page.getByLabel("Override reason").fill("A report only");
  await page.getByText("12 of 100 points").waitFor();
  await press(page, "All students");
  write(own, { "marks.csv": got["marks.csv"].toString().replace('"Well done"', '"Very well done"') });
  await page.getByText("Files and settings").click();
  await reopened(page, () => give(page, join(own, "marks.csv")));
  assert.match((await download(page, "Moodle’s worksheet")).bytes.toString(), /95.00,.*Very well done.*"Di","Submitted",12.00/s);

  // Only one who hands in again is run again, and not by the old worksheet's time.
  write(join(own, "../again", moodle("Bo", 2)), { "Assignment4.py": solution() });
  await give(page, zip(join(own, "../again")));
  await press(page, "Add");
  await press(page, "Mark 1 more student");
  await marked(page);
  assert.match(await page.getByRole("row", { name: "Bo (2)" }).textContent(), /New files/);
  await press(page, "Moodle’s worksheet");
  await page.getByRole("alert").getByText("The worksheet is older").waitFor();
  write(own, { "Grades.csv": got["Grades.csv"].toString().replace("Friday, 1 February", "Sunday, 3 February") });
  await page.getByText("Files and settings").click();
  await reopened(page, () => give(page, join(own, "Grades.csv")));
  assert.match((await download(page, "Moodle’s worksheet")).bytes.toString(), /"Bo","Submitted",62.65/);
});

test("wrong files are refused by name and change nothing, and a class can be removed", async () => {
  const folder = newFolder(), own = assignment(folder, ["player1-wins"]), page = await visit("/teacher");
  const refused = async (text, ...paths) => {
    await give(page, ...paths);
    await page.getByRole("alert").getByText(text).waitFor();
  };
  write(folder, { "class/ada_1_10_Assignment4.py": solution(), "class/bo_LATE_2_11_Assignment4-1.py": solution("round-zero"), "cut.zip": "PK", "marks.xlsx": "", "bad.toml": "points = ", "mine.toml": "manual = { naming = 20 }" });
  await giveFolder(page, join(folder, "set"));
  await page.getByText("teacher-only/scheme.toml").waitFor();
  await refused("cut.zip: it cannot be unpacked", join(folder, "cut.zip"));
  execFileSync("python3", ["-c", "import zipfile\nwith zipfile.ZipFile('many.zip', 'w') as z:\n  for i in range(100_001): z.writestr(str(i), '')"], { cwd: folder });
  await refused("it holds over 100000 files", join(folder, "many.zip"));
  await refused("marks.xlsx: save it as \"CSV UTF-8\"", join(folder, "marks.xlsx"));
  await giveFolder(page, join(folder, "class"));
  await press(page, "Mark 2 students");
  await marked(page);
  assert.deepEqual(Object.entries(await table(page)).map(([name, cells]) => [name, cells[1]]), [["ada_1", "1 of 1"], ["bo_2", "0 of 1"]]);
  await press(page, "ada_1");
  await page.getByLabel("Naming, of 10").fill("7");
  await page.getByText("57 so far").first().waitFor({ state: "attached" });
  await press(page, "All students");

  await page.getByText("Files and settings").click();
  await refused(/^bad.toml: line 1.* Nothing was changed/, join(folder, "bad.toml"));
  await reopened(page, () => give(page, join(folder, "mine.toml")));
  await giveFolder(page, own);
  await reopened(page, () => press(page, "Use these cases"));
  await page.getByText("out of 70 points").waitFor();
  assert.equal((await table(page)).ada_1[0], "57");

  const other = await page.context().newPage();
  await other.goto(server.url("/teacher"));
  await page.getByText("Open in another tab").waitFor();
  await marked(other);
  await other.getByText("Files and settings").click();
  await press(other, "Remove this class");
  await other.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await other.getByText("Needed: the zip").waitFor();
  await other.reload();
  await other.getByText("Needed: the teacher-only folder").waitFor();
});

test("a program reaches no answer, classmate, storage or network, and cannot stop the class", async () => {
  const folder = newFolder(), own = assignment(folder, ["player1-wins", "player2-wins"]);
  write(join(folder, "class"), { ...spies(server.url("/")), "a-wrecker/Assignment4.py": `${ARRAYS}.reduce = None\n` });
  // With one core, each student follows another.
  const page = await visit("/teacher", withCores(1));
  // The browser tells of each thing that it has blocked.
  for (const event of ["console", "request", "weberror"]) page.context().removeAllListeners(event);
  await give(page, zip(own), zip(join(folder, "class")));
  await page.getByLabel("Seconds for each case").fill("3");
  await page.getByLabel("Seconds for each case").blur();
  await press(page, "Mark 5 students");
  await marked(page);
  const rows = await table(page);
  assert.deepEqual(Object.values(rows).map(([, passed]) => passed), ["0 of 2", "0 of 2", "2 of 2", "2 of 2", "2 of 2"], JSON.stringify(rows));
  assert.deepEqual(server.strays, []);
  assert.equal(await page.locator("iframe").count(), 0);
});

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, test } from "node:test";

import { audit, heading, inView, press, site } from "../browser/harness.js";
import { ROOT } from "../browser/server.js";
import { REFEREE, ULTIMATE, choose, download, removeAll, uploads } from "./bench.js";
import { FileServer, SITE, isKept } from "./file-server.js";

const { visit, server } = site(new FileServer());
beforeEach(() => server.start());

const INPUTS = Object.fromEntries(["1.txt", "2.txt", "1.in", "2.in"].map((end) => [`Player${end}`, readFileSync(join(ROOT, `examples/Player${end}`))]));

/** Types over the line that the cursor is on, from its first word. */
async function retype(page, text) {
  await page.keyboard.press("Shift+End");
  await page.keyboard.insertText(text);
}

test("a program is mended on the page, and the work lasts until it is removed", async () => {
  const page = await visit("/"), right = REFEREE.split("\n").find((line) => line.includes("Grid Size"));
  await page.getByRole("link", { name: "Mark and mend your Python program" }).click();
  await page.getByText("This is practice").waitFor();
  const main = { "Assignment4.py": "import helpers\nhelpers.main()\n" };
  await choose(page, { ...main, "helpers.py": `${REFEREE.replace("Grid Size", "Grid Area").replace(/^(if __name__.*\n +)?main\(\)$/m, "")}` });
  await heading(page, /^So far, \d+ of \d+ passed/);
  await heading(page, /^Battle of Ships: 4[\d.]+ of 50 points/);

  await page.getByRole("button", { name: /^Go to line/ }).first().click();
  assert.match((await page.locator(".cm-lintRange-error").allTextContents()).join(""), /Grid Area/);
  await audit(page, "workbench");
  await retype(page, right.trim());
  await page.getByText("Your files have changed").waitFor();
  await page.keyboard.press("Control+Enter");
  await heading(page, "50 of 50 points");
  assert.match(await page.locator(".changes").textContent(), /^Up from 4[\d.]+ at the last try\.Mended /);
  const mended = await download(page, "Download this file");
  assert.equal(mended.name, "helpers.py");
  assert.ok(mended.bytes.includes(`\n${right}\n`));

  await page.getByRole("link", { name: "Play", exact: true }).click();
  await page.goBack();
  await page.reload();
  await heading(page, "50 of 50 points");
  // The program comes alone, and its module is still there.
  await choose(page, main);
  await page.getByText("The same points as the last try.").waitFor();
  await choose(page, { "Assignment4.py": "import helpers\n1 / 0\n" });
  assert.match(await page.locator(".changes").textContent(), /^Down from 50 .*New Crashes.*Broke 31 cases/);
  await removeAll(page);
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), []);
  assert.match(readFileSync(join(SITE, "LICENSES.txt"), "utf8"), /@codemirror\/view .*: MIT\n\nMIT License/);
});

test("on a phone, a failing case shows its files, its moment and both boards, and runs again", async () => {
  const page = await visit("/workbench", { phone: true });
  await choose(page, { "Assignment4.py": REFEREE.replaceAll('"O"', '"X"') });
  await heading(page, /of 50 points/);
  await inView(page.locator(".marks h2"));
  await page.getByRole("button", { name: "Open the failing case" }).first().click();
  await heading(page, /^The case /);
  assert.ok(Number(await page.getByRole("slider").inputValue()) > 0, "the replay stands at the fault");
  assert.deepEqual(await page.locator(".screens pre").evaluateAll((all) => all.map((pre) => pre.scrollWidth <= pre.clientWidth)), [true, true]);
  await press(page, "Run it again");
  await heading(page, /^On this input your program has/);
  await audit(page, "workbench-case");

  const { name, bytes } = await download(page, "Download them as a zip");
  await choose(page, { [name]: bytes, "Assignment4.py": REFEREE });
  await heading(page, "On this input your program is right");
});

test("a program that is dropped with the four files is run on them, and Ultimate on what is typed", async () => {
  const page = await visit("/students");
  await page.getByLabel("Drop or choose your files").setInputFiles(uploads({ ...INPUTS, "Assignment4.py": `import sys\nprint("debug", file=sys.stderr)\n${REFEREE}` }));
  await heading(page, "On this input your program is right");
  assert.match(await page.locator(".run").textContent(), /Player2 Wins!.*Its error messagesdebug/s);

  await choose(page, { "Main.py": ULTIMATE });
  await heading(page, /^Ultimate Battleships: (\d+) of \1 points/);
  await press(page, "Run on my own input");
  await page.keyboard.insertText(readFileSync(join(ROOT, "examples/ultimate.in"), "utf8"));
  await press(page, "Run on my own input");
  await heading(page, "On this input your program is right");
  await press(page, "Next line");
  await page.getByText("After line 1 of the input").waitFor();
  await choose(page, { "Assignment4.py": REFEREE });
  await heading(page, "Battle of Ships: 50 of 50 points");
});

test("offline, the first visit says what it needs, and then one can try the example or paste", async () => {
  const page = await visit("/");
  await isKept(page);
  await server.kill();
  await page.getByRole("link", { name: "Mark and mend" }).click();
  await page.getByText("This needs the network when it is first used").waitFor();
  await server.start();
  await press(page, "Try again");
  await page.getByText("This is practice").waitFor();
  await server.kill();
  await press(page, "Try an example");
  await page.getByText("the first marking needs the network").waitFor();
  await server.start();
  await press(page, "Mark");
  await heading(page, /of 50 points/);
  await page.getByRole("button", { name: /^Go to line/ }).first().waitFor();
  await page.getByLabel("Add files").setInputFiles(uploads({ "all.zip": Buffer.alloc(17 << 20) }));
  await page.getByText("a file may be at most 16 MiB").waitFor();

  await removeAll(page);
  await press(page, "Paste a program for Ultimate Battleships");
  await page.locator(".cm-focused").waitFor();
  await page.keyboard.insertText("print('pasted')");
  await page.reload();
  assert.equal((await download(page, "Download this file")).bytes.toString(), "print('pasted')");
});

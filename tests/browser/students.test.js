import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { audit, cellsWith, inView, press, site } from "./harness.js";
import { BINARY } from "./server.js";

const { visit, server: { folder } } = site();

const ROWS = ["CCCCC.BBBB", "..........", "BBBB.DDD..", "..........", "SSS.PP.PP.", "..........", "PP.PP.....", "..........", "..........", ".........."];
const BOARD = ROWS.map((row) => [...row].join(";").replaceAll(".", "")).join("\r\n");
const CELLS = ROWS.flatMap((row, y) => [...row].map((mark, x) => ({ mark, move: `${y + 1},${"ABCDEFGHIJ"[x]};` })));
const moves = (cells) => cells.map(({ move }) => move).join("");

const FILES = {
  "Player1.txt": Buffer.from(BOARD),
  // As Notepad saves "Unicode".
  "Player2.txt": Buffer.from(`\ufeff${BOARD}`, "utf16le"),
  "Player1.in": Buffer.from(`<i>,1;${moves(CELLS.filter(({ mark }) => mark !== "."))}`),
  "Player2.in": Buffer.from(moves(CELLS)),
};

async function drop(page, files) {
  await page.locator(".drop-zone").waitFor();
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.querySelector(".drop-zone").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, Object.entries(files).reverse().map(([name, bytes]) => [name, [...bytes]]));
}

for (const phone of [false, true]) {
  test(`dropped files give faults, a replay and the command's output (${phone ? "phone" : "desktop"})`, async () => {
    const page = await visit("/students", { phone });
    await page.getByText("Drop or choose your files").waitFor();
    await audit(page, "students");
    await drop(page, { ...FILES, "Player1.txt": Buffer.from(BOARD.replace("D", "X")) });
    await page.getByText("The game could not start.").waitFor();
    await page.locator(".faults li").first().getByText("Player1.txt, line 3").waitFor();
    await audit(page, "students-faults");

    await page.getByLabel("Drop or choose").setInputFiles({ name: "Player1.txt", mimeType: "text/plain", buffer: FILES["Player1.txt"] });
    await page.getByText("Player 1 won in round 27. 2 faults").waitFor();
    await page.locator(".faults").getByText("Save it as UTF-8").waitFor();
    await inView(page.locator(".faults h2"));
    await press(page, "Next move");
    await page.getByText("Round 1, Player 1: <i>,1").waitFor();
    await page.getByText(/^ValueError/).waitFor();
    await page.getByRole("slider").fill("14");
    assert.equal((await cellsWith(page, "Player 2’s board", "data-mark=wreck")).length, 5);
    await audit(page, "students-game");

    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download Battleship.out" }).click();
    assert.equal((await download).suggestedFilename(), "Battleship.out");
    for (const [name, bytes] of Object.entries(FILES)) writeFileSync(join(folder, name), bytes);
    assert.equal(spawnSync(BINARY, Object.keys(FILES), { cwd: folder }).status, 0);
    assert.deepEqual(readFileSync(await (await download).path()), readFileSync(join(folder, "Battleship.out")));

    await page.getByLabel("Drop or choose").setInputFiles({ name: "huge.in", mimeType: "text/plain", buffer: Buffer.alloc(1_100_000) });
    await page.getByRole("alert").getByText("at most 1 MiB").waitFor();
    assert.equal(await page.getByText(/Player 1 won|Download Battleship.out/).count(), 0, "the old result is withdrawn");
    await press(page, "Check the listed files");
    await page.getByText("Player 1 won").waitFor();
  });
}

/** Each file's name, with the role on show for it. */
async function roles(page) {
  const pairs = await page.locator(".file-list li").evaluateAll((rows) => rows.map((row) => [row.firstChild.textContent, row.querySelector("select").value]));
  return Object.fromEntries(pairs);
}

test("a student's number does not swap the players, and a program is no board", async () => {
  const page = await visit("/students", { phone: true });
  const named = Object.entries(FILES).map(([name, bytes]) => [`b2200100_${name}`, bytes]);
  await drop(page, { ...Object.fromEntries(named), "Assignment4.py": Buffer.from("import sys\n") });
  await page.getByText("Player 1 won in round 27").waitFor();
  await page.getByText("To have it marked, use the workbench").waitFor();
  assert.deepEqual(await roles(page), {
    "Assignment4.py": "Not used",
    "b2200100_Player1.in": "Player 1’s moves",
    "b2200100_Player1.txt": "Player 1’s board",
    "b2200100_Player2.in": "Player 2’s moves",
    "b2200100_Player2.txt": "Player 2’s board",
  });
  await page.getByLabel("What b2200100_Player1.in is").selectOption("Player 2’s moves");
  await page.getByText("Player 2 won in round 27").waitFor();
  await press(page, "Remove b2200100_Player2.txt");
  await page.getByText("Still needed: Player 2’s board.").waitFor();
});

test("a file in doubt is asked about, and a mended copy takes its own original's place", async () => {
  const page = await visit("/students", { phone: true });
  await drop(page, {
    "north.txt": Buffer.from(BOARD),
    "south.txt": Buffer.from(BOARD.replace("D", "X")),
    "Player1.in.txt": Buffer.from("5 E"),
    "Player2.in": FILES["Player2.in"],
  });
  await page.getByText("Choose a role for the 2 marked files.").waitFor();
  assert.equal(await page.getByText("Download Battleship.out").count(), 0);
  await page.getByLabel("What south.txt is").scrollIntoViewIfNeeded();
  await audit(page, "students-doubt");
  await page.getByLabel("What south.txt is").selectOption("Player 2’s board");
  await page.getByText("The game could not start.").waitFor();
  await drop(page, { "south (1).txt": Buffer.from(BOARD), "Player1.in.txt": FILES["Player1.in"] });
  await page.getByText("Player 1 won in round 27").waitFor();
  assert.deepEqual(await roles(page), {
    "north.txt": "Player 1’s board",
    "south.txt": "Not used",
    "south (1).txt": "Player 2’s board",
    "Player1.in.txt": "Player 1’s moves",
    "Player2.in": "Player 2’s moves",
  });
});

test("a student's own output is diagnosed, with the right boards beside theirs", async () => {
  for (const [name, bytes] of Object.entries(FILES)) writeFileSync(join(folder, name), bytes);
  const right = spawnSync(BINARY, Object.keys(FILES), { cwd: folder, encoding: "utf8" }).stdout;
  const page = await visit("/students");
  await drop(page, { ...FILES, "Battleship.out": Buffer.from(right.replace(/Carrier(\s+)X/, "Carrier$1-").replaceAll("Hidden", "<b>")) });
  await page.locator(".diagnoses").getByText(/round 5, Player 2's move/i).first().waitFor();
  assert.equal((await roles(page))["Battleship.out"], "Your output");
  assert.equal(await page.locator(".diagnoses details[open] .screens pre").count(), 2);
  assert.equal(await page.locator(".diagnoses b").count(), 0);
  await audit(page, "students-output");
  // As PowerShell saves what a program prints.
  await drop(page, { "Battleship.out": Buffer.from(`\ufeff${right.replaceAll("\n", "\r\n")}`, "utf16le") });
  await page.getByText("Your output is right.").waitFor();
});

test("a rules file among the files sets the game", async () => {
  const cases = join(folder, "own-rules"), game = join(cases, "player1-wins");
  assert.equal(spawnSync(BINARY, ["cases", cases, "--game", "referee", "--rules", "sea-battle-8", "--count", "1", "--seed", "1"]).status, 0);
  const page = await visit("/students");
  await drop(page, Object.fromEntries(readdirSync(game).map((name) => [name, readFileSync(join(game, name))])));
  await page.getByText(/Player 1 won in round \d+. Your output is right./).waitFor();
  await page.getByRole("slider").fill("14");
  await audit(page, "students-own-rules");
  await drop(page, { "rules.toml": Buffer.from("rows = eight") });
  await page.getByText(/rules.toml: line 1/i).waitFor();
});

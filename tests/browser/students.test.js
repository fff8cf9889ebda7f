import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { BINARY, audit, cellsWith, press, site } from "./harness.js";

const { visit, folder } = site();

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

function drop(page, files) {
  return page.evaluate((files) => {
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

    await page.getByLabel("Player 1 · Board").setInputFiles({ name: "Player1.txt", mimeType: "text/plain", buffer: FILES["Player1.txt"] });
    await page.getByText("Player 1 won in round 27. 1 fault").waitFor();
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

    await page.getByLabel("Player 2 · Moves").setInputFiles({ name: "huge.in", mimeType: "text/plain", buffer: Buffer.alloc(300_000) });
    await page.getByRole("alert").getByText("at most 256 KiB").waitFor();
    await page.getByText("Player 1 won").waitFor();
  });
}

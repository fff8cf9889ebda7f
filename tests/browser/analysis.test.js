import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { audit, board, cell, cellsWith, inView, press, site } from "./harness.js";
import { BINARY } from "./server.js";

const { visit } = site();
const BOARD = "Analysis board";
const listed = (page) => page.locator(".shot-list span").allTextContents();

for (const phone of [false, true]) {
  test(`the analysis board gives odds and explains the impossible (${phone ? "phone" : "desktop"})`, async () => {
    const page = await visit("/analysis", { phone });
    const mark = async (tool, at) => {
      await page.getByRole("radio", { name: tool }).check();
      await cell(page, BOARD, at).click();
    };
    await page.getByText("30,093,975,536 layouts fit").waitFor();
    await mark("Hit", "A1");
    await mark("Miss", "B1");
    await page.getByText("A2 · 100%").waitFor();
    await mark("Miss", "A2");
    await page.locator(".answer .warning").getByText("A2").waitFor();
    await press(page, "Undo");
    await page.getByRole("radio", { name: "Sunk" }).check();
    await page.getByLabel("The ship that sank").selectOption("Destroyer");
    await mark("Sunk", "A2");
    await mark("Hit", "F6");
    await page.reload();
    await board(page, BOARD).getByLabel("A1, Destroyer, sunk").waitFor();
    await page.getByRole("radio", { name: "Sunk" }).check();
    await audit(page, "analysis");
  });
}

test("the shot at fault is named, marked and explained, and can be removed", async () => {
  const page = await visit("/analysis#rules=classic&shots=A1:hit,B1:sunk=Destroyer,A3:hit,B3:sunk=Destroyer,J9:miss", { phone: true });
  await page.getByText("Shot 4, B3 sank the Destroyer: every Destroyer has already been sunk.").waitFor();
  assert.deepEqual(await cellsWith(page, BOARD, "data-faulty"), ["B3"]);
  assert.equal((await listed(page))[3], "4. B3 sank the Destroyer at fault");
  await audit(page, "analysis-fault");
  await press(page, "Remove shot 4, B3 sank the Destroyer");
  await page.getByText("layouts fit").waitFor();

  await page.goto(new URL("#shots=A1:hit,A2:miss,B1:miss", page.url()).href);
  await page.getByText("B1 cannot be a miss: every fleet that fits the earlier answers covers it.").waitFor();
});

test("a change of rules keeps the shots, and undo outlasts a reload", async () => {
  const page = await visit("/analysis#rules=classic&shots=e5:miss,F6:hit");
  await board(page, BOARD).getByLabel("E5, miss").waitFor();
  await page.getByLabel("Rules").selectOption("salvo");
  await press(page, "Clear");
  await page.reload();
  await press(page, "Undo");
  assert.deepEqual([await page.getByLabel("Rules").inputValue(), await listed(page)], ["salvo", ["1. E5 miss", "2. F6 hit"]]);
  await press(page, "Undo");
  await press(page, "Undo");
  assert.equal(new URL(page.url()).hash, "#rules=classic&shots=e5:miss");
});

test("an address that is wrong is explained and left as it is", async () => {
  for (const [hash, cause] of [["#rules=chess&shots=E5:miss", "chess is no rule set"], ["#rule=salvo", "only “rules” and “shots”"], ["#shots=E5:miss,F6:splash", "Shot 2, F6:splash"]]) {
    const page = await visit(`/analysis${hash}`);
    await page.getByText(cause).waitFor();
    assert.equal(new URL(page.url()).hash, hash);
  }
});

test("every square reads as it does in `solve`", async () => {
  // One square here is just short of a half point, and one just short of certain.
  const shots = ["A1:hit", "B1:hit", "C1:hit", "F6:miss", "H8:miss"];
  const page = await visit(`/analysis#shots=${shots.join(",")}`);
  await page.getByText("D1 · 99%").waitFor();
  const rows = execFileSync(BINARY, ["solve", ...shots], { encoding: "utf8" }).split("\n").slice(1, 11);
  const expected = rows.flatMap((row) => row.replace(/[[\]]/g, " ").trim().split(/ +/).slice(1)).map((text) => /\d/.test(text) ? text : "");
  assert.deepEqual(await board(page, BOARD).getByRole("gridcell").allTextContents(), expected);
});

test("with no order to the marks, an early one can be corrected", async () => {
  const page = await visit("/analysis#rules=classic&shots=D3:miss,E3:sunk=Destroyer");
  await cell(page, BOARD, "D3").waitFor();
  await page.getByRole("radio", { name: "Hit" }).check();
  await cell(page, BOARD, "D3").click();
  await page.getByText("cannot have sunk").waitFor();
  await page.getByRole("radio", { name: "Not known" }).check();
  await page.getByText("layouts fit").waitFor();
  await page.getByText("Best shot:").waitFor();
  await page.waitForURL(/#rules=classic&marks=E3:sunk=Destroyer,D3:hit$/);
  await page.reload();
  await page.getByText("layouts fit").waitFor();
  assert.ok(await page.getByRole("radio", { name: "Not known" }).isChecked());
  await audit(page, "analysis-grid");
});

test("a corrected early mark is one press from a legal board, and the framed square is named", async () => {
  const page = await visit("/analysis#rules=classic&shots=E3:hit,F3:sunk=Cruiser,D3:hit", { phone: true });
  await press(page, "Ignore the order of the shots");
  await board(page, BOARD).getByLabel("D3, Cruiser, sunk").waitFor();
  const salvo = await visit("/analysis#rules=salvo&shots=", { phone: true });
  const named = await salvo.getByText("Best, and framed").textContent();
  assert.deepEqual(named.match(/[A-J]\d+/g).sort(), (await cellsWith(salvo, BOARD, "data-best")).sort());
});

test("the Analysis link keeps the position", async () => {
  const page = await visit("/analysis#rules=salvo&shots=E5:miss");
  await cell(page, BOARD, "F6").click();
  for (const name of ["Analysis", "Play", "Analysis"]) await page.getByRole("link", { name, exact: true }).click();
  await board(page, BOARD).getByLabel("F6, miss").waitFor();
  assert.equal(new URL(page.url()).hash, "#rules=salvo&shots=E5:miss,F6:miss");
});

test("the board recovers by itself from a network cut", async () => {
  const page = await visit("/analysis");
  await page.getByText("layouts fit").waitFor();
  await page.route("**/api/ask", (route) => route.abort());
  await cell(page, BOARD, "E5").click();
  await page.getByRole("button", { name: "Try again" }).waitFor();
  await page.unrouteAll();
  await page.getByText("layouts fit").waitFor();
});

test("on a phone the rules are in view, and an error covers no square", async () => {
  const page = await visit("/analysis#shots=A10:hit,A9:miss,B10:miss", { phone: true });
  await page.getByText("cannot be a miss").waitFor();
  for (const part of [page.getByLabel("Rules"), cell(page, BOARD, "B10")]) await inView(part);
  await audit(page, "analysis-corner");
});

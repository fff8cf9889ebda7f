import assert from "node:assert/strict";
import { test } from "node:test";

import { audit, board, cell, cellsWith, heading, newGame, press, resign, site } from "./harness.js";

const { visit } = site();
const FLEET = "Your fleet", ENEMY = "Enemy waters";

/** Puts a known fleet in the draft: each ship at the left of rows 1, 3, 5, 7 and 9. */
async function knownFleet(page) {
  await page.evaluate(() => {
    const key = Object.keys(localStorage).find((name) => name.includes("draft"));
    const ships = JSON.parse(localStorage[key]).map((ship, index) => ({ ...ship, at: `A${2 * index + 1}`, direction: "right" }));
    localStorage[key] = JSON.stringify(ships);
  });
  await page.reload();
  await board(page, FLEET).getByLabel("E1, Carrier").waitFor();
}

const cellsOf = (page, ship) => cellsWith(page, FLEET, `aria-label*=${ship}`);

async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function tabTo(page, locator) {
  await locator.waitFor();
  for (let presses = 0; !await locator.evaluate((element) => element === document.activeElement); presses++) {
    assert.ok(presses < 30, `${locator} cannot be reached by Tab`);
    await page.keyboard.press("Tab");
  }
}

async function type(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("the mouse drags, rotates and shuffles ships, and the server finds the fault", async () => {
  const page = await visit("/");
  await heading(page, "Find the fleet");
  await audit(page, "home");
  await newGame(page, {});
  await knownFleet(page);
  await cell(page, FLEET, "C1").dragTo(cell(page, FLEET, "E3"));
  await page.getByText("The Carrier overlaps the Battleship.").waitFor();
  assert.ok(await page.getByRole("button", { name: "Ready" }).isDisabled());
  await audit(page, "placing");
  await cell(page, FLEET, "G3").dragTo(cell(page, FLEET, "J2"));
  await press(page, "Rotate");
  assert.deepEqual(await cellsOf(page, "Carrier"), ["F2", "F3", "F4", "F5", "F6"]);
  await press(page, "Shuffle");
  await page.getByText("Drag a ship, or click").waitFor();
  const shuffled = await cellsWith(page, FLEET, "data-ship");
  await press(page, "Ready");
  await heading(page, "Your turn");
  assert.deepEqual(await cellsWith(page, "Your waters", "data-ship"), shuffled);
});

test("a finger taps and drags ships, and gathers a volley", async () => {
  const page = await visit("/", { phone: true });
  await heading(page, "Find the fleet");
  await audit(page, "home");
  await newGame(page, { rules: "salvo", level: "Easy" });
  await knownFleet(page);
  for (const at of ["A9", "H4", "H4"]) await cell(page, FLEET, at).tap();
  assert.deepEqual(await cellsOf(page, "Destroyer"), ["H4", "H5"]);
  await audit(page, "placing");

  const screen = await page.context().newCDPSession(page);
  for (const [type, at] of [["touchStart", "B7"], ["touchMove", "C8"], ["touchMove", "E10"], ["touchEnd"]]) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: at ? [await centre(cell(page, FLEET, at))] : [] });
  }
  await board(page, FLEET).getByLabel("F10, Submarine").waitFor();

  await press(page, "Ready");
  await heading(page, "Your turn: 5 shots");
  for (const at of ["A1", "B2", "C3", "B2", "D4", "E5", "F6"]) await cell(page, ENEMY, at).tap();
  await audit(page, "volley");
  await press(page, "Fire 5/5");
  await page.locator(".log li").nth(1).waitFor();
  assert.deepEqual(await cellsWith(page, ENEMY, "data-mark"), ["A1", "C3", "D4", "E5", "F6"]);
  const told = await page.locator(".log li").last().textContent();
  assert.deepEqual(told.match(/[A-J]\d+/g).sort(), ["A1", "C3", "D4", "E5", "F6"], "misses are told too");
});

test("the keyboard alone starts a game, places a ship, takes a hint and fires", async () => {
  const page = await visit("/", { reducedMotion: "no-preference" });
  await tabTo(page, page.getByLabel("First shot"));
  await type(page, "ArrowDown", "Tab", "Enter");
  await page.locator(".placing .ship").first().waitFor();
  await knownFleet(page);
  await tabTo(page, cell(page, FLEET, "A1"));
  await type(page, "Enter", ...Array(5).fill("ArrowRight"), "r", "ArrowDown", "Enter");
  assert.deepEqual(await cellsOf(page, "Carrier"), ["F2", "F3", "F4", "F5", "F6"]);
  await tabTo(page, page.getByRole("button", { name: "Ready", disabled: false }));
  await type(page, "Enter");
  await heading(page, "Your turn");
  await type(page, "e", "5", "ArrowRight", "Enter");
  await page.getByRole("status").getByText(/You (hit|missed) at F5. Computer/).waitFor();

  await tabTo(page, page.getByRole("button", { name: "Hint" }));
  await type(page, "Enter");
  await page.getByText(/^Try [A-J]\d+ \d+%/).waitFor();
  await page.emulateMedia({ reducedMotion: "reduce" });
  await audit(page, "hint");
  const [best] = await cellsWith(page, ENEMY, "data-best");
  await tabTo(page, cell(page, ENEMY, "F5"));
  await type(page, best[0], best.at(-1), "Enter");
  await board(page, ENEMY).locator(`[data-cell=${best}][data-mark]`).waitFor();
});

test("a newcomer is told how to fire, and of a repeated square; sound can be turned off for good", async () => {
  const page = await visit("/");
  await page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.sounds = 0;
    AudioBufferSourceNode.prototype.start = function (...when) {
      window.sounds++;
      start.apply(this, when);
    };
  });
  await newGame(page, { level: "Easy" });
  await press(page, "Ready");
  await page.getByText("Click an enemy square to fire.").waitFor();
  await cell(page, ENEMY, "A1").click();
  await page.locator(".log li").nth(1).waitFor();
  await cell(page, ENEMY, "A1").click();
  await page.getByRole("alert").getByText("You have already fired at A1.").waitFor();
  const heard = await page.evaluate(() => window.sounds);
  assert.ok(heard > 0);

  await page.getByLabel("Sound").uncheck();
  await cell(page, ENEMY, "A2").click();
  await page.locator(".log li").nth(3).waitFor();
  assert.equal(await page.evaluate(() => window.sounds), heard);
  await page.reload();
  assert.equal(await page.getByLabel("Sound").isChecked(), false);
});

test("Master shows what it has noticed of this browser, and forgets it", async () => {
  const page = await visit("/");
  for (const at of ["E5", "F6"]) {
    await newGame(page, { level: "Master" });
    await knownFleet(page);
    await press(page, "Ready");
    await heading(page, "Your turn");
    await cell(page, ENEMY, at).click();
    await page.locator(".log li").nth(1).waitFor();
    await resign(page);
    await page.getByRole("link", { name: "Review the game" }).waitFor();
    await page.getByRole("link", { name: "Play", exact: true }).click();
  }
  await audit(page, "home-master");
  await page.getByRole("link", { name: "See what it knows" }).click();
  await page.getByText("You use fleets again: in 1 of 2 games").waitFor();
  assert.equal(await cell(page, "Your first 20 shots", "E5").textContent(), "50");
  await audit(page, "habits");
  await page.setViewportSize({ width: 360, height: 640 });
  await audit(page, "habits-phone");
  await (await visit("/habits")).getByText("Master knows nothing of you").waitFor();

  await press(page, "Make it forget");
  await press(page, "Forget");
  await page.getByText("Master knows nothing of you").waitFor();
  await page.reload();
  await page.getByText("Master knows nothing of you").waitFor();
});

test("a fault is explained, practised until a good shot is found, and counted in one's progress", async () => {
  const page = await visit("/"), odds = "The odds before the shot";
  await newGame(page, {});
  await press(page, "Ready");
  await heading(page, "Your turn");
  await cell(page, ENEMY, "A1").click();
  await page.locator(".log li").nth(1).waitFor();
  await resign(page);
  await page.getByRole("link", { name: "Review the game" }).click();
  await page.getByText(/shots lost$/).first().waitFor();
  await audit(page, "fault");
  await page.setViewportSize({ width: 1366, height: 640 });
  await audit(page, "fault");
  const [squares, verdict] = await Promise.all([board(page, odds), page.locator(".readout")].map((it) => it.boundingBox()));
  assert.ok(squares.x + squares.width <= verdict.x && [squares, verdict].every((box) => box.y + box.height <= 640), "a laptop shows both whole");
  await page.getByRole("button", { name: "Practise these" }).first().click();
  assert.equal(await cell(page, odds, "E5").textContent(), "");
  await page.getByRole("button", { name: "Show me" }).press("Enter");
  await page.keyboard.press("Enter");
  await page.getByText("Find a better square.").waitFor();
  await cell(page, odds, "J10").click();
  await page.getByText("Try again.").waitFor();
  await audit(page, "practice");
  await cell(page, odds, "E5").click();
  await page.getByText("Well found.").waitFor();
  assert.equal(await cell(page, odds, "E5").textContent(), "21");
  await page.getByRole("link", { name: "See your progress" }).click();
  await page.getByText("Finish a game of 15 shots or more").waitFor();

  await page.goto(new URL("/", page.url()).href);
  await newGame(page, {});
  await press(page, "Ready");
  for (let turn = 0; turn < 15; turn++) {
    await heading(page, "Your turn");
    await cell(page, ENEMY, `${"AJ"[turn % 2]}${1 + Math.floor(turn / 2)}`).click();
    await page.locator(".log li").nth(2 * turn + 1).waitFor({ state: "attached" });
  }
  await resign(page);
  await page.getByRole("link", { name: "Review the game" }).click();
  await page.getByRole("link", { name: "See your progress" }).click();
  await page.getByText(/Over 1 game you lost .* Your commonest fault is/).waitFor();
  await audit(page, "progress");
});

test("a fleet that hides well is suggested and rated, and rated alike in the review", async () => {
  const page = await visit("/", { phone: true }), rating = page.getByText("This fleet lasts about");
  await newGame(page, {});
  await press(page, "Hide it well");
  const said = await rating.textContent();
  await audit(page, "suggested");
  await press(page, "Ready");
  await heading(page, "Your turn");
  await cell(page, ENEMY, "A1").click();
  await page.locator(".log li").nth(1).waitFor({ state: "attached" });
  await resign(page);
  await page.getByRole("link", { name: "Review the game" }).click();
  await page.getByRole("button", { name: "Rate this fleet" }).first().click();
  assert.equal(await rating.textContent(), said);
  await audit(page, "rated");
});

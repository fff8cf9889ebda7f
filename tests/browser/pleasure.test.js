// The moments and the story of a game, kept fleets, and the daily challenge.

import assert from "node:assert/strict";
import { test } from "node:test";

import { NEW_YEARS_EVE, audit, cell, cellsWith, duel, heading, inView, newGame, press, resign, site } from "./harness.js";

const { visit } = site();
const FLEET = "Your fleet", ENEMY = "Enemy waters", OWN = "Your waters";
const home = (page) => page.getByRole("link", { name: "Play", exact: true }).click();

const noteAnimations = (page) => page.addInitScript(() => {
  window.animations = new Set();
  addEventListener("animationstart", ({ animationName }) => window.animations.add(animationName));
});

test("each moment moves unless motion is reduced, and the end tells its story", async () => {
  const { host, guest } = await duel(visit, {}, { prepare: noteAnimations });
  await host.emulateMedia({ reducedMotion: "no-preference" });
  const targets = await cellsWith(guest, OWN, "data-ship");
  const ships = await cellsWith(host, OWN, "data-ship"), water = (await cellsWith(host, OWN, "data-cell")).filter((at) => !ships.includes(at));
  const fire = async (page, at) => {
    await heading(page, "Your turn");
    await cell(page, ENEMY, at).click();
    await cell(page, ENEMY, at).and(page.locator("[data-mark]")).waitFor();
  };
  for (const [turn, target] of targets.entries()) {
    await fire(host, target);
    if (turn < targets.length - 1) await fire(guest, water[turn]);
  }
  await host.locator(".far").getByText("0 of 5 afloat").waitFor();
  await host.waitForFunction(() => ["splash", "blast", "call-out", "beckon", "triumph"].every((name) => window.animations.has(name)));
  await host.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await guest.evaluate(() => window.animations.size), 0);

  await host.getByText(`Turning point. You hit at ${targets[0]} with shot 1 of 17, and led from then on.`).waitFor();
  assert.match(await host.locator(".story tbody tr").first().innerText(), /^You\s+17\s+17\s+\d+\.\d\s+\+\d+\.\d$/);
  await audit(host, "story");
  await guest.setViewportSize({ width: 360, height: 640 });
  await inView(guest.getByText("Turning point"));
  await audit(guest, "story");
  await guest.getByRole("link", { name: "See it" }).click();
  await guest.getByText(`1. ${targets[0]}: hit`).waitFor();
  assert.ok(await guest.getByRole("radio", { name: "Ada" }).isChecked());
  await guest.getByRole("radio", { name: "You" }).waitFor();
});

test("the last fleet comes back in one press, and after a loss Master says what it knew", async () => {
  const page = await visit("/", { phone: true });
  let fleet;
  for (const knew of ["It had no earlier game of yours", "It had studied 1 game of yours.", "You use fleets again"]) {
    await newGame(page, { level: "Master" });
    if (fleet) await press(page, "Last fleet");
    assert.deepEqual(await cellsWith(page, FLEET, "data-ship"), fleet ??= await cellsWith(page, FLEET, "data-ship"));
    await press(page, "Ready");
    await heading(page, "Your turn");
    await cell(page, ENEMY, "E5").click();
    await page.locator(".log li").nth(1).waitFor({ state: "attached" });
    await resign(page);
    await page.getByText(knew).waitFor();
    if (knew.includes("again")) await audit(page, "master-knew");
    await home(page);
  }
});

test("a favourite is kept for rules that take it, and never shown at a shared screen", async () => {
  const page = await visit("/", { phone: true }), favourite = page.getByRole("button", { name: "Use favourite 1" });
  await newGame(page, {});
  const fleet = await cellsWith(page, FLEET, "data-ship");
  await press(page, "Favourite");
  await home(page);
  await newGame(page, { rules: "salvo" });
  await favourite.click();
  assert.deepEqual(await cellsWith(page, FLEET, "data-ship"), fleet);
  await audit(page, "favourites");
  for (const terms of [{ rules: "german" }, { opponent: "Two here", name: "Ada" }]) {
    await home(page);
    await newGame(page, terms);
    if (terms.name) await press(page, "I am Ada");
    await page.locator(".placing .ship").first().waitFor();
    assert.equal(await favourite.count(), 0);
  }
  await home(page);
  await newGame(page, {});
  await favourite.click();
  await press(page, "Favourite");
  assert.equal(await favourite.count(), 0);
});

for (const phone of [false, true]) {
  test(`the daily challenge is played through a reload, scored and shared (${phone ? "phone" : "desktop"})`, async () => {
    const prepare = async (page) => {
      await page.clock.setFixedTime(NEW_YEARS_EVE.noon);
      await page.addInitScript(() => {
        localStorage["battleship.1.daily.2026-12-30"] = JSON.stringify({ cells: ["A1"], done: true });
        Object.defineProperty(navigator, "storage", { value: { persist: async () => (window.isAsked = true) } });
      });
    };
    const page = await visit("/", { phone, prepare, timezoneId: "UTC" });
    await page.getByRole("link", { name: /Daily challenge.*Streak: 1 day/ }).click();
    for (const at of ["A1", ...NEW_YEARS_EVE.fleet]) {
      await cell(page, ENEMY, at).click();
      await page.locator(`[data-cell=${at}][data-mark]`).waitFor();
      if (at !== "E3") continue;
      await page.reload();
      await page.getByText("4 of 5 afloat").waitFor();
      await audit(page, "daily");
    }
    await heading(page, "Sunk in 18 shots");
    const line = await page.getByLabel("Your score, to share").inputValue();
    assert.match(line, /^Battleship 2026-12-31: 18 shots, par 4\d\.\d, \d+\.\d lost\. Streak: 2 days\. http:.*\/daily$/);
    assert.ok(await page.evaluate(() => window.isAsked));
    await audit(page, "daily-done");
    await press(page, "Review the shots");
    await page.getByText("1. A1: miss").waitFor();

    for (const [date, card] of [["2027-01-01", /Streak: 2 days.*New today/], ["2027-01-02", /One fleet for everybody/]]) {
      await page.clock.setFixedTime(`${date}T00:01Z`);
      await home(page);
      await page.getByRole("link", { name: card }).waitFor();
    }
  });
}

test("a challenge that was begun before midnight can be finished after it", async () => {
  const page = await visit("/daily", { timezoneId: "UTC", prepare: (page) => page.clock.setFixedTime(NEW_YEARS_EVE.noon) });
  await cell(page, ENEMY, "I5").click();
  await page.getByText("You hit at I5.").waitFor();
  await page.clock.setFixedTime("2027-01-01T00:01Z");
  await heading(page, "Yesterday’s fleet");
  await page.reload();
  for (const at of NEW_YEARS_EVE.fleet.slice(1)) await cell(page, ENEMY, at).click();
  await page.getByText("Streak: 1 day.").waitFor();
  await page.getByRole("link", { name: "Today’s challenge" }).click();
  await page.getByText("5 of 5 afloat").waitFor();
});

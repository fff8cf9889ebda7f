// What 0.4.0 stored in a browser must open whole in every later release. The fixture is never to be remade.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { NEW_YEARS_EVE, cellsWith, heading, press, site } from "../browser/harness.js";
import { ROOT } from "../browser/server.js";
import { marked } from "./classes.js";
import { FileServer } from "./file-server.js";

const { visit, server } = site(new FileServer());

/** Runs in the page, and makes its databases as that release did. */
async function restore(json) {
  const stored = JSON.parse(json, (_, value) => value?.$blob ? new Blob([Uint8Array.from(atob(value.$blob), (byte) => byte.charCodeAt(0))]) : value);
  const make = (name, fill) => new Promise((resolve) => {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => fill(request.result);
    request.onsuccess = () => resolve(request.result.close());
  });
  Object.assign(localStorage, stored.local);
  await make("battleship", (database) => {
    const games = database.createObjectStore("games", { keyPath: "id" });
    games.createIndex("remembered", "remembered");
    for (const game of Object.values(stored.games)) games.put(game);
  });
  await make("battleship-class", (database) => {
    const store = database.createObjectStore("class");
    for (const [key, value] of Object.entries(stored.class)) store.put(value, key);
  });
}

test("the games, fleets, challenge, program and class of release 4 open whole", async () => {
  const page = await visit("blank.html", { timezoneId: "UTC", prepare: async (page) => {
    await page.clock.setFixedTime(NEW_YEARS_EVE.noon);
    await page.route("**/blank.html", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  } });
  await page.evaluate(restore, readFileSync(join(ROOT, "tests/fixtures/release-4/in-browser.json"), "utf8"));

  await page.goto(server.url("/"));
  await page.getByRole("link", { name: /Streak: 1 day.*17 shots/ }).waitFor();
  await page.getByLabel("Rules").selectOption("own");
  assert.equal(await page.getByLabel("Rows").inputValue(), "12");
  await page.getByRole("link", { name: /Place your fleet/ }).click();
  await page.locator(".banner").getByText("Computer leads 1–0.").waitFor();
  for (const kept of ["Use favourite 1", "Shuffle", "Last fleet"]) {
    const answered = page.waitForFunction((isKept) => Boolean(document.querySelector("[aria-pressed=true]")) === isKept, kept !== "Shuffle");
    await Promise.all([answered, press(page, kept)]);
  }
  assert.deepEqual(await cellsWith(page, "Your fleet", "aria-label*=Carrier"), ["A3", "A4", "A5", "A6", "A7"]);

  await page.goto(server.url("/workbench"));
  await page.locator(".editor").getByText("Battle of Ships Game").waitFor();
  await heading(page, /^Battle of Ships: [\d.]+ of 50 points/);

  await page.goto(server.url("/teacher"));
  await press(page, "Mark 2 students");
  await marked(page);
  await press(page, "ada");
  assert.deepEqual([await page.getByLabel("Naming, of 10").inputValue(), await page.getByLabel("Naming comment").inputValue()], ["9,5", "Short names"]);
});

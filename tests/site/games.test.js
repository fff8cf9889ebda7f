import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, test } from "node:test";

import { NEW_YEARS_EVE, audit, heading, newGame, press, resign, site } from "../browser/harness.js";
import { BINARY } from "../browser/server.js";
import { APP } from "./engine.js";
import { FileServer, isKept } from "./file-server.js";

const { visit, server } = site(new FileServer());
beforeEach(() => server.start());

const logged = (page, events) => page.locator(`.log li:nth-child(${events})`).waitFor({ state: "attached" });

async function begin(page, terms = {}) {
  await newGame(page, { level: "Easy", ...terms });
  await press(page, "Ready");
  await heading(page, "Your turn");
}

/** Fires, and waits for the computer's answer, which makes so many `events`. */
async function fire(page, at, events) {
  await page.locator(`.far .active [data-cell=${at}]`).click();
  await logged(page, events);
}

test("with the network off, the daily challenge has the fleet that a server's has", async () => {
  const page = await visit("/", { timezoneId: "UTC", prepare: (page) => page.clock.setFixedTime(NEW_YEARS_EVE.noon) });
  await isKept(page);
  await server.kill();
  await page.getByRole("link", { name: "Daily challenge" }).click();
  for (const at of NEW_YEARS_EVE.fleet) await page.locator(`.far .active [data-cell=${at}]`).click();
  assert.match(await page.getByLabel("Your score, to share").inputValue(), /^Battleship 2026-12-31: 17 shots, .*\?daily$/);
});

test("with the network off, a game is played to its end, reviewed, saved and opened", async () => {
  const page = await visit("/");
  await isKept(page);
  assert.deepEqual(server.requests.filter((request) => /pyodide\/|marking\//.test(request)), [], "a player loads neither Python nor the marker");
  await server.kill();
  await page.reload();
  await page.getByRole("radio", { name: "Two here" }).waitFor();
  assert.equal(await page.getByRole("radio", { name: "A friend" }).count(), 0);
  await audit(page, "site-home");

  await begin(page, { level: "Master" });
  await press(page, "Hint");
  await page.getByText(/^Try [A-J]/).waitFor();
  await audit(page, "site-game");
  const over = page.getByRole("link", { name: "Review the game" });
  for (let turn = 0; !await over.isVisible(); turn++) {
    await page.locator(`.far .active [data-cell=${"ABCDEFGHIJ"[turn % 10]}${1 + Math.floor(turn / 10)}]`).click();
    await page.locator(`.log li:nth-child(${2 * turn + 2})`).or(over).first().waitFor({ state: "attached" });
  }
  await over.click();
  await page.getByText("Took 1 hint.").waitFor();
  await page.getByRole("button", { name: "Practise these" }).first().click();
  await page.getByText("Find a better square.").waitFor();
  await page.locator("[data-cell=J10]").click();
  await page.getByText(/^J10: /).waitFor();

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: "Download the record" }).click()]);
  const { players } = JSON.parse(spawnSync(BINARY, ["review", "--json", await download.path()]).stdout);
  await page.getByRole("link", { name: "See your progress" }).click();
  await page.getByText(`Over 1 game you lost ${(50 * players.one.shots_lost / players.one.shots).toFixed(1)} shots in every 50`).waitFor();
  await page.goto(server.url("/habits"));
  await press(page, "Make it forget");
  await press(page, "Forget");
  await page.getByRole("link", { name: "Start a new game" }).click();
  await page.getByLabel("Open a record").setInputFiles(await download.path());
  await page.getByText("Took 1 hint.").waitFor();

  await page.getByRole("link", { name: "Analysis" }).click();
  await page.getByText("30,093,975,536").waitFor();
  await page.locator("[data-cell=E5]").click();
  await page.waitForURL(/ships\/\?analysis#rules=classic&shots=E5:miss$/);
});

test("a game goes on through a reload and in two tabs, and so does its rematch", async () => {
  const page = await visit("/");
  await begin(page);
  await fire(page, "A1", 2);
  const other = await page.context().newPage();
  await other.goto(`${page.url()}&from=chat`);
  await fire(other, "B1", 4);
  await logged(page, 4);
  // Of two shots for one turn, one counts.
  await Promise.all([[page, "C1"], [other, "D1"]].map(([tab, at]) => tab.locator(`.far [data-cell=${at}]`).evaluate((cell) => cell.click())));
  await logged(page, 6);
  await page.reload();
  await resign(page);
  const logs = await Promise.all([page, other].map(async (tab) => {
    await heading(tab, "You lost");
    return tab.locator(".log li").allTextContents();
  }));
  assert.deepEqual(logs[0], logs[1]);
  await press(page, "Rematch");
  for (const tab of [page, other]) await tab.locator(".placing .ship").first().waitFor();
  assert.equal(other.url(), page.url());
});

test("two play on one phone, and the clock ends their game", async () => {
  const page = await visit("/", { phone: true });
  await newGame(page, { opponent: "Two here", rules: "russian", name: "Ada", clock: "15 seconds" });
  for (const name of ["Ada", "Player 2"]) {
    await press(page, `I am ${name}`);
    await press(page, "Ready");
  }
  await page.locator(".far .active [data-cell=A1]").tap();
  await page.locator(".far .active [data-cell=A1]").tap();
  await logged(page, 1);
  // A ship of one square may have lain there.
  const wrecks = /sank/.test(await page.locator(".log li").textContent()) ? ["A1"] : [];
  assert.deepEqual(await page.locator("[data-ship]").evaluateAll((cells) => cells.map((cell) => cell.dataset.cell)), wrecks);
  await audit(page, "site-two-here");
  await page.getByText("ran out of time.").first().waitFor();
});

test("an update is offered, keeps the games and a student's files, and disturbs no other tab", async (t) => {
  server.caching = "max-age=600";
  t.after(() => { server.caching = "no-store"; });
  const page = await visit("/workbench");
  await press(page, "Paste a program for Battle of Ships");
  await page.locator(".cm-focused").waitFor();
  await page.keyboard.insertText("# my draft");
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await isKept(page);
  await begin(page);
  await fire(page, "A1", 2);
  const publish = (before, after) => ["index.html", "service-worker.js"].map((name) => join(server.site, name))
    .forEach((path) => writeFileSync(path, readFileSync(path, "utf8").replaceAll(before, after)));
  const check = () => page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    while (installing?.state === "installing") await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    return installing?.state;
  });
  publish(APP, "app-abandoned");
  assert.notEqual(await check(), "installed", "half of an upload is not taken");
  publish("app-abandoned", "app-next");
  renameSync(join(server.site, APP), join(server.site, "app-next"));
  for (const name of ["index.html", "app-next/app.js"]) {
    const path = join(server.site, name), whole = readFileSync(path);
    writeFileSync(path, whole.subarray(0, 1000));
    assert.notEqual(await check(), "installed", `nor is half of ${name}`);
    writeFileSync(path, whole);
  }
  await check();
  await page.getByText("A new version is ready.").waitFor();
  await audit(page, "site-update");
  const other = await page.context().newPage();
  await other.goto(server.url("/"));
  await heading(other, "Find the fleet.");
  await Promise.all([page.waitForEvent("load"), press(page, "Update")]);
  await fire(page, "B1", 4);
  assert.match(await page.locator("script").getAttribute("src"), /^app-next/);
  assert.ok((await page.evaluate(() => caches.keys())).some((name) => name.includes(APP)), "the other tab's version is still kept");
  await other.getByRole("link", { name: "Analysis" }).click();
  await other.getByText("30,093,975,536").waitFor();
  assert.ok((await other.locator("script").getAttribute("src")).startsWith(APP));
  await page.goto(server.url("/workbench"));
  await page.getByText("# my draft").waitFor();
});

test("it can be installed", async () => {
  const page = await visit("/");
  const tools = await page.context().newCDPSession(page);
  await isKept(page);
  const { installabilityErrors } = await tools.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
  assert.deepEqual((await tools.send("Page.getAppManifest")).errors, []);
});

/** Until `window.isFull` is cleared. */
async function fillStorage(page) {
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (game) {
      if (!window.isFull) return put.call(this, game);
      Object.defineProperty(this.transaction, "error", { value: new DOMException("", "QuotaExceededError") });
      this.transaction.abort();
    };
    window.isFull = true;
  });
}

test("full storage is reported, and the game is saved once there is room", async () => {
  const page = await visit("/");
  await begin(page);
  await fillStorage(page);
  await fire(page, "A1", 2);
  await page.getByText("storage is full").waitFor();
  await audit(page, "site-full");
  await page.evaluate(() => (window.isFull = false));
  await fire(page, "B1", 4);
  assert.equal(await page.getByText("storage is full").count(), 0);
  await page.reload();
  await logged(page, 4);
});

test("moves that could not be stored give way to those that another tab has stored", async () => {
  const page = await visit("/");
  await begin(page);
  await fillStorage(page);
  await fire(page, "A1", 2);
  const other = await page.context().newPage();
  await other.goto(page.url());
  for (const [turn, at] of ["B1", "C1", "D1"].entries()) await fire(other, at, 2 * turn + 2);
  await page.evaluate(() => (window.isFull = false));
  await fire(page, "E1", 6);
  await other.reload();
  await logged(other, 6);
  assert.equal(await page.locator(".log").innerText(), await other.locator(".log").innerText());
});

test("with storage blocked a game is still played, with a warning", async () => {
  const block = () => {
    for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
  };
  const page = await visit("/", { serviceWorkers: "block", prepare: (page) => page.addInitScript(block) });
  await begin(page);
  await fire(page, "A1", 2);
  await page.getByText("lets the site store nothing").waitFor();
  assert.equal(await page.locator(".near [data-mark]").count(), 1);
});

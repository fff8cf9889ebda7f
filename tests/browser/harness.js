// The real server and real Chromium, over plain HTTP under a name that is not localhost, so that
// the page gets no more from the browser than it would on a local network.
//
// With SCREENSHOTS set to a folder, every audited screen is also saved there.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const ROOT = resolve(import.meta.dirname, "../..");
export const BINARY = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/battleship");
const HOST = "battleship.test";
const PHONE = { width: 360, height: 740 };
const DESKTOP = { width: 1280, height: 800 };

/** Starts a server and a browser for the tests of one file. */
export function site() {
  const folder = mkdtempSync(join(tmpdir(), "battleship-"));
  const contexts = [], complaints = [];
  let server, browser, port = 0;

  async function start() {
    const options = ["--listen", `127.0.0.1:${port}`, "--db", join(folder, "games.sqlite")];
    server = spawn(BINARY, ["serve", ...options], { stdio: ["ignore", "pipe", "ignore"] });
    const [line] = await once(createInterface(server.stdout), "line");
    port = Number(line.split(":").at(-1));
  }

  async function kill() {
    if (server.kill("SIGKILL")) await once(server, "exit");
  }

  /** A visitor with a browser of their own. */
  async function visit(path, { phone = false, ...options } = {}) {
    const viewport = phone ? PHONE : DESKTOP;
    const context = await browser.newContext({ viewport, hasTouch: phone, isMobile: phone, reducedMotion: "reduce", ...options });
    contexts.push(context);
    context.setDefaultTimeout(60_000);
    context.on("weberror", (error) => complaints.push(error.error().stack));
    context.on("console", (message) => /Security Policy|Trusted/.test(message.text()) && complaints.push(message.text()));
    context.on("request", (request) => new URL(request.url()).origin.includes(HOST) || complaints.push(request.url()));
    const page = await context.newPage();
    await page.goto(new URL(path, `http://${HOST}:${port}`).href);
    return page;
  }

  before(async () => {
    await start();
    browser = await chromium.launch({
      executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
      args: [`--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND`, "--no-proxy-server", "--disable-quic", "--disable-gpu"],
    });
  });
  afterEach(async () => {
    await Promise.all(contexts.splice(0).map((context) => context.close()));
    assert.deepEqual(complaints.splice(0), [], "script errors, policy violations or outside requests");
  });
  after(async () => {
    await browser?.close();
    await kill();
    rmSync(folder, { recursive: true });
  });
  return { visit, start, kill, folder };
}

/** Checks the screen with axe-core, in light and in dark, and that it needs no sideways scrolling. */
export async function audit(page, name) {
  if (!await page.evaluate(() => "axe" in window)) await page.evaluate(axe.source);
  const { width } = page.viewportSize();
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    if (process.env.SCREENSHOTS) {
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${width}-${colorScheme}.png`), fullPage: true, caret: "initial" });
    }
    const options = { resultTypes: ["violations"], preload: false, ...colorScheme === "dark" && { runOnly: ["color-contrast"] } };
    const violations = await page.evaluate(async (options) => (await window.axe.run(options)).violations, options);
    const found = violations.map(({ id, impact, nodes }) => `${impact} ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
    assert.deepEqual(found, [], `${name}, ${colorScheme}`);
  }
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth) <= width, `${name} is too wide`);
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const heading = (page, name) => page.getByRole("heading", { name }).waitFor();
export const board = (page, name) => page.locator(`[role=grid][aria-label="${name}"]`);
export const cell = (page, name, at) => board(page, name).locator(`[data-cell=${at}]`);

/** The cells of a board that have an attribute. */
export function cellsWith(page, name, attribute) {
  return board(page, name).locator(`[${attribute}]`).evaluateAll((cells) => cells.map((cell) => cell.dataset.cell));
}

/** Fills in the form on the home screen, and waits for a fleet to place. */
export async function newGame(page, { opponent = "Computer", rules = "Classic", level, name = "", clock = "None" }) {
  await page.getByRole("radio", { name: opponent }).check();
  if (level) await page.getByRole("radio", { name: level }).check();
  await page.getByLabel("Rules").selectOption(rules);
  await page.getByLabel("Turn clock").selectOption(clock);
  await page.getByLabel("First shot").selectOption("Mine");
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Your name").press("Enter");
  await page.locator(".placing .ship").first().waitFor();
}

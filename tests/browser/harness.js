// The real server and real Chromium, over plain HTTP under a name that is not localhost, so that
// the page gets no more from the browser than it would on a local network.
//
// With SCREENSHOTS set to a folder, every audited screen is also saved there.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

import { Server } from "./server.js";

const PHONE = { width: 360, height: 640 };
export const PHONES = [PHONE, { width: 390, height: 720 }, { width: 640, height: 360 }];
const DESKTOP = { width: 1280, height: 800 };

/** The daily challenge of one day. */
export const NEW_YEARS_EVE = { noon: "2026-12-31T12:00Z", fleet: "I5 I6 I7 I8 I9 E3 F3 G3 H3 C6 D6 E6 H1 I1 J1 J2 J3".split(" ") };

/** For a browser that knows of no host but this one. */
export function launchOptions(host) {
  return {
    executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: [`--host-resolver-rules=MAP ${host} 127.0.0.1, MAP * ~NOTFOUND`, "--no-proxy-server", "--disable-quic", "--disable-gpu"],
  };
}

export const launch = (host) => chromium.launch(launchOptions(host));

/** Starts a server and a browser for the tests of one file. */
export function site(server = new Server()) {
  const contexts = [], complaints = [];
  let browser;

  /** A visitor with a browser of their own. */
  async function visit(path, { phone = false, prepare, ...options } = {}) {
    const viewport = phone ? PHONE : DESKTOP;
    const context = await browser.newContext({ viewport, hasTouch: phone, isMobile: phone, reducedMotion: "reduce", ...options });
    contexts.push(context);
    context.setDefaultTimeout(60_000);
    context.on("weberror", (error) => complaints.push(error.error().stack));
    context.on("console", (message) => /Security Policy|Trusted/.test(message.text()) && complaints.push(message.text()));
    context.on("request", (request) => new URL(request.url()).origin.includes(server.host) || request.url().startsWith("blob:") || complaints.push(request.url()));
    const page = await context.newPage();
    await prepare?.(page);
    await page.goto(server.url(path));
    return page;
  }

  before(async () => {
    await server.start();
    browser = await launch(server.host);
  });
  afterEach(async () => {
    await Promise.all(contexts.splice(0).map((context) => context.close()));
    assert.deepEqual(complaints.splice(0), [], "script errors, policy violations or outside requests");
  });
  after(async () => {
    await browser?.close();
    await server.remove();
  });
  return { visit, server };
}

/** Checks the screen with axe-core, in light and in dark, and that it needs no sideways scrolling. */
export async function audit(page, name) {
  if (!await page.evaluate(() => "axe" in window)) await page.evaluate(axe.source);
  const { width, height } = page.viewportSize();
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    if (process.env.SCREENSHOTS) {
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${width}x${height}-${colorScheme}.png`), fullPage: !await page.evaluate(() => matchMedia("(pointer: coarse)").matches), caret: "initial" });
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
export async function newGame(page, { opponent = "Computer", rules = "classic", level, name = "", clock = "None", first = "Mine" }) {
  await page.getByRole("radio", { name: opponent }).check();
  if (level) await page.getByRole("radio", { name: level }).check();
  if (rules) await page.getByLabel("Rules").selectOption(rules);
  await page.getByLabel("Turn clock").selectOption(clock);
  await page.getByLabel("First shot").selectOption(first);
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Your name").press("Enter");
  await page.locator(".stage").waitFor();
  if (opponent !== "Two here") await page.locator(".placing .ship").first().waitFor();
}

/** Takes the seat that `page` has invited to. */
export async function accept(page, name = "") {
  await page.getByLabel("Your name").fill(name);
  await press(page, "Join the game");
  await page.locator(".placing .ship").first().waitFor();
  return page;
}

export const invitationOf = (host) => host.getByLabel("Invitation link").inputValue();

/** Two friends who have placed their fleets, with the host to shoot. */
export async function duel(visit, terms = {}, device = {}) {
  const host = await visit("/", device);
  await newGame(host, { opponent: "A friend", name: "Ada", ...terms });
  const guest = await accept(await visit(await invitationOf(host), device), "Grace");
  for (const page of [host, guest]) await press(page, "Ready");
  await heading(host, "Your turn");
  await heading(guest, "Ada is aiming");
  return { host, guest };
}

export async function resign(page) {
  await press(page, "Resign");
  await page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
}

/** Waits until all of an element is on the screen, with nothing cut from it or lying over it. It scrolls nothing. */
export async function inView(locator) {
  const seen = locator.page().waitForFunction((element) => {
    const boxes = [...element.getClientRects()];
    const onTop = ({ left, right, top, bottom }) => [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y))
      // A disabled button lets the pointer through.
      || document.elementFromPoint((left + right) / 2, y) === element.parentElement);
    return boxes.length > 0 && boxes.every(onTop);
  }, await locator.elementHandle(), { timeout: 10_000 });
  await seen.catch(() => assert.fail(`${locator} is out of view`));
}

// What matters must be in view without scrolling, on small screens and with large text.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONES, accept, audit, cell, heading, inView, invitationOf, newGame, press, resign, site } from "./harness.js";

const { visit } = site();
const storyIsTold = (page) => page.locator(".story tbody").filter({ hasNotText: "…" }).waitFor({ state: "attached" });
const ENEMY = "Enemy waters";
const toTheEnd = (page) => page.evaluate(() => scrollTo(0, document.body.scrollHeight));

async function essentialsInView(page) {
  for (const part of ["h1", ".clock", ".words p", ".fire"]) await inView(page.locator(`.banner ${part}`));
}

for (const viewport of PHONES) {
  const device = { phone: true, viewport }, size = `${viewport.width}×${viewport.height}`;

  test(`a host who scrolled to the invitation sees the battle begin, and all of its news (${size})`, async () => {
    const host = await visit("/", device);
    await newGame(host, { opponent: "A friend", rules: "salvo", clock: "10 minutes" });
    await audit(host, "phone-placing");
    await inView(host.getByLabel("Invitation link"));
    const corner = () => cell(host, "Your fleet", "A1").boundingBox(), before = await corner();
    const guest = await accept(await visit(await invitationOf(host)), "Grace Brewster Murray Hopper");
    await host.getByText("Hopper has joined.").waitFor();
    assert.deepEqual(await corner(), before);
    await press(host, "Ready");
    await toTheEnd(host);
    await press(guest, "Ready");
    await heading(host, "Your turn");
    await essentialsInView(host);
    for (const corner of ["A1", "J10"]) await inView(cell(host, ENEMY, corner));

    for (const page of [host, guest]) {
      await heading(page, "Your turn");
      for (const at of ["A10", "C10", "E10", "G10", "I10"]) await cell(page, ENEMY, at).click();
      await press(page, "Fire 5/5");
    }
    await host.locator(".banner").getByText(/Hopper .*10/).waitFor();
    await audit(host, "phone-salvo");
    await toTheEnd(host);
    await essentialsInView(host);

    await resign(host);
    await inView(host.getByRole("heading", { name: "You lost" }));
    await inView(host.getByRole("button", { name: "Rematch" }));
    await storyIsTold(host);
    await audit(host, "phone-lost");
    await host.getByRole("link", { name: "Review the game" }).click();
    await inView(host.locator(".verdict"));
    await press(host, "Next shot");
    await inView(host.locator(".verdict"));
    await audit(host, "phone-review");
  });

  test(`a hint comes into view, and an open game is in view at home (${size})`, async () => {
    const page = await visit("/", device);
    await inView(page.getByRole("button", { name: "Play" }));
    await newGame(page, {});
    await press(page, "Ready");
    await heading(page, "Your turn");
    for (const waters of [ENEMY, "Your waters"]) for (const at of ["A1", "J10"]) await inView(cell(page, waters, at));
    await audit(page, "phone-battle");
    await toTheEnd(page);
    await press(page, "Hint");
    await inView(page.getByText(/^Try E5/));
    await inView(cell(page, ENEMY, "E5"));
    await audit(page, "phone-hint");
    await page.getByRole("link", { name: "Play", exact: true }).click();
    await inView(page.locator(".game-list a"));
    await audit(page, "phone-home");
  });
}

test("at 200% zoom the keyboard's cursor stays in view", async () => {
  for (const viewport of [{ width: 640, height: 300 }, { width: 400, height: 420 }]) {
    const page = await visit("/", { viewport });
    await newGame(page, {});
    await press(page, "Ready");
    await heading(page, "Your turn");
    await cell(page, ENEMY, "A1").focus();
    for (const [key, at] of [["0", "A10"], ["1", "A1"]]) {
      await page.keyboard.press(key);
      await inView(cell(page, ENEMY, at));
    }
  }
});

test("large text makes no screen wider than a phone", async () => {
  const page = await visit("/analysis#shots=A1:hit,B1:sunk=Destroyer", { phone: true });
  const browser = await page.context().newCDPSession(page);
  await browser.send("Page.setFontSizes", { fontSizes: { standard: 32, fixed: 26 } });
  await page.getByText("layouts fit").waitFor();
  await page.getByRole("radio", { name: "Sunk" }).check();
  await audit(page, "large-analysis");

  await page.getByRole("link", { name: "Students" }).click();
  const files = ["Player1.txt", "Player2.txt", "Player1.in", "Player2.in"].map((name) => ({ name: `b2200100_${name}`, mimeType: "text/plain", buffer: Buffer.from("1,Z;") }));
  await page.getByLabel("Drop or choose").setInputFiles(files.map((file) => file.name.endsWith(".txt") ? { ...file, buffer: Buffer.from("") } : file));
  await page.getByText("Download Battleship.out").waitFor();
  await audit(page, "large-students");

  await page.getByRole("link", { name: "Play", exact: true }).click();
  await heading(page, "Find the fleet");
  await audit(page, "large-home");
  await newGame(page, { rules: "salvo", clock: "10 minutes" });
  await audit(page, "large-placing");
  await press(page, "Ready");
  await heading(page, "Your turn");
  for (const at of ["A10", "C10", "E10", "G10", "I10"]) await cell(page, ENEMY, at).tap();
  await press(page, "Fire 5/5");
  await page.locator(".log li").nth(1).waitFor();
  await essentialsInView(page);
  await audit(page, "large-battle");
  await resign(page);
  await storyIsTold(page);
  await audit(page, "large-lost");
  await page.getByRole("link", { name: "Review the game" }).click();
  await page.locator(".verdict").waitFor();
  await audit(page, "large-review");
});

test("the invitation goes to the phone's own sheet for sharing", async () => {
  const prepare = (page) => page.addInitScript(() => { navigator.share = async ({ url }) => { window.shared = url; }; });
  const page = await visit("/", { phone: true, prepare });
  await newGame(page, { opponent: "A friend" });
  await inView(page.locator(".invitation").getByRole("button", { name: "Share" }));
  await page.locator(".invitation").getByRole("button", { name: "Share" }).click();
  assert.equal(await page.evaluate(() => window.shared), await invitationOf(page));
});

for (const device of [{ phone: true }, { viewport: { width: 1366, height: 640 } }]) {
  test(`a tall board fits the window, and a large volley's news leaves it in place (${device.phone ? "phone" : "laptop"})`, async () => {
    const rules = { rows: 12, columns: 6, touching: "allowed", sinkings: "by-class", turn: "salvo", volley: 20, fleet: [{ name: "Dinghy", length: 1, count: 20 }] };
    const page = await visit("/", { ...device, prepare: (page) => page.addInitScript((rules) => { localStorage["battleship.1.rules"] = rules; }, JSON.stringify(rules)) });
    await newGame(page, { rules: null, level: "Easy" });
    await press(page, "Ready");
    await heading(page, "Your turn");
    for (const at of ["A1", "F12"]) await inView(cell(page, ENEMY, at));
    const height = async () => (await page.locator(".banner").boundingBox()).height, before = await height();
    for (let shot = 0; shot < 20; shot++) await cell(page, ENEMY, `${"ABCDEF"[shot % 6]}${1 + Math.floor(shot / 6)}`).click();
    await press(page, "Fire 20/20");
    await page.locator(".banner").getByText(/Computer hit with \d+ of 20 shots/).waitFor();
    assert.equal(await height(), before);
    assert.doesNotMatch(await page.locator(".log").textContent(), /Dinghy and/);
    await audit(page, "tall");
  });
}

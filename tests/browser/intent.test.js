// Nothing happens that the player did not mean, and nothing that they chose is lost.

import assert from "node:assert/strict";
import { test } from "node:test";

import { accept, audit, cell, cellsWith, duel, heading, invitationOf, newGame, press, resign, site } from "./harness.js";

const { visit } = site();
const ENEMY = "Enemy waters";
const named = (page, name) => page.getByRole("button", { name, exact: true });

async function cancel(page) {
  await press(page, "Cancel the game");
  await page.getByRole("dialog").getByRole("button", { name: "Cancel the game" }).click();
  await heading(page, "Find the fleet");
}

async function lostByGuest(device) {
  const { host, guest } = await duel(visit, {}, device);
  await resign(guest);
  for (const page of [host, guest]) await page.locator(".actions:not([data-settling]) .rematch").waitFor();
  return { host, guest };
}

for (const phone of [false, true]) {
  test(`two who reach for Rematch together get one (${phone ? "phone" : "desktop"})`, async () => {
    const { host, guest } = await lostByGuest({ phone });
    const before = await named(guest, "Rematch").boundingBox();
    await named(host, "Rematch").dblclick();
    await guest.getByText("Ada offers a rematch.").waitFor();
    assert.deepEqual(await named(guest, "Accept the rematch").boundingBox(), before);
    await guest.mouse.click(before.x + before.width / 2, before.y + before.height / 2);
    for (const page of [host, guest]) await heading(page, "Place your fleet");
    await host.locator(".banner").getByText("You lead 1–0.").waitFor();
    await guest.locator(".banner").getByText("Ada leads 1–0.").waitFor();
  });
}

test("the second half of a double click does not press what the first put under it", async () => {
  const page = await visit("/analysis#shots=A1:miss,A2:miss,A3:miss");
  await page.getByText("layouts fit").waitFor();
  await named(page, "Remove shot 1, A1 miss").dblclick();
  assert.equal(new URL(page.url()).hash, "#rules=classic&shots=A2:miss,A3:miss");
});

test("nor does the second half of a double tap", async () => {
  const page = await visit("/analysis#shots=A1:miss,A2:miss,A3:miss", { phone: true });
  await page.getByText("layouts fit").waitFor();
  const remove = named(page, "Remove shot 1, A1 miss");
  await remove.scrollIntoViewIfNeeded();
  const { x, y } = await remove.boundingBox(), screen = await page.context().newCDPSession(page), start = Date.now() / 1000;
  // The taps carry their own times, so a busy machine cannot part them.
  for (const [index, type] of ["touchStart", "touchEnd", "touchStart", "touchEnd"].entries()) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchStart" ? [{ x: x + 16, y: y + 16 }] : [], timestamp: start + index * 0.06 });
  }
  await named(page, "Remove shot 1, A2 miss").waitFor();
  assert.equal(new URL(page.url()).hash, "#rules=classic&shots=A2:miss,A3:miss");
});

test("the first clock waits for a host who is in another app", async () => {
  const host = await visit("/", { phone: true });
  const setHidden = (hidden) => host.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
  await newGame(host, { opponent: "A friend", clock: "10 minutes" });
  const invitation = await invitationOf(host);
  await press(host, "Ready");
  await setHidden(true);
  const guest = await accept(await visit(invitation));
  await press(guest, "Ready");
  await guest.getByText("The clock starts once both players have the game in sight.").waitFor();
  await setHidden(false);
  await guest.getByRole("timer").waitFor();
});

test("a host whose friend never places a fleet can cancel, and the friend is told", async () => {
  const host = await visit("/");
  await newGame(host, { opponent: "A friend", name: "Ada" });
  const guest = await accept(await visit(await invitationOf(host)));
  await press(host, "Ready");
  await heading(host, "Waiting for Player 2");
  await cancel(host);
  await heading(guest, "Game with Ada");
  await guest.getByText("Cancelled before the battle.").waitFor();
});

test("a cancelled rematch says whose it was, and who cancelled it", async () => {
  const { host, guest } = await lostByGuest({ phone: true });
  await press(host, "Rematch");
  await press(guest, "Accept the rematch");
  await heading(host, "Place your fleet");
  await cancel(guest);
  await heading(host, "Rematch with Grace");
  await host.getByText("Grace cancelled it.").waitFor();
  await audit(host, "rematch-cancelled");
  await host.getByRole("link", { name: "Back to the last game" }).click();
  await host.getByText("Grace cancelled the rematch.").waitFor();
  await press(host, "Rematch");
  await press(host, "Withdraw the offer");
  await host.getByRole("link", { name: "Play", exact: true }).click();
  await host.getByText(/Grace cancelled it · /).waitFor();
});

test("seats keep their dates and their order on another device", async () => {
  const page = await visit("/");
  for (const [day, rules] of [["2026-03-01", "salvo"], ["2026-05-09", "german"], ["2026-07-20", "classic"]]) {
    await page.clock.setFixedTime(day);
    await newGame(page, { rules });
    if (rules !== "salvo") await resign(page).then(() => heading(page, "You lost"));
    await page.getByRole("link", { name: "Play", exact: true }).click();
  }
  const list = async (page) => {
    await heading(page, "Finished games");
    return page.locator(".game-list li").allTextContents();
  };
  const here = await list(page);
  await page.getByRole("link", { name: "another device" }).click();
  const link = await page.getByLabel("Link to your games").inputValue(), other = await visit(link);
  await press(other, "Add 3 games");
  assert.deepEqual(await list(other), here);

  const bookmark = await visit(link.replace(/\.(one|two)\.\w+\./g, ".$1."));
  await press(bookmark, "Add 3 games");
});

test("a half-typed square never fires elsewhere", async () => {
  const page = await visit("/");
  await newGame(page, { level: "Easy" });
  await press(page, "Ready");
  await heading(page, "Your turn");
  await cell(page, ENEMY, "D2").focus();
  for (const keys of ["g\n", "9\n", "k5\n", "b11\n", "z\n"]) {
    await page.keyboard.type(keys);
    await page.getByText(`${keys.trim().toUpperCase()} is no square`).waitFor();
  }
  await page.keyboard.type("g 9\n");
  await page.locator(".log li").nth(1).waitFor();
  assert.deepEqual(await cellsWith(page, ENEMY, "data-mark"), ["G9"]);
});

test("a volley's picks outlast one too many, and a reload", async () => {
  const page = await visit("/"), picks = ["A1", "B2", "C3", "D4", "E5"];
  await newGame(page, { rules: "salvo" });
  await press(page, "Ready");
  await heading(page, "Your turn");
  for (const at of [...picks, "F6"]) await cell(page, ENEMY, at).click();
  await page.getByText("All 5 shots are aimed.").waitFor();
  await page.reload();
  await named(page, "Fire 5/5").waitFor();
  assert.deepEqual(await cellsWith(page, ENEMY, "data-aimed"), picks);
});

test("rules of one's own outlast another set, and a reload", async () => {
  const page = await visit("/");
  await page.getByLabel("Rules").selectOption("own");
  await page.getByLabel("Rows").fill("12");
  await page.getByLabel("Touching").focus();
  await page.getByLabel("Your name").fill("Ada");
  await page.reload();
  await page.getByLabel("Rules").selectOption("german");
  await page.getByRole("link", { name: "Analysis" }).click();
  await heading(page, "Analysis board");
  await page.getByLabel("Rules").selectOption("own");
  await page.getByLabel("Touching").selectOption("corners");
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await heading(page, "Find the fleet");
  await page.getByLabel("Rules").selectOption("own");
  assert.deepEqual([await page.getByLabel("Rows").inputValue(), await page.getByLabel("Your name").inputValue()], ["12", "Ada"]);
  await press(page, "Start again from German");
  assert.equal(await page.getByLabel("Touching").inputValue(), "never");
});

test("an invitation that was cut short says so before a name is typed", async () => {
  const host = await visit("/");
  await newGame(host, { opponent: "A friend", name: "Ada" });
  const invitation = await invitationOf(host);
  for (const link of [invitation.split("#")[0], invitation.slice(0, -2)]) await heading(await visit(link), "This link was cut short");
});

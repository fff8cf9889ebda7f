import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { audit, board, cell, cellsWith, heading, newGame, press, site } from "./harness.js";

const { visit, start, kill } = site();
const ENEMY = "Enemy waters", OWN = "Your waters";

async function accept(invitation, name, options) {
  const guest = await visit(invitation, options);
  await guest.getByLabel("Your name").fill(name);
  if (options?.phone) await audit(guest, "join");
  await press(guest, "Join the game");
  await guest.locator(".placing .ship").first().waitFor();
  return guest;
}

test("two browsers play a whole game before a spectator, through a reload and a restart", async () => {
  const host = await visit("/");
  assert.equal(await host.evaluate(() => isSecureContext || "clipboard" in navigator), false);
  await newGame(host, { opponent: "A friend", name: "<b>Ada</b>" });
  await audit(host, "invite");
  const invitation = await host.getByLabel("Invitation link").inputValue();
  const watchLink = await host.getByLabel("Link for spectators").inputValue();
  await host.locator(".invitation").getByRole("button").click();
  await host.getByRole("button", { name: "Copied" }).waitFor();

  // Someone who only opens the invitation, as a preview does, leaves the seat free.
  const spectator = await visit(invitation);
  await heading(spectator, "<b>Ada</b> invites you");
  const guest = await accept(invitation, "Grace", { phone: true });
  await spectator.reload();
  await heading(spectator, "The seat is taken");
  await spectator.goto(watchLink);

  await press(host, "Ready");
  await heading(host, "Waiting for Grace");
  await press(guest, "Ready");
  await heading(host, "Your turn");
  await heading(guest, "<b>Ada</b> is aiming");
  assert.match(await host.title(), /Your turn/);
  assert.doesNotMatch(await guest.title(), /Your turn/);
  assert.equal(await host.getByRole("button", { name: "Hint" }).count(), 0);
  assert.equal(await spectator.locator(".ship").count(), 0);

  const targets = await cellsWith(guest, OWN, "data-ship");
  const replies = (await cellsWith(host, OWN, "data-cell")).filter((_, index) => index % 6 === 0);
  for (const [turn, target] of targets.entries()) {
    await cell(host, ENEMY, target).click();
    if (turn === targets.length - 1) break;
    await heading(host, "Grace is aiming");
    await heading(guest, "Your turn");
    const reply = cell(guest, ENEMY, replies[turn]);
    await reply.tap();
    assert.deepEqual(await cellsWith(guest, ENEMY, "data-aimed"), [replies[turn]]);
    assert.equal((await cellsWith(guest, ENEMY, "data-mark")).length, turn, "one tap only aims");
    if (turn === 12) await audit(guest, "battle");
    if (turn === 8) {
      // The shot is fired into a dead connection, and lands once the server is back.
      await kill();
      await heading(guest, "Reconnecting");
      await audit(guest, "offline");
      await reply.tap();
      await start();
    } else {
      await reply.tap();
    }
    await heading(host, "Your turn");
    if (turn === 4) {
      await guest.goto("about:blank");
      await host.getByText("Grace is away").waitFor();
      await guest.goBack();
      await host.getByText("Grace is connected").waitFor();
      await host.reload();
      await heading(host, "Your turn");
    }
    if (turn === 12) {
      await audit(host, "battle");
      await audit(spectator, "watching");
    }
  }
  await heading(host, "You won");
  await heading(guest, "You lost");
  await heading(spectator, "<b>Ada</b> won");
  assert.equal(await spectator.locator(".log li").count(), 33);
  assert.equal(await spectator.locator(".ship").count(), 10);
  await audit(host, "won");
  await audit(guest, "lost");

  const download = host.waitForEvent("download");
  await host.getByRole("link", { name: "Download the record" }).click();
  const record = await (await download).path();
  const { players, events } = JSON.parse(readFileSync(record, "utf8"));
  assert.deepEqual([players.one.name, events.length], ["<b>Ada</b>", 33]);

  for (const page of [host, guest]) {
    await page.getByRole("link", { name: "Review the game" }).click();
    await page.getByRole("slider").fill("9");
    await page.getByText(`10. ${page === host ? targets[9] : replies[9]}:`).waitFor();
    assert.equal((await cellsWith(page, "The odds before the shot", "data-mark")).length, 9);
    await page.getByText("17 hits in 17 shots").waitFor();
    await audit(page, "review");
    await page.getByRole("link", { name: "Back to the game" }).click();
  }

  await press(guest, "Rematch");
  await press(host, "Accept the rematch");
  for (const page of [host, guest]) await press(page, "Ready");
  await heading(guest, "Your turn");
  await heading(spectator, "Grace is aiming");

  for (const page of [host, guest]) {
    await page.getByRole("link", { name: "Play", exact: true }).click();
    await page.locator(".game-list li").first().waitFor();
    await audit(page, "games");
  }
  assert.deepEqual(await guest.locator(".game-list .chip").allTextContents(), ["Your turn", "You lost"]);
});

test("a second tab shares the seat, and resigning asks first", async () => {
  const host = await visit("/", { phone: true });
  await newGame(host, { opponent: "A friend", clock: "10 minutes", name: "W".repeat(30) });
  await audit(host, "invite");
  const invitation = await host.getByLabel("Invitation link").inputValue();
  await press(host, "Ready");
  await heading(host, "Waiting for an opponent");
  await audit(host, "waiting");
  const guest = await accept(invitation, "");
  await press(guest, "Ready");

  const tab = await host.context().newPage();
  await tab.goto(invitation);
  await cell(tab, ENEMY, "C3").tap();
  await audit(tab, "clock");
  await press(tab, "Fire at C3");
  await board(host, ENEMY).locator("[data-cell=C3][data-mark]").waitFor();
  assert.match(await guest.getByRole("timer").textContent(), /^(10:00|[89]:\d\d)$/);

  await press(guest, "Resign");
  await audit(guest, "resign");
  await press(guest, "Keep playing");
  await heading(guest, "Your turn");
  await press(guest, "Resign");
  await guest.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  for (const page of [host, tab]) await page.getByText("Player 2 resigned.").waitFor();
});

test("a cancelled invitation says that it is gone", async () => {
  const host = await visit("/");
  await newGame(host, { opponent: "A friend" });
  const invitation = await host.getByLabel("Invitation link").inputValue();
  await press(host, "Cancel the game");
  await host.getByRole("dialog").getByRole("button", { name: "Cancel the game" }).click();
  await heading(host, "Find the fleet");
  assert.equal(await host.locator(".game-list").count(), 0);
  const guest = await visit(invitation, { phone: true });
  await heading(guest, "No such game");
  await audit(guest, "gone");
});

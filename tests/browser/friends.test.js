import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { accept, audit, board, cell, cellsWith, duel, heading, invitationOf, newGame, press, resign, site } from "./harness.js";

const { visit, server } = site();
const ENEMY = "Enemy waters", OWN = "Your waters";

test("two browsers play a whole game before a spectator, through a reload and a restart", async () => {
  const host = await visit("/");
  assert.equal(await host.evaluate(() => isSecureContext || "clipboard" in navigator), false);
  await newGame(host, { opponent: "A friend", name: "<b>Ada</b>" });
  await audit(host, "invite");
  const invitation = await invitationOf(host);
  const watchLink = await host.getByLabel("Link for spectators").inputValue();
  await Promise.all([host.getByRole("button", { name: "Copied" }).waitFor(), host.locator(".invitation").getByRole("button").click()]);

  // Someone who only opens the invitation, as a preview does, leaves the seat free.
  const spectator = await visit(invitation);
  await heading(spectator, "<b>Ada</b> invites you");
  const guest = await visit(invitation, { phone: true });
  await heading(guest, "invites you");
  await audit(guest, "join");
  await accept(guest, "Grace");
  await heading(spectator, "The seat is taken");
  await spectator.goto(watchLink);

  await press(host, "Ready");
  await heading(host, "Waiting for Grace");
  await press(guest, "Ready");
  await heading(host, "Your turn");
  for (const page of [guest, spectator]) await heading(page, "<b>Ada</b> is aiming");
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
      await server.kill();
      await heading(guest, "Reconnecting");
      await audit(guest, "offline");
      await reply.tap();
      await guest.getByText(`Your shot at ${replies[turn]} has not been confirmed`).waitFor();
      await server.start();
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
  await guest.locator(".banner").getByText(new RegExp(`sank the \\w+ at ${targets.at(-1)}`)).waitFor();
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
    await page.getByText("17 shots: par").waitFor();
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
  const invitation = await invitationOf(host);
  await press(host, "Ready");
  await heading(host, "Waiting for an opponent");
  await audit(host, "waiting");
  const guest = await accept(await visit(invitation));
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
  await resign(guest);
  for (const page of [host, tab]) await page.getByText("Player 2 resigned.").waitFor();
});

test("a cancelled invitation says that it is gone", async () => {
  const host = await visit("/");
  await newGame(host, { opponent: "A friend" });
  const invitation = await invitationOf(host);
  await press(host, "Cancel the game");
  await host.getByRole("dialog").getByRole("button", { name: "Cancel the game" }).click();
  await heading(host, "Find the fleet");
  assert.equal(await host.locator(".game-list li").count(), 0);
  const guest = await visit(invitation, { phone: true });
  await heading(guest, "No such game");
  await audit(guest, "gone");
});

test("a friend gets a name of their own, and the battle closes the question of cancelling", async () => {
  const host = await visit("/");
  await newGame(host, { opponent: "A friend", name: "Zoë" });
  const guest = await accept(await visit(await invitationOf(host)), "zoe\u0308");
  await host.getByText("zoë (2) is placing a fleet.").waitFor();
  await press(host, "Ready");
  await press(host, "Cancel the game");
  await press(guest, "Ready");
  await host.getByRole("dialog").waitFor({ state: "hidden" });
  await heading(host, "Your turn");
});

test("the first clock waits for a host who has gone home, and their list calls them back", async () => {
  const host = await visit("/", { phone: true });
  await host.getByLabel("Turn clock").selectOption("3 minutes");
  await host.getByText("runs out of time loses").waitFor();
  await newGame(host, { opponent: "A friend", clock: "3 minutes" });
  const guest = await visit(await invitationOf(host));
  await press(host, "Ready");
  await heading(host, "Waiting for an opponent");
  await host.getByRole("link", { name: "Play", exact: true }).click();
  await host.getByText("Waiting", { exact: true }).waitFor();

  await guest.getByText("runs out of time loses").waitFor();
  await press(await accept(guest), "Ready");
  await guest.getByText("The clock starts once both players have the game in sight.").waitFor();
  assert.ok(await guest.getByRole("timer").isHidden());
  await host.getByRole("link", { name: /Your turn/ }).waitFor();
  assert.match(await host.title(), /Your turn/);
  await host.getByRole("link", { name: /Your turn/ }).click();
  await guest.getByRole("timer").waitFor();
});

test("a shot and a resignation made offline outlast the page, and no socket is tried meanwhile", async () => {
  const { host, guest } = await duel(visit);
  const address = host.url();
  let sockets = 0, checks = 0;
  host.on("websocket", () => sockets++);
  host.on("request", (request) => request.url().endsWith("/healthz") && checks++);
  await server.kill();
  await heading(host, "Reconnecting");
  await cell(host, ENEMY, "E5").click();
  while (checks < 3) await host.waitForRequest("**/healthz");
  assert.equal(sockets, 0);
  await resign(host);
  await host.getByText("Your resignation has not been confirmed").waitFor();
  await host.goto("about:blank");
  await server.start();
  await host.goto(address);
  await guest.getByText("Ada resigned.").waitFor();
  assert.deepEqual(await cellsWith(guest, OWN, "data-mark"), ["E5"]);
});

test("a list that could not be loaded can be tried again", async () => {
  const page = await visit("/");
  await newGame(page, {});
  await page.route("**/api/ask", (route) => route.request().postDataJSON().type === "summary" ? route.abort() : route.continue());
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await page.getByText("Could not be loaded").waitFor();
  await audit(page, "unloaded");
  const retry = await page.getByRole("button", { name: "Try again" }).elementHandle();
  await page.unrouteAll();
  await retry.dispatchEvent("click");
  await page.getByRole("link", { name: /Place your fleet/ }).waitFor();
});

test("a rematch is seen from the review and home, and can be declined, withdrawn or called off", async () => {
  const { host, guest } = await duel(visit, {}, { phone: true });
  for (let taps = 0; taps < 2; taps++) await cell(host, ENEMY, "A1").tap();
  await heading(guest, "Your turn");
  await resign(guest);
  await guest.getByRole("link", { name: "Review the game" }).click();
  await press(host, "Rematch");
  await guest.getByText("Ada offers a rematch.").waitFor();
  await audit(guest, "review-offer");
  await press(guest, "Decline");
  await host.getByText("Grace declined the rematch.").waitFor();

  await guest.getByRole("link", { name: "Play", exact: true }).click();
  await press(host, "Rematch");
  await host.getByText("Grace has left. Your offer will wait").waitFor();
  await audit(host, "offered");
  await guest.getByText("Offers a rematch").waitFor();
  await press(host, "Withdraw the offer");
  await guest.getByText("You lost").waitFor();

  await press(host, "Rematch");
  await host.getByRole("button", { name: "Withdraw the offer" }).waitFor();
  await host.goto("about:blank");
  await guest.getByText("Offers a rematch").click();
  await guest.getByText("Ada offers a rematch, but has left for now.").waitFor();
  await audit(guest, "offer");
  await press(guest, "Accept the rematch");
  await guest.getByText("Ada is away.").waitFor();
  await press(guest, "Cancel the game");
  await guest.getByRole("dialog").getByRole("button", { name: "Cancel the game" }).click();
  await heading(guest, "Finished games");
  assert.deepEqual(await guest.locator(".game-list .chip").allTextContents(), ["You lost"]);
  await guest.getByText("You lost").click();
  await press(guest, "Rematch");
  await guest.getByRole("button", { name: "Withdraw the offer" }).waitFor();
});

test("on a dead link a fleet that was sent is covered, stays as it was, and is said to be on its way", async () => {
  const page = await visit("/");
  const held = [];
  let isDead = false;
  await page.routeWebSocket(/socket/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => isDead ? held.push(() => server.send(message)) : server.send(message));
  });
  await page.reload();
  await newGame(page, { opponent: "Two here", name: "Ada", clock: "10 minutes" });
  await press(page, "I am Ada");
  await page.locator(".placing .ship").first().waitFor();
  const sent = await cellsWith(page, "Your fleet", "data-ship");
  isDead = true;
  await press(page, "Ready");
  assert.ok(await page.locator(".placing .ship").first().isHidden());
  await Promise.all([page.waitForResponse((response) => response.request().postDataJSON()?.type === "shuffle-fleet"), press(page, "Shuffle")]);
  await page.getByText("Your fleet has not been confirmed").waitFor();
  assert.deepEqual(await cellsWith(page, "Your fleet", "data-ship"), sent);
  isDead = false;
  for (const send of held) send();
  await press(page, "I am Player 2");
  await press(page, "Ready");
  await heading(page, "Ada’s turn");
  assert.ok(await page.getByRole("timer").isHidden(), "Ada may still be looking away");
  await page.locator(".far .active [data-cell=A1]").click();
  await page.getByRole("timer").waitFor();
});

test("under Battle of Ships the last shot of the round is announced, and can draw", async () => {
  const { host, guest } = await duel(visit, { rules: "battle-of-ships" });
  const [atGuest, atHost] = await Promise.all([guest, host].map((page) => cellsWith(page, OWN, "data-ship")));
  for (const [turn, target] of atGuest.entries()) {
    await heading(host, "Your turn");
    await cell(host, ENEMY, target).click();
    await heading(guest, "Your turn");
    if (turn === atGuest.length - 1) await guest.getByText("One last shot: a hit draws the game.").waitFor();
    await cell(guest, ENEMY, atHost[turn]).click();
    await host.locator(".log li").nth(2 * turn + 1).waitFor();
  }
  await heading(host, "A draw");
});

test("two players share one device, and no fleet shows in the battle", async () => {
  const page = await visit("/", { phone: true });
  await page.getByRole("radio", { name: "Two here" }).check();
  await page.getByLabel("Second player").fill("Grace");
  await audit(page, "two-here");
  await newGame(page, { opponent: "Two here", name: "Ada" });
  const fleets = [];
  for (const name of ["Ada", "Grace"]) {
    await heading(page, `Over to ${name}`);
    assert.equal(await page.locator(".ship").count(), 0);
    await audit(page, "hand-over");
    await press(page, `I am ${name}`);
    await page.locator(".placing .ship").first().waitFor();
    fleets.push(await cellsWith(page, "Your fleet", "data-ship"));
    await press(page, "Ready");
  }
  assert.notDeepEqual(fleets[0], fleets[1]);
  for (const [name, waters, at] of [["Ada", "Second", fleets[1][0]], ["Grace", "First", fleets[0][0]]]) {
    await heading(page, `${name}’s turn`);
    await page.locator(`.far .active [aria-label="${waters} player's waters"] [data-cell=${at}]`).tap();
    await press(page, `Fire at ${at}`);
    await page.locator(".banner").getByText(`${name} hit at ${at}.`).waitFor();
    assert.equal(await page.locator(".ship").count(), 0);
  }
  await page.reload();
  await heading(page, "Ada’s turn");
  await audit(page, "shared");
  assert.equal(await page.locator(".ship").count(), 0);
  await resign(page);
  await heading(page, "Grace won");
  await press(page, "Rematch");
  await heading(page, "Over to Ada");
});

test("a link takes seats to another device, and replaces none that is there", async () => {
  const { host, guest } = await duel(visit);
  await host.getByRole("link", { name: "another device" }).click();
  const link = await host.getByLabel("Link to your games").inputValue();
  await audit(host, "seats");
  await guest.goto(link);
  await guest.getByText("This browser has the other seat in 1 game").waitFor();

  const phone = await visit(link.slice(0, -3), { phone: true });
  await phone.getByText("cut short").waitFor();
  await phone.goto(link);
  await press(phone, "Add 1 game");
  await phone.getByRole("link", { name: /Grace.*Your turn/ }).click();
  await heading(phone, "Your turn");
});

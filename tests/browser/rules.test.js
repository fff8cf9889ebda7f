import assert from "node:assert/strict";
import { test } from "node:test";

import { accept, audit, board, cell, cellsWith, heading, invitationOf, newGame, press, site } from "./harness.js";

const { visit } = site();
const ENEMY = "Enemy waters", BOARD = "Analysis board";

/** Takes each hint until the game ends, and gives the log. */
async function playOut(page, halfway) {
  const hint = page.getByRole("button", { name: "Hint", disabled: false }), review = page.getByRole("link", { name: "Review" });
  for (let shots = 0; ; shots++) {
    await hint.or(review).waitFor();
    if (await review.isVisible()) return (await page.locator(".log li").allTextContents()).join("\n");
    if (shots === 15) await audit(page, halfway);
    await hint.click();
    await board(page, ENEMY).locator("[data-best]:not([data-mark])").waitFor();
    const [best] = await cellsWith(page, ENEMY, "data-best");
    await cell(page, ENEMY, best).click();
    await board(page, ENEMY).locator(`[data-cell=${best}][data-mark]`).waitFor();
  }
}

for (const [rules, told] of [["hasbro", /You hit the Patrol Boat/], ["german", /You sank a ship/], ["sea-battle-8", /You sank the Cruiser/], ["sea-battle-9", /You sank the Cruiser/]]) {
  test(`${rules} is played to its end and reviewed`, async () => {
    const page = await visit("/");
    await newGame(page, { rules, level: "Easy" });
    await press(page, "Ready");
    assert.match(await playOut(page, rules), told);
    await page.getByRole("link", { name: "Review" }).click();
    await page.getByText("Shots lost", { exact: true }).first().waitFor();
    await audit(page, `${rules}-review`);
  });
}

test("Hasbro's letters go down the side, and the arrows follow", async () => {
  const page = await visit("/analysis#rules=hasbro&shots=B1:hit=Carrier");
  await page.getByText("layouts fit").waitFor();
  const [a1, b1] = await Promise.all(["A1", "B1"].map((at) => cell(page, BOARD, at).boundingBox()));
  assert.ok(a1.x === b1.x && a1.y < b1.y);
  await cell(page, BOARD, "A1").focus();
  for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
  await board(page, BOARD).getByLabel("A2, miss").waitFor();
  assert.equal(await cell(page, BOARD, "B1").getAttribute("data-letter"), "C");
  await audit(page, "analysis-hasbro");
});

test("rules of one's own are checked as they are typed, and shown to a friend", async () => {
  const host = await visit("/", { phone: true });
  const enter = async (input, text) => {
    await input.fill(text);
    await input.blur();
  };
  await host.getByLabel("Rules").selectOption("own");
  await enter(host.getByLabel("Rows"), "2");
  await host.getByLabel("Touching").selectOption("never");
  await host.getByText("cannot fit").waitFor();
  await enter(host.getByLabel("Rows"), "12");
  await host.getByLabel("Touching").selectOption("corners");
  await host.getByLabel("Turn", { exact: true }).selectOption("salvo");
  await enter(host.getByLabel("Shots in a volley"), "2");
  await press(host, "Add a ship");
  await enter(host.getByLabel("Name", { exact: true }).last(), "<b>Tug</b>");
  await host.getByText("The fleet fits.").waitFor();
  await audit(host, "own-rules");
  await newGame(host, { opponent: "A friend", rules: null, name: "Ada" });

  const guest = await visit(await invitationOf(host));
  await guest.getByText(/12 rows by 10 columns.*<b>Tug<\/b> of 2.*only at corners.*volley has 2 shots/).waitFor();
  await audit(guest, "own-rules-invitation");
  await accept(guest);
  for (const page of [host, guest]) await press(page, "Ready");
  await heading(host, "Your turn: 2 shots");
  await audit(host, "own-rules-battle");
});

test("the analysis board keeps rules of one's own in its address", async () => {
  const page = await visit("/analysis#rules=classic&shots=A1:miss");
  const remove = await page.getByRole("button", { name: /^Remove shot 1/ }).elementHandle();
  await page.getByLabel("Rules").selectOption("own");
  await page.getByLabel("Touching").selectOption("never");
  await page.locator(".answer:not([aria-busy])").getByText("layouts fit").waitFor();
  // It is still the same button, so an answer that comes during a press does not undo it.
  await remove.click();
  await page.reload();
  await page.getByText("3,851,502,784 layouts fit").waitFor();
  await audit(page, "analysis-own-rules");
});

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { PHONES, audit, cellsWith, heading, launch, press } from "./harness.js";
import { BINARY } from "./server.js";

const folder = mkdtempSync(join(tmpdir(), "contest-"));
const MARKUP = "<!--<script><img src=x onerror=alert(1)> & co";
const run = (...words) => execFileSync(BINARY, ["arena", ...words], { cwd: folder, encoding: "utf8", stdio: "pipe" });
let browser, results;

before(async () => {
  for (const name of ["ada", MARKUP]) run("new", "python", `entries/${name}`);
  const path = join(folder, "entries/ada/bot.py");
  writeFileSync(path, readFileSync(path, "utf8").replace("        random.seed", '        assert message.get("opponent") != "hunter", "</script>"\n        random.seed'));
  cpSync(path, join(folder, "entries/stray/main.py"));
  const sandbox = process.platform === "linux" ? [] : ["--no-sandbox"];
  results = JSON.parse(run(..."contest entries --out out --games 20 --seed 1 --move-ms 0 --with hunter --with density --json".split(" "), ...sandbox));
  rmSync(join(folder, "out/state"), { recursive: true });
  browser = await launch("127.0.0.1");
});
after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

for (const viewport of [{ width: 1280, height: 800 }, PHONES[0]]) {
  test(`a contest's page works from a disk, ${viewport.width} wide`, async () => {
    const page = await browser.newPage({ viewport, reducedMotion: "reduce" }), complaints = [];
    page.on("pageerror", (error) => complaints.push(error.stack));
    page.on("request", (request) => /^(file:.*\/out\/(index|replays)|data:)/.test(request.url()) || complaints.push(request.url()));
    await page.goto(pathToFileURL(join(folder, "out/index.html")).href);
    const ranking = page.getByRole("region", { name: "Ranking" });
    const byScore = results.bots.toSorted((a, b) => b.score.value - a.score.value);
    assert.deepEqual(await ranking.getByRole("link").allTextContents(), byScore.map(({ name }) => name));
    await ranking.getByText(`${(100 * byScore[0].score.value).toFixed(1)}%`).first().waitFor();
    await page.getByText("it holds main.py").waitFor();
    await audit(page, "contest");

    // The later of two bots has the other side of their pairing's score.
    const { score } = results.pairings.find(({ bot, opponent }) => bot === "density" && opponent === "hunter");
    const square = page.getByRole("region", { name: "Cross-table" }).locator('a[href="#bot=hunter&against=density"]');
    assert.equal(await square.textContent(), String(Math.round(100 * (1 - score.value))));
    await square.click();
    await heading(page, "hunter against density");
    assert.equal(await page.getByRole("option").count(), 12);
    await page.getByRole("combobox").selectOption({ index: 11 });
    await page.reload();
    await press(page, "Last move");
    const winner = (await page.locator("option:checked").textContent()).match(/^Game 120: (\w+) wins$/)[1];
    const loser = winner === "hunter" ? "density" : "hunter";
    assert.equal((await cellsWith(page, `${loser}’s board`, "data-mark=wreck")).length, 17);
    assert.equal((await cellsWith(page, `${winner}’s board`, "data-ship")).length, 17);
    await audit(page, "contest-replay");

    await page.getByRole("link", { name: "← Ranking" }).click();
    await ranking.getByRole("link", { name: "ada" }).click();
    await heading(page, "crash: 20 games");
    await page.getByText("AssertionError: </script>").waitFor();
    const shares = await page.getByRole("grid", { name: "Where its ships lay" }).getByRole("gridcell").allTextContents();
    assert.ok(Math.abs(shares.reduce((sum, share) => sum + Number(share), 0) - 1700) <= 50);
    await audit(page, "contest-bot");
    await page.getByRole("link", { name: /^Game / }).first().click();
    await page.getByText("ada forfeits. It exited with status 1.").waitFor();
    assert.deepEqual(complaints, []);
  });
}

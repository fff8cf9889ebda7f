// WebAssembly must give what the command does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { BINARY } from "../browser/server.js";
import { ask, call } from "./engine.js";

const { rules: SETS, levels } = ask({ type: "options" });

test("the odds are the same under every rule set, whether counted or sampled", () => {
  for (const { name: rules } of SETS) {
    for (const shots of [[], ["E5:miss", "C3:miss", "B7:miss", "G2:miss"]]) {
      const native = JSON.parse(execFileSync(BINARY, ["solve", "--json", "--seed", "0", "--rules", rules, ...shots]));
      const { best, best_odds, stderr } = ask({ type: "odds", rules, shots });
      assert.deepEqual({ best, best_odds, stderr }, { best: native.best, best_odds: Math.max(...native.odds.flat()), stderr: native.stderr ?? 0 }, rules);
    }
  }
});

/** The person shoots in reading order. Returns the save from before the first shot, and the one at the end. */
function playOut(rules, computer, seed) {
  let game = call({ type: "begin", terms: { rules: rules.name, computer, first: "two" } }, seed), start;
  const change = (action) => ([game = game] = call({ type: "change", game, action }));
  const ships = ask({ type: "shuffle-fleet", rules: rules.name }, seed).ships.map(({ name, at, direction }) => ({ name, at, direction }));
  change({ type: "obey", request: { type: "place", ships } });
  const cells = Array.from({ length: rules.rows * rules.columns }, (_, at) => String.fromCharCode(65 + at % rules.columns) + (1 + Math.floor(at / rules.columns)));
  for (const typed = []; ;) {
    start ??= game.save;
    const { update: { ending, turn, played }, duty } = call({ type: "look", game, since: 0 });
    if (ending) return { start, typed, end: game.save };
    if (duty?.type === "move-bot") change({ type: "move-bot", memories: [] });
    else change({ type: "obey", request: { type: "fire", number: played + 1, cells: typed[typed.push(cells.splice(0, turn.shots)) - 1] } });
  }
}

test("each bot places the same fleet and fires the same shots as in the terminal", (t) => {
  const classic = SETS.find(({ name }) => name === "classic");
  const games = [...levels.map(({ name }) => [classic, name]), ...SETS.map((rules) => [rules, "admiral"])];
  for (const [seed, [rules, bot]] of games.entries()) {
    const folder = mkdtempSync(join(tmpdir(), "battleship-")), { start, typed, end } = playOut(rules, bot, seed);
    t.after(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, "start.json"), start);
    const input = typed.map((cells) => `${cells.join(" ")}\n`).join("");
    execFileSync(BINARY, ["play", "--resume", "start.json"], { cwd: folder, input, env: { BATTLESHIP_DATA_DIR: folder } });
    const [saved] = readdirSync(join(folder, "games")).filter((name) => name.endsWith(".json"));
    assert.deepEqual(JSON.parse(end), JSON.parse(readFileSync(join(folder, "games", saved))), `${bot} under ${rules.name}`);
  }
});

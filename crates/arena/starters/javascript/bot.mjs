// A Battleship bot. Make `priority` cleverer, and print only with console.error.
import { createInterface } from "node:readline";
import { stdin, stdout } from "node:process";

/** @typedef {{row: number, column: number}} Cell Both count from 0. */
/** @typedef {Cell & {ship?: string}} Sinking */
/** @typedef {{touching: string, fleet: {name: string, length: number, count: number}[]}} Rules */
const KNOWN = {
  touching: ["allowed", "corners", "never"],
  sinkings: ["by-class", "every-hit", "unnamed", "silent"],
  turn: ["one-shot", "again-on-hit", "salvo"],
};

/** The cell with the highest priority is shot next. Ties fall at random.
 * `sunk` has each hit that sank a ship, with the ship's name if the rules tell it.
 * @type {(cell: Cell, hits: Cell[], misses: Cell[], sunk: Sinking[]) => number} */
const priority = (_cell, _hits, _misses, _sunk) => 0;

let state = 1; // Math.random takes no seed, and a seed lets any game be replayed.
const random = (/** @type {number} */ below) => (state = (state * 48271) % 2147483647) % below;
const name = (/** @type {Cell} */ cell) => String.fromCharCode(65 + cell.column) + (cell.row + 1);
const answer = (/** @type {object} */ fields) => stdout.write(JSON.stringify(fields) + "\n");

/** Drops the ships at random, and starts again if one finds no room.
 * @type {(rules: Rules, board: Cell[]) => object[]} */
function place(rules, board) {
  const margin = KNOWN.touching.indexOf(rules.touching); // steps: to a side, and then to a corner
  const ships = [];
  let free = board;
  for (const ship of rules.fleet.flatMap((kind) => Array(kind.count).fill(kind))) {
    for (let tries = 0; ; tries++) {
      if (tries === 10_000) return place(rules, board);
      const at = board[random(board.length)];
      const [height, width] = random(2) ? [ship.length, 1] : [1, ship.length];
      const within = (/** @type {Cell} */ { row, column }, /** @type {number} */ steps) => {
        const down = Math.max(at.row - row, 0, row - at.row - height + 1);
        const across = Math.max(at.column - column, 0, column - at.column - width + 1);
        return down <= 1 && across <= 1 && down + across <= steps;
      };
      if (free.filter((cell) => within(cell, 0)).length < ship.length) continue;
      free = free.filter((cell) => !within(cell, margin));
      ships.push({ name: ship.name, at: name(at), direction: height > 1 ? "down" : "right" });
      break;
    }
  }
  return ships;
}

/** @type {Cell[]} */ let unshot = [];
/** @type {Cell[]} */ let hits = [];
/** @type {Cell[]} */ let misses = [];
/** @type {Sinking[]} */ let sunk = [];
for await (const line of createInterface({ input: stdin })) {
  const { type, rules, seed, ships, shots, at, outcome, ship } = JSON.parse(line);
  if (type === "start" && Object.entries(KNOWN).some(([key, all]) => !all.includes(rules[key]))) {
    answer({ refuse: "these rules are new to me" });
  } else if (type === "start") {
    [state, unshot, hits, misses, sunk] = [(seed % 2147483646) + 1, [], [], [], []];
    for (let i = 0; i < rules.rows * rules.columns; i++) {
      const cell = { row: Math.floor(i / rules.columns), column: i % rules.columns };
      unshot.splice(random(i + 1), 0, cell);
    }
    answer({ name: "starter", version: "1", ships: ships ?? place(rules, unshot) });
  } else if (type === "fire") {
    const ranked = unshot.map((cell) => ({ cell, rank: priority(cell, hits, misses, sunk) }));
    const best = ranked.sort((a, b) => b.rank - a.rank).slice(0, shots).map(({ cell }) => cell);
    unshot = unshot.filter((cell) => !best.includes(cell));
    answer({ at: best.map(name) });
  } else if (type === "result") {
    const cell = { row: Number(at.slice(1)) - 1, column: at.charCodeAt(0) - 65 };
    (outcome === "miss" ? misses : hits).push(cell);
    if (outcome === "sunk") sunk.push({ ...cell, ship });
  }
}

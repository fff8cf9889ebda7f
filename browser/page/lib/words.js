// Putting the game into words.

/** @import { EndingShape, GameEvent, Player, Shot, Side, Update } from "../types.js" */

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text */
export function sentence(text) {
  // A file's name keeps its spelling.
  return (/^\S+\.\w+:? /.test(text) ? text : capital(text)) + (/[.!?]$/.test(text) ? "" : ".");
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string} figure */
export function signed(figure) {
  return figure.replace("-", "−");
}

/** @param {{name: string}} rules */
export function rulesTitle({ name }) {
  return name.split("-").map((word) => word === "of" ? word : capital(word)).join(" ");
}

/** @param {number} seconds */
export function duration(seconds) {
  return seconds % 60 ? count(seconds, "second") : count(seconds / 60, "minute");
}

/**
 * @param {{name: string}} rules
 * @param {number | null} seconds
 */
export function terms(rules, seconds) {
  return rulesTitle(rules) + (seconds ? ` · ${duration(seconds)} a turn` : "");
}

export const CLOCK_RULE = "Whoever runs out of time loses the game.";

/** @param {Shot} shot */
export function outcomeOf({ outcome, ship }) {
  if (outcome === "sunk") return `sank ${ship ? `the ${ship}` : "a ship"}`;
  return ship ? `hit the ${ship}` : outcome;
}

/** The word for a press, on this device. */
export function pressWord() {
  return matchMedia("(pointer: coarse)").matches ? "tap" : "click";
}

/**
 * @param {Side} side
 * @param {Record<Side, Player>} players
 * @param {Side | null} you
 */
export function nameOf(side, players, you) {
  return side === you ? "You" : players[side].level ? "Computer" : players[side].name;
}

/**
 * A clause, with no full stop.
 * @param {string} who
 * @param {Shot} shot
 */
export function tellShot(who, shot) {
  return `${who} ${shot.outcome === "miss" ? "missed" : outcomeOf(shot)} at ${shot.at}`;
}

/**
 * The ships that some shots sank, such as `the Carrier and 2 × Dinghy`.
 * @param {Shot[]} shots
 */
export function sunkBy(shots) {
  const sinkings = shots.filter((shot) => shot.outcome === "sunk");
  const ships = [...new Set(sinkings.map(({ ship }) => ship))].map((name) => {
    const cells = sinkings.filter(({ ship }) => ship === name).map(({ at }) => at);
    if (name) return cells.length > 1 ? `${cells.length} × ${name}` : `the ${name}`;
    return `${cells.length > 1 ? "ships" : "a ship"} at ${cells.join(", ")}`;
  });
  return new Intl.ListFormat("en-GB").format(ships);
}

/**
 * @param {GameEvent} event
 * @param {Record<Side, Player>} players
 * @param {Side | null} you
 * @param {number} most A volley of more shots than this is only counted.
 */
export function tellEvent({ by, shots }, players, you, most = Infinity) {
  const who = nameOf(by, players, you), [only] = shots;
  if (only && shots.length === 1) return `${tellShot(who, only)}.`;
  const hits = shots.filter((shot) => shot.outcome !== "miss"), misses = shots.filter((shot) => shot.outcome === "miss");
  if (shots.length > most) {
    const sunk = hits.filter((shot) => shot.outcome === "sunk").length;
    return `${who} hit with ${hits.length} of ${shots.length} shots${sunk ? `, and sank ${count(sunk, "ship")}` : ""}.`;
  }
  const where = (/** @type {Shot[]} */ some) => some.map(({ at, outcome, ship }) => outcome === "hit" && ship ? `${at} (${ship})` : at).join(", ");
  const parts = Object.entries({ hit: where(hits), sank: sunkBy(hits), missed: where(misses) }).filter(([, what]) => what);
  return `${who} ${parts.map((part) => part.join(" ")).join("; ")}.`;
}

/**
 * The running score across rematches, or nothing in a first game.
 * @param {Pick<Update, "wins" | "players">} update
 * @param {Side | null} you
 */
export function tellScore({ wins, players }, you) {
  if (!wins) return "";
  const leader = wins.one > wins.two ? "one" : "two", score = `${wins[leader]}–${Math.min(wins.one, wins.two)}`;
  return wins.one === wins.two ? `Level at ${score}.` : `${nameOf(leader, players, you)} ${leader === you ? "lead" : "leads"} ${score}.`;
}

/**
 * @param {EndingShape} ending
 * @param {Side | null} you
 */
export function tellEnding(ending, you) {
  return you ? ending.to_player[you] : ending.to_others;
}

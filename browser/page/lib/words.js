// Putting the game into words.

/** @import { EndingShape, GameEvent, Player, Shot, Side } from "../types.js" */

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

/**
 * @param {GameEvent} event
 * @param {Record<Side, Player>} players
 * @param {Side | null} you
 */
export function tellEvent({ by, shots }, players, you) {
  const who = by === you ? "You" : players[by].level ? "Computer" : players[by].name;
  const [only] = shots;
  if (only && shots.length === 1) return `${who} ${only.outcome === "miss" ? "missed" : outcomeOf(only)} at ${only.at}.`;
  const where = (/** @type {Shot} */ { at, outcome, ship }) => outcome === "hit" && ship ? `${at} (${ship})` : at;
  const cells = (/** @type {boolean} */ hit) => shots.filter((shot) => (shot.outcome !== "miss") === hit).map(where).join(", ");
  const sunk = shots.filter((shot) => shot.outcome === "sunk").map(({ at, ship }) => ship ? `the ${ship}` : `a ship at ${at}`).join(" and ");
  const parts = [cells(true) && `hit ${cells(true)}`, sunk && `sank ${sunk}`, cells(false) && `missed ${cells(false)}`];
  return `${who} ${parts.filter(Boolean).join("; ")}.`;
}

/**
 * @param {EndingShape} ending
 * @param {Side | null} you
 */
export function tellEnding(ending, you) {
  return you ? ending.to_player[you] : ending.to_others;
}

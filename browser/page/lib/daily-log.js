// What this browser has done in each day's challenge. Later releases must go on reading these keys.

import { recall, remember } from "./memory.js";

/**
 * @typedef {object} Attempt
 * @property {string[]} cells
 * @property {boolean} [done] Whether they sank the fleet.
 */

const DAY = 86_400_000;

/** The player's own date, in days since 1970. */
export function today() {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY;
}

/**
 * Such as `2026-12-31`.
 * @param {number} day
 */
export function dateOf(day) {
  return new Date(day * DAY).toISOString().slice(0, 10);
}

/**
 * @param {number} day
 * @returns {Attempt}
 */
export function attemptOn(day) {
  return recall(`daily.${dateOf(day)}`) ?? { cells: [] };
}

/**
 * @param {number} day
 * @param {Attempt} attempt
 * @returns {boolean} Whether it will outlast the page.
 */
export function keepAttempt(day, attempt) {
  // A browser may clear a site's storage to make room, and a streak with it, unless it is asked not to.
  if (attempt.done) navigator.storage?.persist?.().catch(() => {});
  return remember(`daily.${dateOf(day)}`, attempt);
}

/**
 * The days in a row with a finished challenge. One that can still be finished does not break them.
 * @param {number} day
 */
export function streak(day) {
  const last = attemptOn(day).done ? day : day - 1;
  let days = 0;
  while (attemptOn(last - days).done) days++;
  return days;
}

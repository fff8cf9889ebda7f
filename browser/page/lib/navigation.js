// The address, and what goes with it.

/**
 * What a screen is given. The signal aborts when the visitor leaves it.
 * @typedef {{id: string, signal: AbortSignal}} Visit
 */

/** WebKit throws after 100 changes of address in 10 seconds, or in 30 in older versions. */
const REWRITES = 60, WINDOW = 30_000;

/** @type {number[]} */
let rewrites = [];
let postponed = 0;

addEventListener("popstate", () => clearTimeout(postponed));

/**
 * Shows another screen without loading the page again.
 * @param {string} url
 * @param {"pushState" | "replaceState"} how
 * @param {unknown} state What a reload keeps with it.
 */
export function go(url, how = "pushState", state = null) {
  history[how](state, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * Changes this screen's address and the state that a reload keeps with it, as soon as the browser allows.
 * @param {string} url
 * @param {unknown} state
 */
export function rewrite(url, state) {
  clearTimeout(postponed);
  const now = performance.now();
  rewrites = rewrites.filter((then) => now - then < WINDOW);
  if (rewrites.length >= REWRITES && now - Math.max(...rewrites) < 1000) {
    postponed = setTimeout(() => rewrite(url, state), 250);
    return;
  }
  rewrites.push(now);
  history.replaceState(state, "", url);
}

/**
 * Keeps a screen fresh: runs `refresh` every few seconds while it is in sight, and when it comes back.
 * @param {() => unknown} refresh
 * @param {AbortSignal} signal
 */
export function keepFresh(refresh, signal) {
  if (signal.aborted) return;
  const ifSeen = () => document.hidden || refresh();
  const timer = setInterval(ifSeen, 4000);
  document.addEventListener("visibilitychange", ifSeen, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
}

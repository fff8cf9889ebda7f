/**
 * Shows another screen without loading the page again.
 * @param {string} url
 * @param {"pushState" | "replaceState"} how
 */
export function go(url, how = "pushState") {
  history[how](null, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
}

// A contest's page of results. What follows the address's `#` says which screen is shown.

/** @import { Results } from "./types.js" */
import { byId, fill, setTitle } from "../page/lib/dom.js";
import { botScreen, gamesScreen, overview } from "./screens.js";

/** @type {Results} */
const RESULTS = JSON.parse(byId("results").textContent ?? "");
let shown = new AbortController();

async function route() {
  shown.abort();
  const { signal } = (shown = new AbortController()), place = new URLSearchParams(location.hash.slice(1));
  const [bot, opponent] = ["bot", "against"].map((key) => RESULTS.bots.find(({ name }) => name === place.get(key)));
  const screen = !bot ? overview(RESULTS)
    : opponent && opponent !== bot ? await gamesScreen(RESULTS, [bot, opponent], Number(place.get("game")), signal)
    : botScreen(RESULTS, bot);
  if (signal.aborted) return;
  fill(byId("screen"), ...screen).focus({ preventScroll: true });
  setTitle(bot?.name ?? "Contest");
  scrollTo(0, 0);
}

addEventListener("hashchange", route);
route();

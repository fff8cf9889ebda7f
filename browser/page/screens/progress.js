// The shots that this browser's player has lost, game by game.

/** @import { Review, Score, Seat, Summary } from "../types.js" */
/** @import { Visit } from "../lib/navigation.js" */
import { host } from "../host.js";
import { ask, options } from "../lib/api.js";
import { fill, h, measure, setTitle } from "../lib/dom.js";
import { recall, remember, seats } from "../lib/memory.js";
import { capital, count } from "../lib/words.js";
import { notice, trouble, waiting } from "../parts/notice.js";

const TITLE = "Your progress";

/** @param {Visit} visit */
export function progress({ signal }) {
  setTitle(TITLE);
  const root = h("div", {}, waiting("Going through your games…"));
  void present(signal).catch(trouble).then((screen) => fill(root, screen));
  return root;
}

/**
 * A review is slow to make, so its score is kept. An unfinished game has none yet, and one at a shared screen is nobody's.
 * @param {Seat} seat
 * @param {AbortSignal} signal
 * @returns {Promise<Score | null>}
 */
async function scoreOf({ id, side }, signal) {
  const kept = recall(`score.${id}`);
  if (kept !== null) return kept || null;
  try {
    const { ending, shared } = await ask({ type: "summary", id }, signal);
    if (!ending) return null;
    const review = shared ? null : await ask({ type: "review", id }, signal);
    remember(`score.${id}`, review?.performance[side]?.score ?? false);
  } catch (error) {
    if (!["no-such-game", "not-now"].includes(/** @type {{code: string}} */ (error).code)) throw error;
  }
  return recall(`score.${id}`) || null;
}

/** @param {AbortSignal} signal */
async function present(signal) {
  const { limits } = await options();
  /** @type {{id: string, score: Score}[]} */
  const games = [];
  for (const seat of seats()) {
    const score = games.length < limits.progress && await scoreOf(seat, signal);
    if (score) games.push({ id: seat.id, score });
  }
  games.reverse();
  const { sentences, measure: heading, rates } = await ask({ type: "progress", scores: games.map(({ score }) => score) }, signal);
  const most = Math.max(1, ...rates.map(Number));
  const rows = games.flatMap(({ id, score: { rules, shots } }, index) => {
    const rate = rates[index];
    return typeof rate !== "number" ? [] : h("li", {}, h("a", { href: host.address(`review/${id}`) },
      h("span", {}, `${capital(rules)}, ${count(shots, "shot")}`),
      measure(h("span", { class: "bar" }), { share: rate / most }),
      h("strong", {}, rate.toFixed(1)),
    ));
  }).reverse();
  if (rows.length === 0) return notice(TITLE, sentences.join(" "));
  return h("div", { class: "progress" },
    h("header", {}, h("h1", {}, TITLE), h("p", { class: "lead" }, sentences.join(" "))),
    h("section", { class: "card" }, h("h2", {}, `${heading}, the latest game first`), h("ol", {}, ...rows)),
  );
}

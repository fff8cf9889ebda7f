// The ranking and the cross-table.

/** @import { Child } from "../page/lib/dom.js" */
/** @import { Estimate, Outcomes, Results, Standing } from "./types.js" */
import { h, measure } from "../page/lib/dom.js";

/**
 * A link within the page.
 * @param {Record<string, string>} place
 * @param {Child[]} children
 */
export function link(place, ...children) {
  return h("a", { href: `#${new URLSearchParams(place)}` }, ...children);
}

/**
 * A figure, with its interval under it.
 * @param {Estimate | null | undefined} estimate
 */
export function figure(estimate, { scale = 1, places = 0, unit = "" } = {}) {
  if (!estimate) return "–";
  const text = (/** @type {number} */ value) => (Number((value * scale).toFixed(places)) || 0).toFixed(places).replace("-", "−");
  return h("span", { class: "estimate" }, text(estimate.value) + unit, estimate.interval && h("small", {}, ` ${estimate.interval.map(text).join(" to ")}`));
}

export const PERCENT = { scale: 100, places: 1, unit: "%" };

/** @param {Standing} bot */
export function forfeitsOf({ forfeits }) {
  return Object.values(forfeits).reduce((sum, games) => sum + games, 0);
}

/**
 * How `bot` did against `opponent`, if they have played.
 * @param {Results} results
 * @param {string} bot
 * @param {string} opponent
 * @returns {Outcomes | undefined}
 */
export function against({ pairings }, bot, opponent) {
  const pairing = pairings.find((it) => [it.bot, it.opponent].includes(bot) && [it.bot, it.opponent].includes(opponent) && bot !== opponent);
  if (!pairing || pairing.bot === bot) return pairing;
  const { wins, draws, losses, score: { value, interval } } = pairing;
  return { wins: losses, draws, losses: wins, score: { value: 1 - value, interval: interval && [1 - interval[1], 1 - interval[0]] } };
}

/** @param {Results} results */
export function ranked({ ranking, bots }) {
  return ranking.map(({ rank, bot }) => ({ rank, bot: /** @type {Standing} */ (bots[bot]) }));
}

/**
 * A table that scrolls sideways by itself where it is too wide.
 * @param {string} label
 * @param {Child[]} titles
 * @param {HTMLElement[][]} rows
 */
export function table(label, titles, rows) {
  return h("div", { class: "scroller", role: "region", "aria-label": label, tabindex: 0 }, h("table", {},
    h("thead", {}, h("tr", {}, ...titles.map((title) => h("th", { scope: "col" }, title)))),
    h("tbody", {}, ...rows.map((cells) => h("tr", {}, ...cells))),
  ));
}

/** @param {{rank: number | null, bot: Standing}} row */
function rowHead({ rank, bot: { name } }) {
  return h("th", { scope: "row" }, h("span", { class: "rank" }, String(rank ?? "–")), " ", link({ bot: name }, name));
}

/** @param {Results} results */
export function rankingTable(results) {
  const titles = ["Bot", "Score", "Elo", "Mean shots", "Games", "Forfeits"];
  return table("Ranking", titles, ranked(results).map(({ rank, bot }) => [
    rowHead({ rank, bot }),
    ...[figure(bot.score, PERCENT), figure(bot.rating), figure(bot.mean_shots, { places: 1 }), String(bot.games), String(forfeitsOf(bot))]
      .map((value) => h("td", {}, value)),
  ]));
}

/** @param {Results} results */
export function crossTable(results) {
  const rows = ranked(results);
  /** @type {(bot: string, opponent: string) => HTMLElement} */
  const square = (bot, opponent) => {
    const score = against(results, bot, opponent)?.score.value;
    if (score === undefined) return h("td", { class: "quiet" }, bot === opponent ? "" : "–");
    return measure(h("td", { class: "score" }, link({ bot, against: opponent }, String(Math.round(100 * score)))), { "heat-here": score ** 2 });
  };
  const titles = ["Bot", ...rows.map(({ bot }) => h("span", { class: "upright" }, bot.name))];
  return table("Cross-table", titles, rows.map((row) => [rowHead(row), ...rows.map(({ bot }) => square(row.bot.name, bot.name))]));
}

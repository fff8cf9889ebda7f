// The whole contest, one bot, and the games of two.

/** @import { Child } from "../page/lib/dom.js" */
/** @import { Ending, Side } from "../page/types.js" */
/** @import { HeatMaps, KeptGame, Results, Standing } from "./types.js" */
import { other } from "../page/lib/cells.js";
import { fill, h } from "../page/lib/dom.js";
import { count, rulesTitle, sentence } from "../page/lib/words.js";
import { Board } from "../page/parts/board.js";
import { replay } from "../page/parts/replay.js";
import { PERCENT, against, crossTable, figure, forfeitsOf, link, ranked, rankingTable, table } from "./tables.js";

/**
 * @param {string} title
 * @param {Child[]} children
 */
function card(title, ...children) {
  return h("section", { class: "card" }, h("h2", {}, title), ...children);
}

/** @param {string} text */
function note(text) {
  return h("p", { class: "note" }, text);
}

/** @param {string[]} lines */
function logOf(lines) {
  return lines.length > 0 && h("pre", {}, lines.join("\n"));
}

/** @param {Results} results */
export function overview(results) {
  const { bots, games, games_each, games_in_all, rules, rules_name, series, failed } = results;
  const played = rules_name ? `${rulesTitle({ name: rules_name })} rules` : `A board of ${rules.rows} rows and ${rules.columns} columns`;
  return [
    h("header", {}, h("h1", {}, "Battleship contest"),
      h("p", { class: "lead" }, `${played}. ${count(bots.length, "bot")}, with ${count(games_each, "game")} for each two.`)),
    games < games_in_all && h("p", { class: "warning" }, `Not finished: ${games} of ${count(games_in_all, "game")} have been played.`),
    card("Ranking", rankingTable(results),
      note("A win scores 1 and a draw ½. Under each figure is its 95% interval, so bots whose intervals overlap much may be equally strong."
        + (series ? " Bots may learn in a series, and the intervals leave out how another could differ." : "")),
      h("p", {}, h("a", { href: "ranking.csv", download: true }, "The ranking as CSV"))),
    games > 0 && card("Cross-table", note("Each row’s score against each column, in percent. Choose one to watch their games."), crossTable(results)),
    failed.length > 0 && card("Entries that did not play",
      ...failed.map(({ name, summary, log }) => h("div", { class: "fault" }, h("p", {}, h("strong", {}, name), ` ${summary}`), logOf(log)))),
  ];
}

/**
 * @param {Results} results
 * @param {string} title
 * @param {number[][]} counts
 * @param {number} games
 */
function heatMap({ rules }, title, counts, games) {
  const board = new Board(rules, title), odds = counts.map((row) => row.map((times) => times / games));
  board.draw({ odds, labels: odds.map((row) => row.map((share) => String(Math.round(100 * share)))) });
  return h("div", { class: "waters" }, h("header", {}, h("h3", {}, title)), board.element);
}

/**
 * The two bots whose game has this number. Pairings are numbered in the order of their bots.
 * @param {Results} results
 * @param {number} game
 */
function playersOf({ bots, games_each }, game) {
  const pairings = bots.flatMap((one, place) => bots.slice(place + 1).map((two) => [one.name, two.name]));
  return pairings[Math.floor((game - 1) / games_each)] ?? [];
}

/**
 * @param {Results} results
 * @param {Standing} bot
 */
export function botScreen(results, bot) {
  const { name, score, rating, mean_shots, move_ms } = bot, rows = ranked(results);
  const { games, first_shots, ships, shots } = /** @type {HeatMaps} */ (results.maps[results.bots.indexOf(bot)]);
  const rank = rows.find((row) => row.bot === bot)?.rank;
  /** @type {[string, Child][]} */
  const figures = [["Score", figure(score, PERCENT)], ["Elo", figure(rating)], ["Mean shots", figure(mean_shots, { places: 1 })], ["ms a move", figure(move_ms, { places: 2 })]];
  const opponents = rows.flatMap(({ bot: { name: opponent } }) => {
    const outcomes = against(results, name, opponent);
    return outcomes ? [[
      h("th", { scope: "row" }, link({ bot: name, against: opponent }, opponent)),
      h("td", {}, figure(outcomes.score, PERCENT)), h("td", {}, `${outcomes.wins}–${outcomes.draws}–${outcomes.losses}`),
    ]] : [];
  });
  const causes = Object.entries(bot.forfeits).map(([cause, times]) => {
    const incidents = results.forfeits.filter((it) => it.bot === name && it.cause === cause);
    return h("div", { class: "fault" }, h("h3", {}, `${cause}: ${count(times, "game")}`), logOf(incidents[0]?.log ?? []),
      h("ul", {}, ...incidents.map(({ game, detail }) => {
        const opponent = playersOf(results, game).find((it) => it !== name) ?? "";
        return h("li", {}, link({ bot: name, against: opponent, game: String(game) }, `Game ${game}`), `, against ${opponent}: ${detail}`);
      })));
  });
  return [
    h("header", {}, h("nav", {}, link({}, "← Ranking")), h("h1", {}, name),
      h("p", { class: "lead" }, rank ? `Rank ${rank} of ${rows.length}, after ${count(bot.games, "game")}.` : "It has not played yet.")),
    Boolean(rank) && h("dl", { class: "card figures" }, ...figures.map(([title, value]) => h("div", {}, h("dt", { class: "label" }, title), h("dd", {}, value)))),
    opponents.length > 0 && card("Against each bot", table("Opponents", ["Opponent", "Score", "W–D–L"], opponents)),
    games > 0 && card("Heat maps", note(`In percent of ${count(games, "game")}.`),
      h("div", { class: "stage" }, heatMap(results, "Where its ships lay", ships, games), heatMap(results, `Its first ${count(first_shots, "shot")}`, shots, games))),
    forfeitsOf(bot) > 0 && card("Forfeits", ...causes),
  ];
}

/**
 * A page on a disk can fetch nothing, but it can run a script.
 * @param {number[]} places
 * @returns {Promise<KeptGame[]>}
 */
function keptGames(places) {
  return new Promise((resolve, reject) => {
    const load = (/** @type {Event} */ { target }) => resolve(Reflect.get(target ?? {}, "games"));
    document.head.append(h("script", { src: `replays/${places.join("-")}.js`, load, error: reject }));
  });
}

/**
 * @param {Ending | null} ending
 * @param {(side: Side) => string} nameOf
 */
function endingOf(ending, nameOf) {
  if (!ending || ending.kind === "draw") return "a draw";
  return ending.kind === "forfeit" ? `${nameOf(other(ending.winner))} forfeits` : `${nameOf(ending.winner)} wins`;
}

/**
 * @param {Results} results
 * @param {[Standing, Standing]} bots
 * @param {number} wanted The number of the game to show.
 * @param {AbortSignal} signal
 */
export async function gamesScreen(results, [bot, opponent], wanted, signal) {
  const places = [bot, opponent].map((it) => results.bots.indexOf(it)).sort((a, b) => a - b);
  const nameOf = (/** @type {Side} */ side) => results.bots[places[side === "one" ? 0 : 1] ?? 0]?.name ?? "";
  const outcomes = against(results, bot.name, opponent.name);
  const heading = h("header", {}, h("nav", {}, link({}, "← Ranking"), link({ bot: bot.name }, bot.name), link({ bot: opponent.name }, opponent.name)),
    h("h1", {}, `${bot.name} against ${opponent.name}`),
    h("p", { class: "lead" }, outcomes ? `${bot.name} won ${outcomes.wins}, drew ${outcomes.draws} and lost ${outcomes.losses}.` : "They have not played yet."));
  const games = await keptGames(places).catch(() => null);
  if (!games) return [heading, h("p", { class: "warning" }, "The games could not be loaded. The folder “replays” must lie beside this page.")];

  const stage = h("div", { class: "contest" });
  let showing = new AbortController();
  signal.addEventListener("abort", () => showing.abort());
  const show = () => {
    const game = games[picker.selectedIndex];
    if (!game) return;
    showing.abort();
    showing = new AbortController();
    const { ending } = game.replay;
    fill(stage, ending?.kind === "forfeit" && h("p", { class: "warning" }, `${endingOf(ending, nameOf)}. ${sentence(ending.detail)}`), replay(game.replay, showing.signal, 0, nameOf));
    history.replaceState(null, "", link({ bot: bot.name, against: opponent.name, game: String(game.number) }).hash);
  };
  const picker = h("select", { id: "game", change: show },
    ...games.map(({ number, replay: { ending } }) => h("option", { selected: number === wanted }, `Game ${number}: ${endingOf(ending, nameOf)}`)));
  if (!signal.aborted) show();
  return [heading, games.length > 0 && h("div", { class: "field" }, h("label", { for: "game" }, "Their first and last games, and early forfeits"), picker), stage];
}

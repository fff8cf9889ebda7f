// The games in which this browser has a seat.

/** @import { Seat, Side, Summary } from "../types.js" */
import { Refusal, ask } from "../lib/api.js";
import { other } from "../lib/cells.js";
import { button, h } from "../lib/dom.js";
import { forgetSeat, keepSeat, seatAt, seats } from "../lib/memory.js";
import { nameOf, rulesTitle, tellEnding } from "../lib/words.js";

const PAGE = 8;

/** @param {AbortSignal} signal */
export function gameList(signal) {
  const unlisted = seats();
  const list = h("ul");
  const more = button("Show older games", extend);

  async function extend() {
    const page = unlisted.splice(0, PAGE);
    more.hidden = unlisted.length === 0;
    list.append(...(await Promise.all(page.map((seat) => rows(seat, signal)))).flat());
  }

  void extend();
  return h("section", { class: "game-list card" }, h("h2", {}, "Your games"), list, more);
}

/**
 * A game's row, after that of any rematch which this browser had not heard of.
 * @param {Seat & {taken: number}} seat
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement[]>}
 */
async function rows(seat, signal) {
  const date = new Date(seat.taken).toLocaleDateString(undefined, { day: "numeric", month: "short" });
  /** @type {Summary} */
  let game;
  try {
    game = await ask(`games/${seat.id}`, { signal });
  } catch (error) {
    // The seat stays until its owner says so: the server may only have the wrong database today.
    const gone = error instanceof Refusal && error.code === "no-such-game";
    const forget = button("Remove", () => {
      forgetSeat(seat.id);
      row.remove();
    });
    const row = h("li", {}, h("div", { class: "row" }, words(gone ? "No longer on this server" : "Could not be loaded", date), gone && forget));
    return [row];
  }
  const rival = game.players[other(seat.side)], [state, tone] = standing(game, seat.side);
  const row = h("li", {}, h("a", { class: "row", href: `/game/${seat.id}` },
    words(rival.seated ? nameOf(rival) : "Open invitation", `${rulesTitle(game.rules)} · ${date}`),
    h("span", { class: "chip", "data-tone": tone }, state),
  ));
  if (!game.rematch || seatAt(game.rematch)) return [row];
  const sequel = { ...seat, id: game.rematch };
  keepSeat(sequel);
  return [...await rows(sequel, signal), row];
}

/**
 * @param {string} title
 * @param {string} note
 */
function words(title, note) {
  return h("span", { class: "words" }, h("strong", {}, title), h("span", { class: "quiet" }, note));
}

/**
 * @param {Summary} game
 * @param {Side} you
 * @returns {[state: string, tone?: string]}
 */
function standing({ players, to_shoot, ending }, you) {
  if (ending) return [tellEnding(ending, players, you).headline, ending.winner === you ? "won" : undefined];
  if (!players[you].placed) return ["Place your fleet", "act"];
  if (to_shoot === you) return ["Your turn", "act"];
  return [to_shoot ? "Their turn" : "Waiting"];
}

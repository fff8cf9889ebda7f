// The games in which this browser has a seat, kept fresh.

/** @import { Seat, Summary } from "../types.js" */
/** @import { KeptSeat } from "../lib/memory.js" */
import { host } from "../host.js";
import { ask } from "../lib/api.js";
import { other } from "../lib/cells.js";
import { button, fill, h, set, setTitle } from "../lib/dom.js";
import { whatBecameOf } from "../lib/gone.js";
import { forgetSeat, inRematch, keepSeat, noteRival, outbox, seatAt, seats } from "../lib/memory.js";
import { keepFresh } from "../lib/navigation.js";
import { Refusal } from "../lib/refusal.js";
import { rulesTitle, tellEnding } from "../lib/words.js";

const PAGE = 8;

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} title
 * @property {string} note
 * @property {boolean} isOpen Whether anything is still to happen in it.
 * @property {string} [state] Missing if the game could not be loaded.
 * @property {"act" | "won" | "gone"} [tone]
 */

export class GameList {
  #shown = PAGE;
  #isLoading = false;
  /** @type {Map<string, HTMLElement>} Rows by what they say, so that one which stays keeps the focus. */
  #rows = new Map();
  #openRows = h("ul");
  #endedRows = h("ul");
  #more = button("Show older games", () => {
    this.#shown += PAGE;
    return this.refresh();
  });
  #signal;
  open = h("section", { class: "game-list open card" }, h("h2", {}, "Your open games"), this.#openRows);
  ended = h("section", { class: "game-list card" }, h("h2", {}, "Finished games"), this.#endedRows, this.#more);

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
    keepFresh(() => this.refresh(), signal);
  }

  async refresh() {
    if (this.#isLoading) return;
    this.#isLoading = true;
    const over = seats().filter((seat) => seat.over), older = over.slice(this.#shown).map(({ id }) => id);
    const wanted = seats().filter(({ id }) => !older.includes(id));
    const entries = (await Promise.all(wanted.map((seat) => this.#load(seat)))).flat();
    this.#isLoading = false;
    if (this.#signal.aborted) return;

    const rows = new Map(entries.map((entry) => [entry, this.#rows.get(JSON.stringify(entry)) ?? this.#row(entry)]));
    this.#rows = new Map([...rows].map(([entry, row]) => [JSON.stringify(entry), row]));
    const open = entries.filter(({ isOpen }) => isOpen).sort((a, b) => Number(b.tone === "act") - Number(a.tone === "act"));
    fill(this.#openRows, ...open.map((entry) => rows.get(entry)));
    fill(this.#endedRows, ...entries.map((entry) => !entry.isOpen && rows.get(entry)));
    set(this.open, { hidden: open.length === 0 });
    set(this.ended, { hidden: open.length === entries.length });
    set(this.#more, { hidden: older.length === 0 });
    setTitle(open[0]?.tone === "act" ? `● ${open[0].state}` : "");
  }

  /**
   * A game's entry, after that of any rematch which this browser had not heard of.
   * @param {KeptSeat} seat
   * @returns {Promise<Entry[]>}
   */
  async #load(seat) {
    const { id } = seat, game = await this.#summary(id);
    const date = new Date(seat.taken).toLocaleDateString(undefined, { day: "numeric", month: "short" });
    if (game instanceof Refusal) {
      // The seat stays until its owner says so: the server may only have the wrong database today.
      if (game.code !== "no-such-game") return [{ id, title: "Could not be loaded", note: date, isOpen: !seat.over }];
      const { title, fate } = await whatBecameOf(seat);
      return [{ id, title, note: `${fate} · ${date}`, isOpen: false, tone: "gone" }];
    }
    const isOpen = !game.ending || game.rematch_offer !== null;
    if (isOpen === Boolean(seat.over)) keepSeat({ ...seat, over: !isOpen });
    noteRival(id, game.players);
    const entry = { id, title: title(game, seat), note: `${rulesTitle(game.rules)} · ${date}`, isOpen, ...gameStatus(game, seat) };
    if (!game.rematch || seatAt(game.rematch)) return [entry];
    const sequel = inRematch(seat, game.rematch);
    keepSeat(sequel);
    return [...await this.#load({ ...sequel, taken: Date.now() }), entry];
  }

  /**
   * @param {string} id
   * @returns {Promise<Summary | Refusal>}
   */
  #summary(id) {
    return ask({ type: "summary", id }, AbortSignal.timeout(5000)).catch((refusal) => refusal);
  }

  /** @param {Entry} entry */
  #row({ id, title, note, state, tone }) {
    const words = h("span", { class: "words" }, h("strong", {}, title), h("span", { class: "quiet" }, note));
    if (state) return h("li", {}, h("a", { class: "row", href: host.address(`game/${id}`) }, words, h("span", { class: "chip", "data-tone": tone }, state)));
    return h("li", {}, h("div", { class: "row" }, words, button(tone === "gone" ? "Remove" : "Try again", () => {
      if (tone === "gone") forgetSeat(id);
      return this.refresh();
    })));
  }
}

/**
 * @param {Summary} game
 * @param {Seat} seat
 */
function title({ players, shared }, { side }) {
  if (shared) return `${players.one.name} and ${players.two.name}`;
  return players[other(side)].seated ? players[other(side)].title : "Open invitation";
}

/**
 * @param {Summary} game
 * @param {Seat} seat
 * @returns {Pick<Entry, "state" | "tone">}
 */
function gameStatus({ players, shared, to_shoot, clock_runs, ending, rematch_offer }, { id, side }) {
  if (rematch_offer) return rematch_offer === side ? { state: "You offered a rematch" } : { state: "Offers a rematch", tone: "act" };
  const you = shared ? null : side;
  if (ending) return { state: tellEnding(ending, you).headline, tone: you && ending.winner === you ? "won" : undefined };
  if (outbox(id).length > 0) return { state: "Open it to send your move", tone: "act" };
  const clock = clock_runs ? ", on the clock" : "";
  if (shared) return { state: `Unfinished${clock}` };
  if (!players[side].placed) return { state: "Place your fleet", tone: "act" };
  if (to_shoot === side) return { state: `Your turn${clock}`, tone: "act" };
  return { state: to_shoot ? "Their turn" : "Waiting" };
}

// Offering, answering and following a rematch, wherever a finished game is shown.

/** @import { Seat } from "../types.js" */
/** @import { GameState, LiveGame } from "../lib/live-game.js" */
import { host } from "../host.js";
import { other } from "../lib/cells.js";
import { button, fill, h, set } from "../lib/dom.js";
import { inRematch, keepSeat } from "../lib/memory.js";
import { go } from "../lib/navigation.js";
import { settle } from "../lib/presses.js";

export class Rematch {
  /** @type {GameState | null} */
  #state = null;
  #seat;
  #live;
  #no;
  #words = h("p", { role: "status" });

  /**
   * @param {Seat | null} seat
   * @param {LiveGame} live
   */
  constructor(seat, live) {
    this.#seat = seat;
    this.#live = live;
    /** It keeps its place and size, and always means yes: both players may reach for it at once. */
    this.yes = button("", () => this.#agree(), { class: "button primary rematch" });
    this.#no = button("", () => live.sayNow({ type: "no-rematch" }), { class: "button small" });
    this.note = h("div", { class: "rematch-note" }, this.#words, this.#no);
  }

  /** @param {GameState} state */
  draw(state) {
    const before = this.#state, { welcome: { you, plays }, update: { ending, rematch, rematch_offer } } = state;
    this.#state = state;
    if (before && !before.update.rematch && this.#follow()) return;
    const isOwn = rematch_offer !== null && rematch_offer === you, mayAnswer = Boolean(ending) && plays.length > 0;
    const yes = rematch ? "Go to the rematch" : isOwn ? "Rematch offered" : rematch_offer ? "Accept the rematch" : "Rematch";
    fill(set(this.yes, { hidden: !rematch && !mayAnswer, "aria-disabled": isOwn && "true" }), yes);
    fill(set(this.#no, { hidden: !mayAnswer || !rematch_offer }), isOwn ? "Withdraw the offer" : "Decline");
    fill(this.#words, mayAnswer && tell(state));
    if (before && rematch_offer && rematch_offer !== before.update.rematch_offer) settle(this.#no);
  }

  #agree() {
    if (!this.yes.hasAttribute("aria-disabled") && !this.#follow()) this.#live.sayNow({ type: "rematch" });
  }

  /** Goes to the rematch, and says whether there is one. */
  #follow() {
    const id = this.#state?.update.rematch;
    if (!id) return false;
    if (this.#seat) keepSeat(inRematch(this.#seat, id));
    go(host.address(`game/${id}`));
    return true;
  }
}

/** @param {GameState} state */
function tell({ welcome: { you }, update: { players, connected, rematch, rematch_offer, rematch_declined, rematch_cancelled }, online }) {
  if (!online) return "Reconnecting…";
  if (!you || rematch) return "";
  const { name } = players[other(you)], here = connected[other(you)];
  if (rematch_offer === you) return here ? `You have offered ${name} a rematch.` : `${name} has left. Your offer will wait in their list of games.`;
  if (rematch_offer) return `${name} offers a rematch${here ? "" : ", but has left for now"}.`;
  if (rematch_declined) return `${rematch_declined === you ? "You" : name} declined the rematch.`;
  if (rematch_cancelled) return `${rematch_cancelled === you ? "You" : name} cancelled the rematch.`;
  return here ? "" : `${name} has left.`;
}

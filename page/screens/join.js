// An invitation. Only pressing the button takes the seat.

/** @import { Options, Seat, Summary, Visit } from "../types.js" */
import { ask, options } from "../lib/api.js";
import { h, setTitle, toast } from "../lib/dom.js";
import { keepSeat, recall, remember, seatAt } from "../lib/memory.js";
import { go } from "../lib/navigation.js";
import { sentence, terms } from "../lib/words.js";
import { field, nameInput } from "../parts/fields.js";
import { roster } from "../parts/hull.js";
import { notice } from "../parts/notice.js";

/**
 * @param {Seat} seat
 * @param {"pushState" | "replaceState"} how
 */
export function sitDown(seat, how) {
  if (!keepSeat(seat)) toast("This browser will not store your seat, so keep this page open.");
  remember(`nonce.${seat.id}`, null);
  go(`/game/${seat.id}`, how);
}

/** @param {Visit} visit */
export async function join({ id, signal }) {
  /** @type {[Summary, Options]} */
  const [game, { limits }] = await Promise.all([ask(`games/${id}`, { signal }), options()]);
  const watch = h("a", { class: "button", href: `/game/${id}` }, "Watch instead");
  if (seatAt(id)) {
    go(`/game/${id}`, "replaceState");
    return h("div");
  }
  // A nonce that is still here means that the answer to an earlier try was lost.
  if (game.players.two.seated && !recall(`nonce.${id}`)) {
    return notice("The seat is taken", "Someone has accepted this invitation. If it was you, open it in the same browser as before.", watch);
  }

  const name = nameInput(limits.name);
  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const nonce = recall(`nonce.${id}`) ?? crypto.getRandomValues(new Uint8Array(32)).join("-");
    remember(`nonce.${id}`, nonce);
    remember("name", name.value);
    const body = { invitation: location.hash.slice(1), name: name.value, nonce };
    await ask(`games/${id}/join`, { body }).then((seat) => sitDown(seat, "replaceState"), toast);
  }

  setTitle("An invitation");
  return h("form", { class: "notice card", submit },
    h("ul", { class: "roster", "aria-label": "The fleet" }, ...roster(game.rules, [])),
    h("h1", {}, `${game.players.one.name} invites you to play`),
    h("p", {}, h("strong", {}, terms(game.rules, game.turn_seconds)), h("br"), sentence(game.rules.summary)),
    field("Your name", name),
    h("button", { class: "button primary large" }, "Join the game"),
    watch,
  );
}

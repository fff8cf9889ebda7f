// An invitation. Only pressing the button takes the seat.

/** @import { Options, Seat, Summary } from "../types.js" */
/** @import { Visit } from "../lib/navigation.js" */
import { host } from "../host.js";
import { ask, options } from "../lib/api.js";
import { fill, h, setTitle, toast } from "../lib/dom.js";
import { keepSeat, newSecret, recall, remember, seatAt } from "../lib/memory.js";
import { go, keepFresh } from "../lib/navigation.js";
import { Refusal } from "../lib/refusal.js";
import { CLOCK_RULE, sentence, terms } from "../lib/words.js";
import { field, nameInput } from "../parts/fields.js";
import { roster } from "../parts/hull.js";
import { notice, trouble } from "../parts/notice.js";

const INVITATION = /^#[a-z2-7]{16}$/;

/**
 * @param {Seat} seat
 * @param {"pushState" | "replaceState"} how
 */
export function sitDown(seat, how) {
  if (!keepSeat(seat)) toast("This browser will not store your seat, so keep this page open.");
  remember(`nonce.${seat.id}`, null);
  go(host.address(`game/${seat.id}`), how);
}

/** @param {Visit} visit */
export async function join({ id, signal }) {
  const [game, { limits }] = await Promise.all([ask({ type: "summary", id }, signal), options()]);
  const root = h("div"), name = nameInput(limits.name);
  const watch = h("a", { class: "button", href: host.address(`game/${id}`) }, "Watch instead");

  async function accept() {
    const nonce = recall(`nonce.${id}`) ?? newSecret();
    remember(`nonce.${id}`, nonce);
    const body = { invitation: location.hash.slice(1), name: name.value.normalize(), nonce };
    await ask({ type: "join", id, ...body }).then((seat) => signal.aborted ? keepSeat(seat) : sitDown(seat, "replaceState"), (refusal) => {
      if (refusal.code !== "not-now") return toast(refusal);
      remember(`nonce.${id}`, null);
      taken();
    });
  }

  function taken() {
    if (!root.querySelector("form")) return;
    fill(root, notice("The seat is taken", "Someone has accepted this invitation. If it was you, open it in the same browser as before.", watch));
  }

  /** @param {Summary | Refusal} game */
  function check(game) {
    if (signal.aborted) return;
    if (seatAt(id)) go(host.address(`game/${id}`), "replaceState");
    else if (game instanceof Refusal) fill(root, game.code === "no-such-game" ? trouble(game) : root.firstChild);
    // A nonce that is still here means that the answer to an earlier try was lost.
    else if (game.players.two.seated) void (recall(`nonce.${id}`) ? accept() : taken());
  }

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    remember("name", name.value);
    return accept();
  }

  setTitle("An invitation");
  if (!INVITATION.test(location.hash) && !game.players.two.seated && !seatAt(id)) {
    return notice("This link was cut short", `Ask ${game.players.one.name} to send all of it again, with the part after the #.`, watch);
  }
  fill(root, h("form", { class: "notice card", submit },
    h("ul", { class: "roster", "aria-label": "The fleet" }, ...roster(game.rules, [])),
    h("h1", {}, `${game.players.one.name} invites you to play`),
    h("p", {}, h("strong", {}, terms(game.rules, game.turn_seconds)), h("br"), sentence(game.rules.summary), game.turn_seconds !== null && ` ${CLOCK_RULE}`),
    field("Your name", name),
    h("button", { class: "button primary large" }, "Join the game"),
    watch,
  ));
  check(game);
  keepFresh(() => root.querySelector("form") && ask({ type: "summary", id }, signal).then(check, check), signal);
  return root;
}

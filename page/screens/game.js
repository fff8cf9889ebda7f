// One game, from placing the fleet to the rematch, for a player or a spectator.

/** @import { Visit, Welcome } from "../types.js" */
/** @import { GameState } from "../lib/live-game.js" */
import { button, fill, h, set, toast } from "../lib/dom.js";
import { LiveGame } from "../lib/live-game.js";
import { forgetSeat, keepSeat, remember, seatAt } from "../lib/memory.js";
import { go } from "../lib/navigation.js";
import { Banner } from "../parts/banner.js";
import { Battle } from "../parts/battle.js";
import { trouble, waiting } from "../parts/notice.js";
import { Placing } from "../parts/placing.js";
import { invitationCard } from "../parts/share.js";
import { Sidebar } from "../parts/sidebar.js";

/** @param {Visit} visit */
export function game({ id, signal }) {
  const seat = seatAt(id);
  const root = h("div", {}, waiting("Connecting…"));
  const playing = new AbortController();
  signal.addEventListener("abort", () => playing.abort());
  /** @type {GameScreen | undefined} */
  let screen;
  /** @type {GameState | null} */
  let last = null;

  const live = new LiveGame(id, seat, {
    changed(state) {
      if (!state) return;
      const { rematch } = state.update;
      if (rematch && seat) keepSeat({ ...seat, id: rematch });
      if (rematch && last && !last.update.rematch) return go(`/game/${rematch}`);
      screen ??= new GameScreen(id, state.welcome, live);
      fill(root, screen.element);
      screen.draw(state, last);
      last = state;
    },
    refused(refusal) {
      const cancelled = refusal.code === "no-such-game" && seat && last && !last.update.players.two.seated && last.online;
      if (cancelled) {
        forgetSeat(id);
        go("/", "replaceState");
      } else if (last && refusal.code !== "no-such-game") {
        toast(refusal);
      } else {
        playing.abort();
        fill(root, trouble(refusal));
      }
    },
  }, playing.signal);

  const ticks = setInterval(() => last && screen?.banner.tick(last), 250);
  playing.signal.addEventListener("abort", () => clearInterval(ticks));
  return root;
}

class GameScreen {
  banner = new Banner();
  #stage = h("div", { class: "stage" });
  /** @type {Placing | undefined} */
  #placing;
  #id;
  #live;
  #battle;
  #sidebar;
  #invitation;
  #rematch;
  #sequel = h("a", { class: "button primary" }, "Go to the rematch");
  #review;

  /**
   * @param {string} id
   * @param {Welcome} welcome
   * @param {LiveGame} live
   */
  constructor(id, welcome, live) {
    this.#id = id;
    this.#live = live;
    this.#battle = new Battle(welcome, (cells) => live.fire(cells));
    this.#sidebar = new Sidebar(id, welcome, live);
    this.#invitation = invitationCard(welcome);
    this.#rematch = button("Rematch", () => live.send({ type: "rematch" }), { class: "button primary", "aria-live": "polite" });
    this.#review = h("a", { class: "button", href: `/review/${id}` }, "Review the game");
    this.element = h("div", { class: "game" }, this.banner.element, this.#stage, this.#sidebar.element);
  }

  /**
   * @param {GameState} state
   * @param {GameState | null} before
   */
  draw(state, before) {
    const { welcome: { you, rules }, update: { players, ending } } = state;
    const invitation = players.two.seated ? null : this.#invitation;
    const hadFocus = this.element.contains(document.activeElement);
    const { far, near } = this.#battle;
    if (you && !players[you].placed && !ending) {
      this.#placing ??= new Placing(this.#id, rules, (ships) => this.#live.send({ type: "place", ships }));
      if (state.online && before?.online === false) this.#placing.refresh();
      this.#show("placing", this.#placing.element, invitation);
    } else {
      if (this.#placing) remember(`draft.${this.#id}`, null);
      this.#placing = undefined;
      if (you) this.#show("battle", invitation ?? far.element, near.element);
      else this.#show("watching", near.element, far.element);
    }
    this.#battle.draw(state);
    this.#sidebar.draw(state);
    this.banner.draw(state);
    this.#drawActions(state);
    // What had the focus may have just left the screen.
    if (hadFocus && !this.element.contains(document.activeElement)) far.board.focus();
  }

  /**
   * @param {string} phase
   * @param {HTMLElement} first
   * @param {HTMLElement | null} second
   */
  #show(phase, first, second) {
    set(this.element, { "data-phase": phase });
    // A friend who arrives must not interrupt a drag, so the first part stays put where it can.
    if (this.#stage.firstChild === first && !second) this.#stage.children[1]?.remove();
    fill(this.#stage, first, second);
  }

  /** @param {GameState} state */
  #drawActions({ welcome: { you }, update: { ending, played, rematch, rematch_offer } }) {
    if (!ending) return void fill(this.banner.actions, this.#battle.trigger);
    fill(this.#rematch, !rematch_offer ? "Rematch" : rematch_offer === you ? "Rematch offered" : "Accept the rematch");
    set(this.#rematch, { "aria-disabled": String(rematch_offer === you) });
    const next = rematch ? set(this.#sequel, { href: `/game/${rematch}` }) : you && this.#rematch;
    fill(this.banner.actions, next, played > 0 && this.#review);
  }
}

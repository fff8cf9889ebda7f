// One game, from placing the fleet to the rematch, for a player, two at one screen, or a spectator.

/** @import { Seat, Side, Welcome } from "../types.js" */
/** @import { GameState } from "../lib/live-game.js" */
/** @import { KeptSeat } from "../lib/memory.js" */
/** @import { Visit } from "../lib/navigation.js" */
import { host } from "../host.js";
import { other } from "../lib/cells.js";
import { button, fill, h, reveal, set, toast } from "../lib/dom.js";
import { whatBecameOf } from "../lib/gone.js";
import { LiveGame } from "../lib/live-game.js";
import { forgetSeat, noteRival, outbox, seatAt } from "../lib/memory.js";
import { enact, momentOf } from "../lib/moments.js";
import { go } from "../lib/navigation.js";
import { settle } from "../lib/presses.js";
import { Banner } from "../parts/banner.js";
import { Battle } from "../parts/battle.js";
import { notice, trouble, waiting } from "../parts/notice.js";
import { Placing } from "../parts/placing.js";
import { Rematch } from "../parts/rematch.js";
import { Invitation } from "../parts/share.js";
import { Sidebar } from "../parts/sidebar.js";
import { story } from "../parts/story.js";

/** @param {Visit} visit */
export function game({ id, signal }) {
  const seat = seatAt(id);
  const root = h("div", {}, waiting("Connecting…"));
  const playing = new AbortController();
  signal.addEventListener("abort", () => playing.abort());
  /** @type {GameScreen | undefined} */
  let screen;
  let wasPlacing = false;

  const live = new LiveGame(id, seat, {
    changed(state) {
      screen ??= new GameScreen(id, seat, state.welcome, live, playing.signal);
      fill(root, screen.element);
      noteRival(id, state.update.players);
      wasPlacing = state.online && state.update.may_cancel;
      screen.draw(state);
    },
    refused(refusal) {
      const isGone = refusal.code === "no-such-game";
      if (isGone && outbox(id).some(({ type }) => type === "cancel")) {
        forgetSeat(id);
        go(host.address(""), "replaceState");
      } else if (screen && !isGone) {
        toast(refusal);
      } else {
        playing.abort();
        const kept = seatAt(id);
        if (isGone && kept) void goneNotice(kept, wasPlacing).then((said) => fill(root, said));
        else fill(root, trouble(refusal));
      }
    },
  }, playing.signal);
  return root;
}

/**
 * @param {KeptSeat} seat
 * @param {boolean} wasPlacing Whether the page was connected to it, before its battle, when it went.
 */
async function goneNotice(seat, wasPlacing) {
  const { title, fate } = await whatBecameOf(seat, wasPlacing ? "Cancelled before the battle" : undefined);
  const back = seat.follows ? h("a", { class: "button primary", href: host.address(`game/${seat.follows}`) }, "Back to the last game") : undefined;
  return notice(title, `${fate}.`, back);
}

class GameScreen {
  #banner = new Banner();
  #stage = h("div", { class: "stage" });
  /** @type {GameState | null} */
  #state = null;
  /** @type {{side: Side, part: Placing} | undefined} */
  #placing;
  /** @type {{side: Side, card: HTMLElement, isDone: boolean} | undefined} */
  #handOver;
  #id;
  #signal;
  #live;
  #battle;
  #sidebar;
  #invitation;
  #rematch;
  #review;

  /**
   * @param {string} id
   * @param {Seat | null} seat
   * @param {Welcome} welcome
   * @param {LiveGame} live
   * @param {AbortSignal} signal
   */
  constructor(id, seat, welcome, live, signal) {
    this.#id = id;
    this.#live = live;
    this.#signal = signal;
    this.#battle = new Battle(id, welcome, live, () => signal.aborted || this.#redraw());
    this.#sidebar = new Sidebar(id, welcome, live);
    this.#invitation = welcome.invitation && new Invitation(welcome.invitation);
    this.#rematch = new Rematch(seat, live);
    this.#review = h("a", { class: "button", href: host.address(`review/${id}`) }, "Review the game");
    this.#banner.actions.after(this.#rematch.note);
    this.element = h("div", { class: "game" }, h("div", { class: "play" }, this.#banner.element, this.#stage), this.#sidebar.element);
    const ticks = setInterval(() => this.#state && this.#banner.tick(this.#state), 250);
    signal.addEventListener("abort", () => clearInterval(ticks));
  }

  /** @param {GameState} state */
  draw(state) {
    const before = this.#state, { ending, played } = state.update;
    this.#state = state;
    const hadFocus = this.element.contains(document.activeElement), shown = this.#stage.firstElementChild;
    this.#battle.draw(state);
    this.#arrange(state);
    if (state.online && before?.online === false) this.#placing?.part.refresh();
    this.#sidebar.draw(state);
    this.#banner.draw(state);
    fill(this.#banner.actions, ...ending ? [this.#rematch.yes, played > 0 && this.#review] : this.#battle.actions);
    if (ending && played > 0 && !before?.update.ending) this.#stage.before(story(this.#id, state, this.#signal));
    const moment = before && momentOf(state, before);
    if (moment) enact(this.#banner.element, moment);

    // Whatever there is to see or do now must be in view, however far the page had been scrolled.
    const first = this.#stage.firstElementChild;
    if (ending && moment) {
      settle(this.#banner.actions);
      scrollTo(0, 0);
    } else if (!ending && (first !== shown || moment === "start")) {
      requestAnimationFrame(() => requestAnimationFrame(() => {
        // Where not all of it fits, the later of these win.
        const parts = [this.#stage, first, first?.querySelector(".board"), this.#stage.querySelector(".copy-field")];
        for (const part of parts) if (part) reveal(part);
      }));
    }
    // What had the focus may have just left the screen.
    if (hadFocus && !this.element.contains(document.activeElement)) {
      /** @type {HTMLElement | null | undefined} */ (first?.querySelector("[tabindex='0'], button"))?.focus({ preventScroll: true });
    }
    this.#rematch.draw(state);
  }

  #redraw() {
    if (this.#state) this.draw(this.#state);
  }

  /**
   * Puts on the stage what this part of the game needs.
   * @param {GameState} state
   */
  #arrange(state) {
    const { welcome: { you, plays }, update: { players, ending }, actor } = state;
    this.#invitation?.draw(players.two);
    const invitation = this.#invitation?.element ?? null;
    const placer = actor && !players[actor].placed && !ending ? actor : null;
    if (this.#placing && this.#placing.side !== placer) {
      this.#placing.part.finish();
      this.#placing = undefined;
    }
    const { far, near } = this.#battle;
    if (placer) this.#show("placing", (!you && this.#handOverTo(placer, state)) || this.#placingFor(placer, state), invitation);
    else if (plays.length > 0) this.#show("battle", (!players.two.seated && invitation) || far.element, near.element);
    else this.#show("watching", near.element, far.element);
  }

  /**
   * At a shared screen, what stands in front of a fleet until its owner is alone with it.
   * @param {Side} side
   * @param {GameState} state
   */
  #handOverTo(side, { update: { players } }) {
    if (this.#handOver?.side !== side) {
      const { name } = players[side];
      const begin = button(`I am ${name}`, () => {
        if (this.#handOver) this.#handOver.isDone = true;
        this.#redraw();
      }, { class: "button primary large" });
      const text = `${players[other(side)].name} must look away while the fleet is placed. In the battle both fleets stay hidden.`;
      this.#handOver = { side, card: notice(`Over to ${name}`, text, begin, "h2"), isDone: false };
    }
    return !this.#handOver.isDone && this.#handOver.card;
  }

  /**
   * @param {Side} side
   * @param {GameState} state
   */
  #placingFor(side, { welcome: { you, rules } }) {
    const isSent = () => outbox(this.#id).some(({ type }) => type === "place");
    const draft = `${you || side === "one" ? "draft" : "second-draft"}.${this.#id}`;
    this.#placing ??= { side, part: new Placing(draft, rules, (ships) => this.#live.command({ type: "place", ships, side }), isSent, you !== null) };
    // A shared device is handed over on Ready, whether or not the server has answered.
    return set(this.#placing.part.element, { "data-covered": !you && isSent() });
  }

  /**
   * @param {string} phase
   * @param {HTMLElement} first
   * @param {HTMLElement | null} second
   */
  #show(phase, first, second) {
    set(this.element, { "data-phase": phase });
    fill(this.#stage, first, second);
  }
}

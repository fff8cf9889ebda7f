// The two boards, and aiming at one of them.

/** @import { Side, Welcome } from "../types.js" */
/** @import { GameState, LiveGame } from "../lib/live-game.js" */
/** @import { Means } from "./board.js" */
import { other } from "../lib/cells.js";
import { button, fill, reveal, set, toast } from "../lib/dom.js";
import { shotsBy } from "../lib/live-game.js";
import { Waters } from "./waters.js";

/** At a shared screen the boards change places, but not before the shooter has seen the shot land. */
const BEFORE_SWAP = 1000;

export class Battle {
  /** @type {string[]} */
  #aimed = [];
  /** @type {GameState | null} */
  #state = null;
  /** @type {Side} Whose waters are the near ones. */
  #home;
  #swap = 0;
  #waters;
  #live;
  #redraw;
  #trigger = button("Fire", () => {
    this.#shoot();
    this.far.board.focus();
  }, { class: "button fire" });
  #hint = button("Hint", () => this.#live.sayNow({ type: "hint" }));

  /**
   * @param {Welcome} welcome
   * @param {LiveGame} live
   * @param {() => void} redraw Called when the boards have changed places.
   */
  constructor({ rules, you }, live, redraw) {
    this.#live = live;
    this.#redraw = redraw;
    this.#home = you ?? "one";
    /** @type {(side: Side, neutral: string) => Waters} */
    const waters = (side, neutral) => new Waters(rules, side, !you ? neutral : side === you ? "Your waters" : "Enemy waters",
      (cell, means) => side !== this.#home && this.#pick(cell, means));
    this.#waters = { one: waters("one", "First player's waters"), two: waters("two", "Second player's waters") };
  }

  get near() {
    return this.#waters[this.#home];
  }

  get far() {
    return this.#waters[other(this.#home)];
  }

  /** The buttons for whoever is playing. */
  get actions() {
    return this.#state?.actor && this.#state.update.turn ? [this.#hint, this.#trigger] : [];
  }

  /** @param {GameState} state */
  draw(state) {
    const before = this.#state, { update: { played, players, turn, ending }, actor, hint } = state;
    if (played !== before?.update.played || ending) this.#aimed = [];
    this.#state = state;
    this.#face(actor, Boolean(before?.update.turn));
    const wanted = this.#wanted(), aimed = this.#aimed, { odds, labels } = hint?.position ?? {};
    this.near.draw(state, "near");
    this.far.draw(state, "far", { aimed: [...aimed, ...state.flying], odds, labels, best: hint?.cells, spoken: hint?.squares, active: wanted > 0 });
    if (hint && hint !== before?.hint) reveal(this.far.board.element);

    const isIdle = aimed.length === 0 && !state.welcome.rules.has_volleys;
    set(this.#trigger, { "data-idle": isIdle, disabled: wanted === 0 || aimed.length < wanted });
    fill(this.#trigger, wanted > 1 ? `Fire ${aimed.length}/${wanted}` : aimed[0] ? `Fire at ${aimed[0]}` : "Fire");
    set(this.#hint, { hidden: !players.two.level, "aria-disabled": String(turn?.side !== actor) });
  }

  /**
   * @param {Side | null} actor
   * @param {boolean} afterShot
   */
  #face(actor, afterShot) {
    if (!actor || actor === this.#home || this.#swap) return;
    if (!afterShot) return void (this.#home = actor);
    this.#swap = setTimeout(() => {
      this.#swap = 0;
      this.#home = this.#state?.actor ?? this.#home;
      this.#redraw();
    }, BEFORE_SWAP);
  }

  /** How many cells the server wants from the near player now. */
  #wanted() {
    const state = this.#state, turn = state?.update.turn;
    if (!turn || state.flying.length > 0 || state.unanswered.some(({ type }) => type === "resign")) return 0;
    return turn.side === state.actor && turn.side === this.#home ? turn.shots : 0;
  }

  /**
   * A finger can slip, so it aims first. A volley is gathered, and can be changed until it is fired.
   * @param {string} cell
   * @param {Means} means
   */
  #pick(cell, means) {
    const state = this.#state, wanted = this.#wanted();
    if (!state || wanted === 0) return;
    if (shotsBy(state.events, this.#home).some((shot) => shot.at === cell)) return toast(`You have already fired at ${cell}.`);
    const again = this.#aimed.includes(cell);
    this.#aimed = again && wanted > 1 ? this.#aimed.filter((aim) => aim !== cell) : [...this.#aimed, cell].slice(-wanted);
    if (wanted === 1 && (again || means !== "touch")) return this.#shoot();
    this.draw(state);
    if (means === "keyboard" && this.#aimed.length === wanted) this.#trigger.focus();
  }

  #shoot() {
    const cells = this.#aimed;
    this.#aimed = [];
    this.#live.fire(cells);
  }
}

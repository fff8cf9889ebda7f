// The two boards, and aiming at one of them.

/** @import { Side, Welcome } from "../types.js" */
/** @import { GameState, LiveGame } from "../lib/live-game.js" */
/** @import { Scene } from "./waters.js" */
import { other } from "../lib/cells.js";
import { button, reveal, set } from "../lib/dom.js";
import { shotsBy } from "../lib/live-game.js";
import { Aim } from "./aim.js";
import { Waters } from "./waters.js";

/** At a shared screen the boards change places, but not before the shooter has seen the shot land. */
const BEFORE_SWAP = 1000;

export class Battle {
  /** @type {GameState | null} */
  #state = null;
  /** @type {Side} Whose waters are the near ones. */
  #home;
  #swap = 0;
  #waters;
  #live;
  #redraw;
  #aim;
  #hint = button("Hint", () => this.#live.sayNow({ type: "hint" }));

  /**
   * @param {string} id
   * @param {Welcome} welcome
   * @param {LiveGame} live
   * @param {() => void} redraw Called when the aim has changed, or the boards have changed places.
   */
  constructor(id, { rules, you }, live, redraw) {
    this.#live = live;
    this.#redraw = redraw;
    this.#home = you ?? "one";
    this.#aim = new Aim(`aim.${id}`, rules.has_volleys, { fire: (cells) => live.fire(cells), redraw, focus: () => this.far.board.focus() });
    /** @type {(side: Side, neutral: string) => Waters} */
    const waters = (side, neutral) => new Waters(rules, !you ? neutral : side === you ? "Your waters" : "Enemy waters",
      (cell, means) => side !== this.#home && this.#aim.pick(cell, means));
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
    return this.#state?.actor && this.#state.update.turn ? [this.#hint, this.#aim.trigger] : [];
  }

  /** @param {GameState} state */
  draw(state) {
    const before = this.#state, { update: { played, players, turn }, events, actor, hint } = state;
    this.#state = state;
    this.#face(actor, Boolean(before?.update.turn));
    const wanted = this.#wanted(), { odds, labels } = hint?.position ?? {};
    this.#aim.draw({ number: played, wanted, spent: shotsBy(events, this.#home).map((shot) => shot.at) });
    const aimed = [...this.#aim.cells, ...state.flying];
    this.near.draw(scene(state, this.#home, "near"));
    this.far.draw(scene(state, other(this.#home), "far"), { aimed, odds, labels, best: hint?.cells, spoken: hint?.squares, active: wanted > 0 });
    if (hint && hint !== before?.hint) reveal(this.far.board.element);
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
}

/**
 * @param {GameState} state
 * @param {Side} side Whose fleet lies there.
 * @param {Scene["place"]} place
 * @returns {Scene}
 */
function scene({ welcome: { you, plays }, update, events, online }, side, place) {
  const player = update.players[side], isRemote = online && !plays.includes(side) && player.seated && !player.level;
  return {
    title: side === you ? "Your fleet" : !player.seated ? "Empty seat" : player.title + (plays.length > 1 ? "’s fleet" : ""),
    isConnected: isRemote ? update.connected[side] : null,
    fleet: update.fleets[side],
    wrecks: update.wrecks[side],
    sunk: update.sunk[side],
    shots: shotsBy(events, other(side)),
    latest: events.filter((event) => event.by !== side).at(-1)?.shots ?? [],
    place,
    isUnderFire: update.turn?.side === other(side),
  };
}

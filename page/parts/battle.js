// The two boards, and aiming at one of them.

/** @import { Welcome } from "../types.js" */
/** @import { GameState } from "../lib/live-game.js" */
/** @import { Means } from "./board.js" */
import { other } from "../lib/cells.js";
import { button, fill, set } from "../lib/dom.js";
import { shotsBy } from "../lib/live-game.js";
import { Waters } from "./waters.js";

export class Battle {
  /** @type {string[]} */
  #aimed = [];
  /** @type {GameState | null} */
  #state = null;
  #fire;
  trigger = button("Fire", () => {
    this.#shoot();
    this.far.board.focus();
  }, { class: "button fire" });

  /**
   * @param {Welcome} welcome
   * @param {(cells: string[]) => void} fire
   */
  constructor({ rules, you }, fire) {
    this.#fire = fire;
    const near = you ?? "one";
    this.near = new Waters(rules, near, you ? "Your waters" : "First player's waters");
    this.far = new Waters(rules, other(near), you ? "Enemy waters" : "Second player's waters", (cell, means) => this.#pick(cell, means));
    this.near.element.classList.add("near");
    this.far.element.classList.add("far");
  }

  /** @param {GameState} state */
  draw(state) {
    if (state.update.played !== this.#state?.update.played || state.update.ending) this.#aimed = [];
    this.#state = state;
    const wanted = this.#wanted(), aimed = this.#aimed, { odds, best } = state.hint?.position ?? {};
    this.near.draw(state);
    this.far.draw(state, { aimed: [...aimed, ...state.flying], odds, best, active: wanted > 0 });
    set(this.trigger, { hidden: wanted < 2 && aimed.length === 0, disabled: aimed.length < wanted });
    fill(this.trigger, wanted > 1 ? `Fire ${aimed.length}/${wanted}` : `Fire at ${aimed[0]}`);
  }

  /** How many cells the server wants from this player now. */
  #wanted() {
    const state = this.#state, turn = state?.update.turn;
    return turn && turn.side === state.welcome.you && state.flying.length === 0 ? turn.shots : 0;
  }

  /**
   * A finger can slip, so it aims first. A volley is gathered, and can be changed until it is fired.
   * @param {string} cell
   * @param {Means} means
   */
  #pick(cell, means) {
    const state = this.#state, wanted = this.#wanted(), you = state?.welcome.you;
    if (!you || wanted === 0 || shotsBy(state.events, you).some((shot) => shot.at === cell)) return;
    const again = this.#aimed.includes(cell);
    this.#aimed = again && wanted > 1 ? this.#aimed.filter((aim) => aim !== cell) : [...this.#aimed, cell].slice(-wanted);
    if (wanted === 1 && (again || means !== "touch")) return this.#shoot();
    this.draw(state);
    if (means === "keyboard" && this.#aimed.length === wanted) this.trigger.focus();
  }

  #shoot() {
    const cells = this.#aimed;
    this.#aimed = [];
    this.#fire(cells);
  }
}

// Picking squares and firing at them. The picks of a turn outlast a reload.

/** @import { Means } from "./board.js" */
import { button, clearToast, fill, set, toast } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { play } from "../lib/sound.js";

/**
 * @typedef {object} Turn
 * @property {number} number Picks that were made in another turn do not count.
 * @property {number} wanted How many squares are to be picked, which is none while it is not the player's turn.
 * @property {string[]} spent The squares that have been fired at.
 */

export class Aim {
  /** @type {Turn} */
  #turn = { number: -1, wanted: 0, spent: [] };
  /** @type {string[]} The picks as they were last drawn. */
  cells = [];
  #key;
  #hasVolleys;
  #gun;
  trigger = button("Fire", () => {
    this.#shoot(this.cells);
    this.#gun.focus();
  }, { class: "button fire" });

  /**
   * @param {string} key Where to remember the picks.
   * @param {boolean} hasVolleys
   * @param {{fire: (cells: string[]) => void, redraw: () => void, focus: () => void}} gun `focus` goes back to the board.
   */
  constructor(key, hasVolleys, gun) {
    this.#key = key;
    this.#hasVolleys = hasVolleys;
    this.#gun = gun;
  }

  /** @param {Turn} turn */
  draw(turn) {
    this.#turn = turn;
    const kept = recall(this.#key), { number, wanted } = turn;
    const cells = (this.cells = wanted > 0 && kept?.turn === number ? kept.cells : []);
    set(this.trigger, { "data-idle": cells.length === 0 && !this.#hasVolleys, disabled: wanted === 0 || cells.length < wanted });
    fill(this.trigger, wanted > 1 ? `Fire ${cells.length}/${wanted}` : cells[0] ? `Fire at ${cells[0]}` : "Fire");
  }

  /**
   * A finger can slip, so it aims first. A volley is gathered, and can be changed until it is fired.
   * @param {string} cell
   * @param {Means} means
   */
  pick(cell, means) {
    const { number, wanted, spent } = this.#turn, { cells } = this, again = cells.includes(cell);
    if (wanted === 0) return;
    if (spent.includes(cell)) return toast(`You have already fired at ${cell}.`);
    if (wanted === 1 && (again || means !== "touch")) return this.#shoot([cell]);
    if (wanted > 1 && !again && cells.length >= wanted) return toast(`All ${wanted} shots are aimed. Pick one again to take it back.`);
    const picked = wanted === 1 ? [cell] : again ? cells.filter((aim) => aim !== cell) : [...cells, cell];
    remember(this.#key, { turn: number, cells: picked });
    this.#gun.redraw();
    if (means === "keyboard" && picked.length === wanted) this.trigger.focus();
  }

  /** @param {string[]} cells */
  #shoot(cells) {
    remember(this.#key, null);
    clearToast();
    play("shot");
    this.#gun.fire(cells);
  }
}

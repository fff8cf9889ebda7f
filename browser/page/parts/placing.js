// Arranging a fleet. The page only moves ships about; the server says whether they may lie there.

/** @import { Checked, Rules, Ship, Shuffled } from "../types.js" */
/** @import { Means } from "./board.js" */
import { ask } from "../lib/api.js";
import { cellAt, cellsOf, clamp, placeOf } from "../lib/cells.js";
import { button, fill, h, reveal, toast } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { pressWord, sentence } from "../lib/words.js";
import { Board } from "./board.js";
import { KeptFleets } from "./kept-fleets.js";

export class Placing {
  /** @type {Ship[]} */
  #ships = [];
  /** @type {(string | null)[]} */
  #faults = [];
  /** The index of the ship in hand, or -1. */
  #held = -1;
  /** @type {{index: number, along: number, from: string, moved: boolean} | null} */
  #drag = null;
  #checking = new AbortController();
  #message = h("p", { class: "placing-message", role: "status" });
  #rating = h("p", { class: "placing-rating", role: "status" });
  #rate = button("Rate", () => this.#appraise(), { class: "button small", "aria-label": "Rate this fleet" });
  #rotate = button("Rotate", () => this.#turn());
  #ready;
  #rules;
  #draft;
  #isSent;
  #kept;

  /**
   * @param {string} draft Where to remember the fleet until it is placed.
   * @param {Rules} rules
   * @param {(ships: Ship[]) => void} done
   * @param {() => boolean} isSent The fleet on the screen must stay the one that is on its way.
   * @param {boolean} isPrivate Whether the screen is one player's own, so that their kept fleets can be offered.
   */
  constructor(draft, rules, done, isSent, isPrivate) {
    this.#isSent = isSent;
    this.#rules = rules;
    this.#draft = draft;
    this.board = new Board(rules, "Your fleet", (cell, means) => this.#pick(cell, means));
    const kept = (this.#kept = isPrivate ? new KeptFleets(rules, (ships) => this.#replace(ships)) : null);
    this.#ready = button("Ready", () => {
      if (isSent()) return;
      kept?.noteUsed();
      done(this.#ships);
    }, { class: "button primary", disabled: true });
    this.element = h("section", { class: "placing" },
      this.board.element,
      this.#message,
      h("div", { class: "actions" }, button("Shuffle", () => this.#shuffle()), kept?.again, this.#rotate, this.#ready),
      h("div", { class: "actions" }, button("Hide it well", () => this.#suggest(), { class: "button small" }), this.#rate, kept?.star),
      kept?.element,
      this.#rating,
      h("p", { class: "keys" }, h("kbd", {}, "Enter"), " picks up and puts down, arrows move, ", h("kbd", {}, "R"), " rotates."),
    );
    const { grid } = this.board;
    grid.addEventListener("keydown", (event) => this.#press(event), { capture: true });
    grid.addEventListener("pointerdown", (event) => this.#grab(event));
    grid.addEventListener("pointermove", (event) => this.#pull(event));
    // Chromium takes a quick drag for a fling, and would spend the next tap on stopping it.
    grid.addEventListener("touchmove", (event) => { if (this.#drag?.moved) event.preventDefault(); }, { passive: false });
    const begun = recall(draft);
    void (begun ? this.#arrange(begun) : this.#shuffle());
  }

  /** Forgets the draft, once the server has the fleet. */
  finish() {
    remember(this.#draft, null);
  }

  /** Asks the server again for whatever was missed while it was away. */
  refresh() {
    void (this.#ships.length ? this.#arrange(this.#ships) : this.#shuffle());
  }

  async #shuffle() {
    try {
      const { ships } = await ask({ type: "shuffle-fleet", rules: this.#rules.choice, ships: [] });
      await this.#replace(ships);
    } catch (error) {
      toast(error);
    }
  }

  /** Both take a second or two, and are dropped if a ship is moved meanwhile. */
  async #suggest() {
    const { signal } = this.#checking;
    fill(this.#rating, "Trying out places to hide…");
    const found = await ask({ type: "suggest-fleet", rules: this.#rules.choice, ships: [] }, signal).catch((refusal) => refusal);
    if (signal.aborted) return;
    if (found instanceof Error) return void fill(this.#rating, sentence(found.message));
    await this.#replace(found.ships);
    await this.#appraise();
  }

  async #appraise() {
    const { signal } = this.#checking;
    fill(this.#rating, "Searching for this fleet, many times over…");
    const said = await ask({ type: "rate-fleet", rules: this.#rules.choice, ships: this.#ships }, signal).catch((refusal) => sentence(refusal.message));
    if (!signal.aborted) reveal(fill(this.#rating, said));
  }

  /** @param {Ship[]} ships */
  #replace(ships) {
    this.#held = -1;
    return this.#arrange(ships);
  }

  /** @param {Ship[]} ships */
  async #arrange(ships) {
    if (this.#isSent() && this.#ships.length > 0) return;
    fill(this.#rating);
    this.#ships = ships;
    remember(this.#draft, ships);
    this.#draw();
    this.#checking.abort();
    const { signal } = (this.#checking = new AbortController());
    // The later of two ships gets the blame for a clash, so the one in hand goes last.
    const order = [...ships.keys()].sort((a, b) => Number(a === this.#held) - Number(b === this.#held));
    const body = { rules: this.#rules.choice, ships: order.flatMap((index) => ships[index] ?? []) };
    // Unchecked, a fleet is still checked when it is sent.
    const { faults } = await ask({ type: "check-fleet", ...body }, signal).catch(() => ({ faults: [] }));
    if (signal.aborted) return;
    this.#faults = ships.map((_, index) => faults[order.indexOf(index)] ?? null);
    this.#draw();
  }

  #draw() {
    const looks = (/** @type {number} */ index) => [index === this.#held && "selected", this.#faults[index] && "misplaced"];
    const ships = this.#ships.map((ship, index) => ({ ...ship, look: looks(index).filter(Boolean).join(" ") }));
    this.board.draw({ ships });
    const fault = this.#faults.find(Boolean), held = this.#ships[this.#held];
    const advice = held
      ? `${held.name} at ${held.at}, ${this.board.isDrawnDown(held) ? "down" : "across"}. To move it, ${pressWord()} water. To rotate it, ${pressWord()} it.`
      : `Drag a ship, or ${pressWord()} to select it.`;
    fill(this.#message, fault ? sentence(fault) : advice).classList.toggle("fault", Boolean(fault));
    this.#rotate.disabled = !held;
    this.#rate.disabled = this.#ready.disabled = Boolean(fault) || ships.length === 0;
    this.#kept?.draw(this.#ships, !this.#ready.disabled);
  }

  /** @param {string} cell */
  #shipOn(cell) {
    const covers = (/** @type {Ship | undefined} */ ship) => ship !== undefined && cellsOf(ship).includes(cell);
    return covers(this.#ships[this.#held]) ? this.#held : this.#ships.findIndex(covers);
  }

  /**
   * Lays the ship in hand with its square number `along` on `cell`, or as near as the edge allows.
   * @param {{row: number, column: number}} place
   * @param {number} along
   * @param {Ship["direction"]} [way]
   */
  #lay({ row, column }, along, way) {
    const ship = this.#ships[this.#held];
    if (!ship) return;
    const { rows, columns } = this.#rules, direction = way ?? ship.direction;
    const at = direction === "down"
      ? cellAt(clamp(row - along, rows - ship.length), clamp(column, columns - 1))
      : cellAt(clamp(row, rows - 1), clamp(column - along, columns - ship.length));
    if (at === ship.at && direction === ship.direction) return;
    void this.#arrange(this.#ships.map((old) => old === ship ? { ...ship, at, direction } : old));
  }

  /** @param {string} [pivot] */
  #turn(pivot) {
    const ship = this.#ships[this.#held];
    if (!ship) return;
    const cell = pivot ?? ship.at;
    this.#lay(placeOf(cell), cellsOf(ship).indexOf(cell), ship.direction === "down" ? "right" : "down");
  }

  /**
   * @param {string} cell
   * @param {Means} means
   */
  #pick(cell, means) {
    if (means !== "keyboard" && this.#drag?.moved) return;
    const index = this.#shipOn(cell);
    if (index === -1) this.#lay(placeOf(cell), 0);
    else if (index !== this.#held) this.#held = index;
    else if (means === "keyboard") this.#held = -1;
    else this.#turn(cell);
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = this.board.stepOf(event.key), ship = this.#ships[this.#held];
    if (step && ship) {
      const { row, column } = placeOf(ship.at);
      this.#lay({ row: row + step.row, column: column + step.column }, 0);
    } else if (event.key.toLowerCase() === "r") {
      if (!ship) this.#held = this.#shipOn(cellUnder(event) ?? "");
      this.#turn();
    } else if (event.key === "Escape") {
      this.#held = -1;
    } else {
      return;
    }
    event.preventDefault();
    this.#draw();
    this.board.focus(this.#ships[this.#held]?.at);
  }

  /** @param {PointerEvent} event */
  #grab(event) {
    const from = cellUnder(event) ?? "", index = this.#shipOn(from), ship = this.#ships[index];
    this.#drag = ship ? { index, along: cellsOf(ship).indexOf(from), from, moved: false } : null;
    if (ship && event.target instanceof Element) event.target.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #pull(event) {
    const drag = this.#drag;
    if (!drag || !(event.target instanceof Element && event.target.hasPointerCapture(event.pointerId))) return;
    const { row, column } = this.board.placeUnder(event);
    drag.moved ||= cellAt(row, column) !== drag.from;
    if (!drag.moved) return;
    this.#held = drag.index;
    this.#lay({ row, column }, drag.along);
  }
}

/** @param {Event} event */
function cellUnder({ target }) {
  return target instanceof HTMLElement ? target.dataset.cell : undefined;
}

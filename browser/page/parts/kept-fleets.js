// The fleet that a player used last, and their favourites. Rules that take the same fleets share them.

/** @import { Rules, Ship } from "../types.js" */
import { cellsOf, placeOf, transpose } from "../lib/cells.js";
import { button, fill, h, set, svg, toast } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";

const MOST_FAVOURITES = 12;

export class KeptFleets {
  /** @type {Ship[]} The fleet on the board. */
  #ships = [];
  element = h("div", { class: "favourites", role: "group", "aria-label": "Favourite fleets" });
  #key;
  #rules;
  #use;
  star = button("Favourite", () => this.#toggle(), { class: "button small" });

  /**
   * @param {Rules} rules
   * @param {(ships: Ship[]) => void} use
   */
  constructor(rules, use) {
    const { rows, columns, touching, fleet } = rules.spec;
    this.#key = `fleets.${JSON.stringify([rows, columns, touching, fleet.map(({ name, length, count }) => [name, length, count])])}`;
    this.#rules = rules;
    this.#use = use;
    const { last } = this.#kept;
    this.again = last && button("Last fleet", () => use(last));
    this.#drawList();
  }

  /** @returns {{last?: Ship[], favourites: Ship[][]}} */
  get #kept() {
    return recall(this.#key) ?? { favourites: [] };
  }

  /**
   * @param {Ship[]} ships
   * @param {boolean} isLegal
   */
  draw(ships, isLegal) {
    this.#ships = ships;
    set(this.star, { disabled: !isLegal, "aria-pressed": String(this.#kept.favourites.some((fleet) => isSame(fleet, ships))) });
  }

  noteUsed() {
    remember(this.#key, { ...this.#kept, last: this.#ships });
  }

  #toggle() {
    const kept = this.#kept, others = kept.favourites.filter((fleet) => !isSame(fleet, this.#ships));
    const favourites = others.length < kept.favourites.length ? others : [...others, this.#ships];
    if (favourites.length > MOST_FAVOURITES) return toast(`You have ${MOST_FAVOURITES} favourites. To drop one, choose it and press Favourite.`);
    if (!remember(this.#key, { ...kept, favourites })) toast("This browser will not store it, so it lasts only until you close this page.");
    this.draw(this.#ships, true);
    this.#drawList();
  }

  #drawList() {
    const { favourites } = this.#kept;
    fill(set(this.element, { hidden: favourites.length === 0 }), ...favourites.map((ships, index) =>
      fill(button("", () => this.#use(ships), { "aria-label": `Use favourite ${index + 1}` }), thumbnail(this.#rules, ships))));
  }
}

/**
 * @param {Ship[]} one
 * @param {Ship[]} other
 */
function isSame(one, other) {
  const written = (/** @type {Ship[]} */ ships) => ships.map((ship) => [ship.name, ...cellsOf(ship)].join()).sort().join();
  return written(one) === written(other);
}

/**
 * @param {Rules} rules
 * @param {Ship[]} ships
 */
function thumbnail({ rows, columns, turned }, ships) {
  const lines = ships.map((ship) => {
    const places = cellsOf(ship).map((cell) => transpose(placeOf(cell), turned));
    return `M${places.map(({ row, column }) => `${column + 0.5} ${row + 0.5}`).join(" ")}h0`;
  });
  return svg("svg", { viewBox: `0 0 ${columns} ${rows}`, "aria-hidden": "true" }, svg("path", { d: lines.join("") }));
}

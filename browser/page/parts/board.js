// A board: a grid for the pointer, the keyboard and screen readers, with ships drawn under it.

/** @import { Ship, Shot } from "../types.js" */
import { cellAt, cellsOf, clamp, placeOf, transpose } from "../lib/cells.js";
import { fill, h, measure, reveal, set, toast } from "../lib/dom.js";
import { outcomeOf } from "../lib/words.js";
import { hull } from "./hull.js";

/**
 * @typedef {Ship & {look?: string}} DrawnShip A look is a class, and is read out too.
 * @typedef {"mouse" | "touch" | "keyboard"} Means
 *
 * @typedef {object} Picture
 * @property {DrawnShip[]} [ships]
 * @property {Shot[]} [shots]
 * @property {string[]} [latest] Cells to ring.
 * @property {string[]} [aimed]
 * @property {number[][]} [odds]
 * @property {string[][]} [labels] The odds in percent, as they are to be written.
 * @property {string} [faulty] The cell of a shot that cannot be.
 * @property {string[]} [best]
 * @property {string[]} [spoken] The squares that a reason speaks of.
 * @property {string[]} [volley] The other shots of a volley.
 * @property {boolean} [active] Whether picking a cell does anything now.
 */

/** @type {Map<string, [rows: number, columns: number]>} */
const ARROWS = new Map([["ArrowUp", [-1, 0]], ["ArrowDown", [1, 0]], ["ArrowLeft", [0, -1]], ["ArrowRight", [0, 1]]]);

export class Board {
  /** @type {Map<string, HTMLElement>} */
  #cells = new Map();
  #ships = h("div", { class: "ships" });
  #cursor = "A1";
  /** The name of a square, as far as it has been typed. */
  #typed = "";
  #size;
  #turned;
  /** By the name of a ship, the letter that a hit on it is drawn with. */
  #letters;

  /**
   * @param {{rows: number, columns: number, turned?: boolean, fleet?: {name: string}[], letters?: string[]}} size Only a square board is turned.
   * @param {string} label
   * @param {(cell: string, means: Means) => void} [pick]
   */
  constructor({ rows, columns, turned = false, fleet = [], letters = [] }, label, pick) {
    this.#turned = turned;
    this.#letters = new Map(fleet.map(({ name }, index) => [name, letters[index]]));
    this.#size = { rows, columns };
    /** @type {Means} */
    let means = "mouse";
    const square = (/** @type {string} */ cell) => {
      const element = h("div", {
        role: "gridcell",
        "data-cell": cell,
        tabindex: cell === this.#cursor ? 0 : -1,
        focus: () => this.#moveCursor(cell),
        // Not every browser says what made a click.
        pointerdown: (/** @type {PointerEvent} */ event) => {
          means = event.pointerType === "mouse" ? "mouse" : "touch";
          this.#typed = "";
        },
        click: () => pick?.(cell, means),
      });
      this.#cells.set(cell, element);
      return element;
    };
    const lines = times(rows, (row) => h("div", { role: "row" }, ...times(columns, (column) => square(this.#cellDrawnAt({ row, column })))));
    this.grid = h("div", { role: "grid", "aria-label": label }, ...lines);
    this.grid.addEventListener("keydown", (event) => this.#press(event, pick));
    const letter = (/** @type {number} */ index) => h("span", {}, cellAt(0, index).charAt(0));
    const number = (/** @type {number} */ index) => h("span", {}, String(index + 1));
    this.element = measure(h("div", { class: "board" },
      h("div", { class: "column-heads", "aria-hidden": "true" }, ...times(columns, turned ? number : letter)),
      h("div", { class: "row-heads", "aria-hidden": "true" }, ...times(rows, turned ? letter : number)),
      h("div", { class: "sea" }, this.#ships, this.grid),
    ), { rows, columns });
    this.draw({});
  }

  /** @param {Picture} picture */
  draw({ ships = [], shots = [], latest = [], aimed = [], odds, labels, best = [], spoken = [], volley = [], faulty, active = false }) {
    const shotAt = new Map(shots.map((shot) => [shot.at, shot]));
    const shipAt = new Map(ships.flatMap((ship) => cellsOf(ship).map((cell) => [cell, ship])));
    /** @type {<T>(rows: T[][] | undefined, cell: string) => T | undefined} */
    const unshot = (rows, cell) => {
      const { row, column } = placeOf(cell);
      return shotAt.has(cell) ? undefined : rows?.[row]?.[column];
    };
    const highest = Math.max(Number.MIN_VALUE, ...[...this.#cells.keys()].map((cell) => unshot(odds, cell) ?? 0));
    for (const [cell, element] of this.#cells) {
      const shot = shotAt.get(cell), ship = shipAt.get(cell), label = unshot(labels, cell);
      const words = [
        cell, ship?.name, ship?.look, shot && outcomeOf(shot),
        label && `${label}%`, best.includes(cell) && "best shot", spoken.includes(cell) && "spoken of", volley.includes(cell) && "in the volley",
        cell === faulty && "at fault", aimed.includes(cell) && "aimed",
      ];
      set(element, {
        "aria-label": words.filter(Boolean).join(", "),
        "data-mark": shot && (ship?.look === "sunk" ? "wreck" : shot.outcome),
        "data-letter": shot?.outcome === "hit" && ship?.look !== "sunk" && this.#letters.get(shot.ship ?? ""),
        "data-ship": Boolean(ship),
        "data-latest": latest.includes(cell),
        "data-aimed": aimed.includes(cell),
        "data-best": best.includes(cell),
        "data-spoken": spoken.includes(cell),
        "data-volley": volley.includes(cell),
        "data-faulty": cell === faulty,
      });
      fill(element, label !== "0" && label);
      measure(element, { "heat-here": ((unshot(odds, cell) ?? 0) / highest) ** 2 });
    }
    this.element.classList.toggle("active", active);
    this.#drawShips(ships);
  }

  /** @param {string} cell */
  focus(cell = this.#cursor) {
    const element = this.#cells.get(cell);
    // Left to themselves, browsers would put it in the middle of the screen.
    element?.focus({ preventScroll: true });
    if (element) reveal(element);
  }

  /**
   * The rows and columns that an arrow key moves by.
   * @param {string} key
   */
  stepOf(key) {
    const step = ARROWS.get(key);
    return step && transpose({ row: step[0], column: step[1] }, this.#turned);
  }

  /**
   * The row and column under the pointer, which may be off the board.
   * @param {PointerEvent} event
   */
  placeUnder({ clientX, clientY }) {
    const { top, left, width, height } = this.grid.getBoundingClientRect(), { rows, columns } = this.#size;
    return transpose({ row: Math.floor((clientY - top) / height * rows), column: Math.floor((clientX - left) / width * columns) }, this.#turned);
  }

  /** @param {Ship} ship */
  isDrawnDown({ direction }) {
    return (direction === "down") !== this.#turned;
  }

  /** @param {{row: number, column: number}} place */
  #cellDrawnAt(place) {
    const { row, column } = transpose(place, this.#turned);
    return cellAt(row, column);
  }

  /**
   * Ships keep their elements, so that they glide to a new place.
   * @param {DrawnShip[]} ships
   */
  #drawShips(ships) {
    const drawn = /** @type {HTMLElement[]} */ ([...this.#ships.children]);
    for (const extra of drawn.slice(ships.length)) extra.remove();
    ships.forEach((ship, index) => {
      const { name, at, length, look = "" } = ship, direction = this.isDrawnDown(ship) ? "down" : "right";
      const shape = `${name} ${length} ${direction}`;
      let element = drawn[index];
      if (element?.dataset.shape !== shape) {
        const fresh = h("div", { "data-shape": shape }, hull(length, direction === "down"));
        if (element) element.replaceWith(fresh);
        else this.#ships.append(fresh);
        element = fresh;
      }
      measure(set(element, { class: `ship ${direction} ${look}` }), { ...transpose(placeOf(at), this.#turned), length });
    });
  }

  /** @param {string} cell */
  #moveCursor(cell) {
    this.#cells.get(this.#cursor)?.setAttribute("tabindex", "-1");
    this.#cells.get((this.#cursor = cell))?.setAttribute("tabindex", "0");
  }

  /**
   * Arrows step, and a square can be typed. Enter picks none while what is typed is not the square under the cursor.
   * @param {KeyboardEvent} event
   * @param {(cell: string, means: Means) => void} [pick]
   */
  #press(event, pick) {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return void (this.#typed = "");
    const { key } = event, { rows, columns } = this.#size, typed = this.#typed;
    const step = this.stepOf(key), isPick = key === "Enter" || key === " ", isText = !isPick && [...key].length === 1;
    let { row, column } = placeOf(this.#cursor);
    if (key !== "Shift") this.#typed = "";
    if (isPick) {
      event.preventDefault();
      if (event.repeat || !pick) return;
      if (!typed || typed === this.#cursor) pick(this.#cursor, "keyboard");
      // As in `g 9`.
      else if (key === " " && !/\d/.test(typed)) this.#typed = typed;
      else toast(`${typed} is no square here. Type a letter and a number, such as B2.`);
      return;
    }
    if (step) [row, column] = [row + step.row, column + step.column];
    else if (key === "Home" || key === "End") {
      const drawn = transpose({ row, column }, this.#turned);
      ({ row, column } = transpose({ ...drawn, column: key === "Home" ? 0 : columns }, this.#turned));
    } else if (isText) ({ row, column } = this.#type(typed, key));
    else return;
    event.preventDefault();
    this.focus(cellAt(clamp(row, rows - 1), clamp(column, columns - 1)));
  }

  /**
   * Adds a key to what was `typed`, and gives the place for the cursor. A letter begins a name, and 0 alone is the tenth row.
   * @param {string} typed
   * @param {string} key
   */
  #type(typed, key) {
    const before = /^\D/.test(typed) || typed === "1" ? typed : "";
    const name = (this.#typed = /\d/.test(key) ? before + (key === "0" && !/\d/.test(before) ? "10" : key) : key.toUpperCase());
    const letter = /^\D/.exec(name)?.[0] ?? this.#cursor.charAt(0), number = /\d+/.exec(name)?.[0] ?? this.#cursor.slice(1);
    return placeOf(this.#cells.has(letter + number) ? letter + number : this.#cursor);
  }
}

/**
 * @template T
 * @param {number} length
 * @param {(index: number) => T} make
 */
function times(length, make) {
  return Array.from({ length }, (_, index) => make(index));
}

/**
 * A fleet with its wrecks marked, or only the wrecks where the fleet is secret.
 * @param {DrawnShip[] | null} fleet
 * @param {Ship[]} wrecks
 * @returns {DrawnShip[]}
 */
export function withWrecks(fleet, wrecks) {
  return (fleet ?? wrecks).map((ship) => wrecks.some((wreck) => wreck.at === ship.at) ? { ...ship, look: "sunk" } : ship);
}

// One side of a battle: whose it is, the board, and what is still afloat.

/** @import { Rules, Ship, Shot } from "../types.js" */
/** @import { Means, Picture } from "./board.js" */
import { sizeOfFleet } from "../lib/cells.js";
import { fill, h, set } from "../lib/dom.js";
import { enact } from "../lib/moments.js";
import { count, sunkBy } from "../lib/words.js";
import { Board, withWrecks } from "./board.js";
import { roster } from "./hull.js";

/**
 * @typedef {object} Scene
 * @property {string} title
 * @property {boolean | null} [isConnected] Whether its owner is, if that is worth showing.
 * @property {Ship[] | null} fleet Null while it is secret.
 * @property {Ship[]} wrecks
 * @property {string[]} sunk A name for each ship that is known to have.
 * @property {Shot[]} shots All that have fallen here.
 * @property {Shot[]} latest Those of the last turn.
 * @property {"near" | "far"} place
 * @property {boolean} isUnderFire
 */

export class Waters {
  #name = h("h2");
  #presence = h("span", { class: "presence" });
  #afloat = h("strong", { class: "afloat" });
  #roster = h("ul", { class: "roster", "aria-label": "Ships" });
  #tally = h("p", { class: "tally" });
  #callout = h("p", { class: "callout", "aria-hidden": "true" });
  /** How many shots it showed last. */
  #shown = Infinity;
  #rules;

  /**
   * @param {Rules} rules
   * @param {string} label
   * @param {(cell: string, means: Means) => void} pick
   */
  constructor(rules, label, pick) {
    this.#rules = rules;
    this.board = new Board(rules, label, pick);
    this.board.grid.after(this.#callout);
    this.element = h("section", { class: "waters", "aria-label": label },
      h("header", {}, this.#name, this.#presence, this.#afloat),
      this.board.element,
      h("footer", {}, this.#roster, this.#tally),
    );
  }

  /**
   * @param {Scene} scene
   * @param {Picture} extras
   */
  draw({ title, isConnected = null, fleet, wrecks, sunk, shots, latest, place, isUnderFire }, extras = {}) {
    const rules = this.#rules;
    this.board.draw({ ships: withWrecks(fleet, wrecks), shots, latest: latest.map((shot) => shot.at), ...extras });
    fill(this.#name, title);
    fill(set(this.#presence, { hidden: isConnected === null, "data-on": isConnected }), h("span", {}, isConnected ? "Connected" : "Away"));
    fill(this.#roster, ...roster(rules, sunk));
    fill(this.#tally, count(shots.length, "shot"));
    set(this.element, { class: `waters ${place}${isUnderFire ? " under-fire" : ""}` });

    const { ships, squares } = sizeOfFleet(rules.fleet), hits = shots.filter((shot) => shot.outcome !== "miss");
    const lost = Math.max(sunk.length, hits.filter((shot) => shot.outcome === "sunk").length);
    // Where sinkings are secret, the hits are all that can be counted.
    fill(this.#afloat, rules.announces_sinkings || fleet ? `${ships - lost} of ${ships} afloat` : `${hits.length} of ${squares} hit`);

    if (shots.length > this.#shown) this.#strike(latest);
    this.#shown = shots.length;
  }

  /** @param {Shot[]} shots */
  #strike(shots) {
    const sinkings = shots.filter((shot) => shot.outcome === "sunk");
    fill(this.#callout, sinkings.length > 1 ? `${sinkings.length} ships sunk` : sinkings.length > 0 && `Sank ${sunkBy(sinkings)}`);
    enact(this.board.element, sinkings.length > 0 ? "sunk" : shots.some((shot) => shot.outcome === "hit") ? "hit" : "miss");
  }
}

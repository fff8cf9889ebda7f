// One player's side of a battle: name, presence, board and fleet.

/** @import { Rules, Side } from "../types.js" */
/** @import { GameState } from "../lib/live-game.js" */
/** @import { Means, Picture } from "./board.js" */
import { other } from "../lib/cells.js";
import { fill, h, set } from "../lib/dom.js";
import { shotsBy } from "../lib/live-game.js";
import { count } from "../lib/words.js";
import { Board, withWrecks } from "./board.js";
import { roster } from "./hull.js";

export class Waters {
  #name = h("h2");
  #presence = h("span", { class: "presence" });
  #roster = h("ul", { class: "roster", "aria-label": "Ships" });
  #tally = h("p", { class: "tally" });
  #side;

  /**
   * @param {Rules} rules
   * @param {Side} side Whose fleet lies here.
   * @param {string} label
   * @param {(cell: string, means: Means) => void} [pick]
   */
  constructor(rules, side, label, pick) {
    this.#side = side;
    this.board = new Board(rules, label, pick);
    this.element = h("section", { class: "waters", "aria-label": label },
      h("header", {}, this.#name, this.#presence),
      this.board.element,
      h("footer", {}, this.#roster, this.#tally),
    );
  }

  /**
   * @param {GameState} state
   * @param {"near" | "far"} place
   * @param {Picture} extras
   */
  draw(state, place, extras = {}) {
    const { welcome: { you, plays, rules }, update, events, online } = state;
    const side = this.#side, player = update.players[side];
    const shots = shotsBy(events, other(side));
    const latest = events.filter((event) => event.by !== side).at(-1)?.shots.map((shot) => shot.at);
    this.board.draw({ ships: withWrecks(update.fleets[side], update.wrecks[side]), shots, latest, ...extras });

    fill(this.#name, side === you ? "Your fleet" : !player.seated ? "Empty seat" : player.title + (plays.length > 1 ? "’s fleet" : ""));
    const here = update.connected[side], known = online && !plays.includes(side) && player.seated && !player.level;
    fill(set(this.#presence, { hidden: !known, "data-on": here }), here ? "Connected" : "Away");
    fill(this.#roster, ...roster(rules, update.sunk[side]));
    const hits = shots.filter((shot) => shot.outcome !== "miss").length;
    const squares = rules.fleet.reduce((sum, ship) => sum + ship.length * ship.count, 0);
    fill(this.#tally, `${hits} of ${squares} hit · ${count(shots.length, "shot")}`);
    set(this.element, { class: `waters ${place}${update.turn?.side === other(side) ? " under-fire" : ""}` });
  }
}

// Beside the boards: the terms, the connection, the log, and what is seldom needed.

/** @import { Welcome } from "../types.js" */
/** @import { GameState, LiveGame } from "../lib/live-game.js" */
import { host } from "../host.js";
import { other } from "../lib/cells.js";
import { fill, h, set } from "../lib/dom.js";
import { CLOCK_RULE, count, tellEvent, tellScore, terms } from "../lib/words.js";
import { soundSwitch } from "./fields.js";
import { GiveUp } from "./give-up.js";
import { copyField } from "./share.js";

export class Sidebar {
  #connection = h("span", { class: "presence" });
  #rival = h("span", { class: "presence" });
  #score = h("p", { class: "score" });
  #audience = h("span", { class: "quiet" });
  #log = h("ol", { class: "log", reversed: true, tabindex: 0, "aria-label": "Shots, the latest first" });
  /** @type {GameState["events"]} */
  #logged = [];
  #giveUp;
  #download;

  /**
   * @param {string} id
   * @param {Welcome} welcome
   * @param {LiveGame} live
   */
  constructor(id, { plays, rules, turn_seconds, watch_url }, live) {
    this.#giveUp = new GiveUp(live);
    this.#download = h("a", { class: "button", ...host.recordLink(id) }, "Download the record");
    this.element = h("aside", { class: "sidebar card", "aria-label": "About this game" },
      h("div", {},
        h("h2", {}, terms(rules, turn_seconds)),
        h("p", { class: "quiet" }, `${rules.summary}. ${turn_seconds ? CLOCK_RULE : ""}`),
        this.#score,
        host.isShared && h("p", { class: "connections", role: "status" }, this.#connection, this.#rival),
      ),
      h("div", { class: "actions" }, this.#giveUp.button, this.#download),
      soundSwitch(),
      this.#log,
      host.isShared && h("div", { class: "field" }, h("p", { class: "label" }, "Let others watch ", this.#audience), copyField("Link for spectators", watch_url)),
      host.isShared && plays.length > 0 && h("a", { class: "quiet", href: host.address("seats") }, "Go on playing on another device"),
      this.#giveUp.dialog,
    );
  }

  /** @param {GameState} state */
  draw(state) {
    const { welcome: { you, plays }, update: { players, connected, spectators, ending }, events, online } = state;
    fill(set(this.#connection, { "data-on": online }), online ? plays.length > 0 ? "You are connected" : "You are watching" : "You are offline");
    const rival = you && players[other(you)], here = you !== null && connected[other(you)];
    set(this.#rival, { hidden: !(online && rival?.seated && !rival.level), "data-on": here });
    fill(this.#rival, `${rival?.name} is ${here ? "connected" : "away"}`);
    fill(this.#score, tellScore(state.update, you));
    fill(this.#audience, spectators > 0 && `(${count(spectators, "spectator")})`);
    set(this.#download, { hidden: !ending });
    this.#giveUp.draw(state);

    // Another tab's moves can take the place of some that this one could not store.
    if (this.#logged.some((event, index) => event !== events[index])) this.#log.replaceChildren();
    this.#logged = [...events];
    for (const event of events.slice(this.#log.children.length)) {
      const struck = event.shots.some((shot) => shot.outcome !== "miss");
      this.#log.prepend(h("li", { class: struck && "struck" }, tellEvent(event, players, you)));
    }
    this.#log.hidden = events.length === 0;
  }
}

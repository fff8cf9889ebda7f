// Beside the boards: the terms, the connection, the log, and what is seldom needed.

/** @import { Welcome } from "../types.js" */
/** @import { GameState, LiveGame } from "../lib/live-game.js" */
import { other } from "../lib/cells.js";
import { button, fill, h, set } from "../lib/dom.js";
import { count, tellEvent, terms } from "../lib/words.js";
import { linkField } from "./share.js";

export class Sidebar {
  #connection = h("span", { class: "presence" });
  #rival = h("span", { class: "presence" });
  #audience = h("span", { class: "quiet" });
  #log = h("ol", { class: "log", reversed: true, tabindex: 0, "aria-label": "Shots, the latest first" });
  #question = h("h2", { id: "question" });
  #confirm;
  #resign;
  #hint;
  #download;
  /** @type {HTMLDialogElement} */
  #dialog;

  /**
   * @param {string} id
   * @param {Welcome} welcome
   * @param {LiveGame} live
   */
  constructor(id, { rules, turn_seconds, watch_url }, live) {
    const keep = button("Keep playing", () => this.#dialog.close(), { autofocus: true });
    this.#confirm = button("Resign", () => {
      this.#dialog.close();
      live.send({ type: "resign" });
    }, { class: "button fire" });
    this.#dialog = h("dialog", { class: "card", "aria-labelledby": "question" }, this.#question, h("div", { class: "actions" }, keep, this.#confirm));
    this.#resign = button("Resign", () => this.#dialog.showModal());
    this.#hint = button("Hint", () => live.send({ type: "hint" }));
    this.#download = h("a", { class: "button", href: `/api/games/${id}/record`, download: true }, "Download the record");
    this.element = h("aside", { class: "sidebar card", "aria-label": "About this game" },
      h("h2", {}, terms(rules, turn_seconds)),
      h("p", { class: "connections", role: "status" }, this.#connection, this.#rival),
      h("div", { class: "actions" }, this.#hint, this.#resign, this.#download),
      this.#log,
      h("div", { class: "field" }, h("p", { class: "label" }, "Let others watch ", this.#audience), linkField("Link for spectators", watch_url)),
      this.#dialog,
    );
  }

  /** @param {GameState} state */
  draw({ welcome: { you }, update: { players, connected, spectators, turn, ending }, events, online }) {
    fill(set(this.#connection, { "data-on": online }), online ? you ? "You are connected" : "You are watching" : "You are offline");
    const rival = you && players[other(you)], here = you !== null && connected[other(you)];
    set(this.#rival, { hidden: !(online && rival?.seated && !rival.level), "data-on": here });
    fill(this.#rival, `${rival?.name} is ${here ? "connected" : "away"}`);
    fill(this.#audience, spectators > 0 && `(${count(spectators, "spectator")})`);

    set(this.#hint, { hidden: !rival?.level || !turn, "aria-disabled": String(turn?.side !== you) });
    set(this.#download, { hidden: !ending });
    const giveUp = rival?.seated ? "Resign" : "Cancel the game";
    fill(set(this.#resign, { hidden: !you || Boolean(ending) }), giveUp);
    fill(this.#confirm, giveUp);
    fill(this.#question, rival?.seated ? "Resign this game?" : "Cancel this game?");
    if (ending) this.#dialog.close();

    if (this.#log.children.length > events.length) this.#log.replaceChildren();
    for (const event of events.slice(this.#log.children.length)) {
      const struck = event.shots.some((shot) => shot.outcome !== "miss");
      this.#log.prepend(h("li", { class: struck && "struck" }, tellEvent(event, players, you)));
    }
    this.#log.hidden = events.length === 0;
  }
}

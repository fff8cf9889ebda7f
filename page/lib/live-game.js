// This page's copy of a game, kept the same as the server's.

/** @import { GameEvent, Hint, Message, Seat, Side, Update, Welcome } from "../types.js" */
import { Refusal } from "./api.js";
import { Connection } from "./connection.js";

/** The computer answers at once, which is too soon for the eye to follow. */
const COMPUTER_PAUSE = 550;

/**
 * @typedef {object} GameState
 * @property {Welcome} welcome
 * @property {Update} update
 * @property {number} heardAt When the update came, by `performance.now()`.
 * @property {GameEvent[]} events All of them.
 * @property {boolean} online
 * @property {string[]} flying Cells fired at and not yet acknowledged.
 * @property {Hint | null} hint
 */

export class LiveGame {
  /** @type {Welcome | null} */
  #welcome = null;
  /** @type {{update: Update, heardAt: number} | null} */
  #latest = null;
  /** @type {GameEvent[]} */
  #events = [];
  /** @type {{type: "fire", number: number, cells: string[]} | null} */
  #flying = null;
  /** @type {Hint | null} */
  #hint = null;
  #online = false;
  #lastShotAt = -Infinity;
  #inOrder = Promise.resolve();
  #connection;
  #watcher;
  #signal;

  /**
   * @param {string} id
   * @param {Seat | null} seat
   * @param {{changed: (state: GameState | null) => void, refused: (refusal: Refusal) => void}} watcher
   * @param {AbortSignal} signal
   */
  constructor(id, seat, watcher, signal) {
    this.#watcher = watcher;
    this.#signal = signal;
    this.#connection = new Connection(id, {
      hello: () => ({ token: seat?.token, since: this.#events.length }),
      heard: (message) => {
        const heardAt = performance.now();
        this.#enqueue(() => this.#hear(message, heardAt));
      },
      lost: () => this.#enqueue(() => { this.#online = false; }),
    }, signal);
  }

  /**
   * The shot is sent again on each new socket until the server answers. Its number makes that safe.
   * @param {string[]} cells
   */
  fire(cells) {
    this.#flying = { type: "fire", number: this.#events.length + 1, cells };
    this.#connection.send(this.#flying);
    this.#tell();
  }

  /** @param {{type: string, [field: string]: unknown}} message */
  send(message) {
    if (!this.#connection.send(message)) {
      this.#watcher.refused(new Refusal({ code: "unreachable", message: "not connected; try again in a moment" }));
    }
  }

  /** @param {() => unknown} step */
  #enqueue(step) {
    this.#inOrder = this.#inOrder.then(step).then(() => this.#tell()).catch(reportError);
  }

  /**
   * @param {Message} message
   * @param {number} heardAt
   */
  async #hear(message, heardAt) {
    switch (message.type) {
      case "welcome":
        this.#welcome = message;
        if (this.#flying) this.#connection.send(this.#flying);
        break;
      case "update":
        await this.#pauseFor(message);
        for (const event of message.events) this.#events[event.number - 1] = event;
        this.#events.length = message.played;
        if (this.#flying && this.#flying.number <= message.played) this.#flying = null;
        this.#latest = { update: message, heardAt };
        this.#online = true;
        break;
      case "hint":
        this.#hint = message;
        break;
      case "error":
        this.#flying = null;
        if (!this.#signal.aborted) this.#watcher.refused(new Refusal(message));
        break;
    }
  }

  /** @param {Update} update */
  async #pauseFor({ events: [event], players }) {
    if (!event) return;
    const wait = this.#lastShotAt + COMPUTER_PAUSE - performance.now();
    if (wait > 0 && players[event.by].level && !matchMedia("(prefers-reduced-motion)").matches) {
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
    this.#lastShotAt = performance.now();
  }

  #tell() {
    if (this.#signal.aborted) return;
    const welcome = this.#welcome, events = this.#events;
    this.#watcher.changed(welcome && this.#latest && {
      welcome,
      ...this.#latest,
      events,
      online: this.#online,
      flying: this.#flying?.cells ?? [],
      hint: this.#hint?.played === events.length && !this.#latest.update.ending ? this.#hint : null,
    });
  }
}

/**
 * @param {GameEvent[]} events
 * @param {Side} side
 */
export function shotsBy(events, side) {
  return events.filter((event) => event.by === side).flatMap((event) => event.shots);
}

// This page's copy of a game, kept the same as the host's.

/** @import { GameEvent, Hint, Message, TicketedCommand, Seat, Side, Update, Welcome } from "../types.js" */
import { host } from "../host.js";
import { outbox, remember } from "./memory.js";
import { Refusal } from "./refusal.js";
import { Queue } from "./queue.js";

/** The computer answers at once, which is too soon for the eye to follow. */
const COMPUTER_PAUSE = 550;
/** A command unanswered for so long is shown as on its way. */
const STALL = 1500;

/**
 * @typedef {object} GameState
 * @property {Welcome} welcome
 * @property {Update} update
 * @property {number} heardAt When the update came, by `performance.now()`.
 * @property {GameEvent[]} events All of them.
 * @property {boolean} online
 * @property {Side | null} actor The side that this page plays, which at a shared screen is whichever is due.
 * @property {TicketedCommand[]} unanswered
 * @property {boolean} stalled Whether those should have been answered by now.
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
  /** @type {Hint | null} */
  #hint = null;
  #online = false;
  #lastShotAt = -Infinity;
  #stalled = false;
  #stallTimer = 0;
  #queue = new Queue();
  #id;
  #connection;
  #watcher;
  #signal;

  /**
   * @param {string} id
   * @param {Seat | null} seat
   * @param {{changed: (state: GameState) => void, refused: (refusal: Refusal) => void}} watcher
   * @param {AbortSignal} signal
   */
  constructor(id, seat, watcher, signal) {
    this.#id = id;
    this.#watcher = watcher;
    this.#signal = signal;
    this.#connection = host.connect(id, {
      hello: () => ({ type: "hello", token: seat?.token, since: this.#events.length, hidden: document.hidden }),
      heard: (message) => {
        const heardAt = performance.now();
        this.#enqueue(() => this.#hear(message, heardAt));
      },
      lost: () => this.#enqueue(() => { this.#online = false; }),
    }, signal);
  }

  /**
   * A command is kept, through reloads too, and sent on each new socket until the server answers it.
   * The server obeys none twice.
   * @param {TicketedCommand} command
   */
  command(command) {
    const request = { ...command, ticket: Math.floor(Math.random() * 2 ** 32) };
    remember(`outbox.${this.#id}`, [...outbox(this.#id), request]);
    this.#connection.send(request);
    clearTimeout(this.#stallTimer);
    this.#stallTimer = setTimeout(() => this.#enqueue(() => { this.#stalled = outbox(this.#id).length > 0; }), STALL);
    this.#tell();
  }

  /** @param {string[]} cells */
  fire(cells) {
    this.command({ type: "fire", number: this.#events.length + 1, cells });
  }

  /**
   * A hint, or a word on a rematch, is not kept: later it might answer something else.
   * @param {TicketedCommand} request
   */
  sayNow(request) {
    if (!this.#connection.send(request)) {
      this.#watcher.refused(new Refusal({ code: "unreachable", message: "not connected; try again in a moment" }));
    }
  }

  /** @param {number | null} ticket */
  #settle(ticket) {
    if (ticket === null) return;
    const rest = outbox(this.#id).filter((request) => request.ticket !== ticket);
    remember(`outbox.${this.#id}`, rest.length > 0 ? rest : null);
    this.#stalled &&= rest.length > 0;
  }

  /** @param {() => unknown} step */
  #enqueue(step) {
    this.#queue.run(async () => {
      await step();
      await this.#tell();
    }).catch(reportError);
  }

  /**
   * @param {Message} message
   * @param {number} heardAt
   */
  async #hear(message, heardAt) {
    switch (message.type) {
      case "welcome":
        this.#welcome = message;
        for (const request of outbox(this.#id)) this.#connection.send(request);
        break;
      case "update":
        await this.#pauseFor(message);
        for (const event of message.events) this.#events[event.number - 1] = event;
        this.#events.length = message.played;
        this.#settle(message.ticket);
        this.#latest = { update: message, heardAt };
        this.#online = true;
        break;
      case "hint":
        this.#hint = message;
        break;
      case "error":
        this.#settle(message.ticket);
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
    const welcome = this.#welcome, events = this.#events;
    if (this.#signal.aborted || !welcome || !this.#latest) return;
    const { players, turn, ending } = this.#latest.update, { you, plays } = welcome;
    const unanswered = outbox(this.#id);
    this.#watcher.changed({
      welcome,
      ...this.#latest,
      events,
      online: this.#online,
      actor: you ?? plays.find((side) => !players[side].placed || side === turn?.side) ?? null,
      unanswered,
      stalled: this.#stalled,
      flying: unanswered.flatMap((request) => request.type === "fire" && request.number > events.length ? request.cells : []),
      hint: this.#hint?.played === events.length && !ending ? this.#hint : null,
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

// One game that this page has open. It says what the server's socket would.

/** @import { Listener } from "../../page/lib/api.js" */
/** @import { Action, StoredGame, TicketedCommand } from "../../page/types.js" */
import { Queue } from "../../page/lib/queue.js";
import { Refusal } from "../../page/lib/refusal.js";
import { engines } from "../engine/engine.js";
import * as store from "./store.js";

export class OpenGame {
  #queue = new Queue();
  /** How many events the page has, once it has been welcomed. */
  #sent = -1;
  #isThinking = false;
  #clock = 0;
  /** @type {Promise<StoredGame[]> | undefined} */
  #memories;
  #id;
  #listener;
  #signal;
  #otherTabs;

  /**
   * @param {string} id
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor(id, listener, signal) {
    this.#id = id;
    this.#listener = listener;
    this.#signal = signal;
    this.#otherTabs = new BroadcastChannel(`battleship.${id}`);
    this.#otherTabs.onmessage = () => this.#enqueue(null);
    // A tab that slept may have missed that, and its clock.
    document.addEventListener("visibilitychange", () => this.#enqueue({ type: "check-clock" }), { signal });
    signal.addEventListener("abort", () => {
      clearTimeout(this.#clock);
      void this.#queue.run(() => this.#otherTabs.close());
    });
    this.#enqueue({ type: "check-clock" });
  }

  /** @param {TicketedCommand} request */
  send(request) {
    if (request.type === "hint") this.#hint().catch((error) => this.#refuse(error));
    else this.#enqueue({ type: "obey", request }, request.ticket);
    return true;
  }

  /**
   * Does any `action`, and then shows the game.
   * @param {Action | null} action
   * @param {number | null} ticket
   */
  #enqueue(action, ticket = null) {
    if (this.#signal.aborted) return;
    this.#queue.run(async () => {
      // A refusal may come of a change that the page has yet to see.
      if (action) await this.#change(action).catch((error) => this.#refuse(error, ticket));
      await this.#show(ticket);
    }).catch((error) => this.#refuse(error, ticket));
  }

  /**
   * If another tab or the computer changes the game meanwhile, the action is tried on what they left.
   * @param {Action} action
   */
  async #change(action) {
    const [engine, signal] = action.type === "move-bot" ? [engines.computer, this.#signal] : [engines.quick];
    for (;;) {
      const game = await store.load(this.#id);
      const changed = await engine.ask({ type: "change", game, action }, signal);
      if (changed.length === 0) return;
      if (await store.replace(game, changed)) return signal?.aborted || this.#otherTabs.postMessage(null);
      // What the page has been shown may not be what was stored.
      this.#sent = Math.min(this.#sent, 0);
    }
  }

  /** @param {number | null} ticket */
  async #show(ticket) {
    const { welcome, update, duty, learns } = await engines.quick.ask({ type: "look", game: await store.load(this.#id), since: Math.max(0, this.#sent) });
    if (this.#sent < 0) this.#listener.heard(welcome);
    this.#sent = update.played;
    this.#listener.heard({ ...update, ticket });

    clearTimeout(this.#clock);
    if (duty?.type === "check-clock") this.#clock = setTimeout(() => this.#enqueue({ type: "check-clock" }), duty.after);
    if (duty?.type === "move-bot" && !this.#isThinking) this.#think(learns).catch((error) => this.#refuse(error));
  }

  /** @param {boolean} learns */
  async #think(learns) {
    this.#isThinking = true;
    try {
      await this.#change({ type: "move-bot", memories: learns ? await (this.#memories ??= store.memories()) : [] });
    } finally {
      this.#isThinking = false;
    }
    this.#enqueue(null);
  }

  async #hint() {
    const hint = await engines.slow.ask({ type: "hint", game: await store.load(this.#id) }, this.#signal);
    this.#listener.heard({ type: "hint", ...hint });
    this.#enqueue({ type: "count-hint", played: hint.played });
  }

  /**
   * @param {unknown} error
   * @param {number | null} ticket
   */
  #refuse(error, ticket = null) {
    if (error instanceof Refusal) this.#listener.heard({ type: "error", ticket, code: error.code, message: error.message });
    else reportError(error);
  }
}

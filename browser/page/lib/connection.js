// A socket to one game, which opens itself again whenever it is lost.

/** @import { Message, TicketedCommand } from "../types.js" */
/** @import { Listener } from "./api.js" */

const PROBE_EVERY = 10_000;
const TIMEOUT = 5000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #retry = 0;
  #deadline = 0;
  #checking = new AbortController();
  #url;
  #listener;

  /**
   * @param {string} id
   * @param {Listener} listener
   * @param {AbortSignal} signal Closes it for good.
   */
  constructor(id, listener, signal) {
    this.#url = `${location.origin.replace("http", "ws")}/api/games/${id}/socket`;
    this.#listener = listener;
    const probe = () => this.#probe();
    const probes = setInterval(probe, PROBE_EVERY);
    // A phone that wakes may hold a socket that died without a word. The server also holds the first clock for a hidden page.
    document.addEventListener("visibilitychange", probe, { signal });
    addEventListener("online", probe, { signal });
    signal.addEventListener("abort", () => {
      clearInterval(probes);
      this.#drop();
    });
    this.#open();
  }

  /**
   * @param {TicketedCommand} message
   * @returns {boolean} Whether there was a socket to send it on.
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    this.#expectAnswer();
    return true;
  }

  #open() {
    this.#drop();
    const socket = (this.#socket = new WebSocket(this.#url));
    this.#expectAnswer();
    socket.onopen = () => this.send(this.#listener.hello());
    socket.onclose = () => this.#lose();
    socket.onmessage = ({ data }) => {
      /** @type {Message} */
      const message = JSON.parse(data);
      if (message.type === "update") this.#failures = 0;
      clearTimeout(this.#deadline);
      this.#deadline = 0;
      this.#listener.heard(message);
    };
  }

  #probe() {
    if (this.#socket) this.send({ type: "ping", hidden: document.hidden });
    else if (!this.#deadline) void this.#reopen();
  }

  /** After each socket that fails, Firefox holds the next one back for longer, up to a minute. So none may fail. */
  async #reopen() {
    this.#drop();
    this.#expectAnswer();
    const { signal } = (this.#checking = new AbortController());
    const isUp = await fetch("/healthz", { signal }).then(({ ok }) => ok, () => false);
    if (signal.aborted) return;
    if (isUp) this.#open();
    else this.#lose();
  }

  #expectAnswer() {
    this.#deadline ||= setTimeout(() => this.#lose(), TIMEOUT);
  }

  #lose() {
    this.#drop();
    // Chance spreads out a room full of pages that lost the same server.
    const wait = Math.min(2000, 200 * 2 ** this.#failures++) * (0.5 + Math.random());
    this.#retry = setTimeout(() => this.#reopen(), wait);
    this.#listener.lost();
  }

  #drop() {
    this.#checking.abort();
    clearTimeout(this.#retry);
    clearTimeout(this.#deadline);
    this.#deadline = 0;
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
      this.#socket = null;
    }
  }
}

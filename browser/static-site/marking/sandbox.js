// A worker for code that is not trusted. Python in a browser can call JavaScript, so it is the browser that keeps it in.
//
// The worker's frame has an origin of its own, which shares no storage or channel with the page or with another such
// frame. Its policy, which the worker inherits, allows no request at all. So it knows only what it is sent.

import { h } from "../../page/lib/dom.js";

const POLICY = `default-src 'none'; script-src ${FRAME.hash} 'wasm-unsafe-eval'; worker-src blob:`;
const PAGE = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${FRAME.script}</script>`;

export class Sandbox {
  #frame = h("iframe", { sandbox: "allow-scripts", srcdoc: PAGE, hidden: true });
  #channel = new MessageChannel();
  #life = new AbortController();
  /** @type {((answer: unknown) => void) | null} */
  #answer = null;

  /** @param {string} script The worker's. It gets the port in its first message. */
  constructor(script) {
    const frame = this.#frame;
    frame.onload = () => frame.contentWindow?.postMessage(script, "*", [this.#channel.port2]);
    addEventListener("message", ({ source }) => source === frame.contentWindow && this.end(), { signal: this.#life.signal });
    // A flood of messages that nobody has asked for would freeze the page.
    this.#channel.port1.onmessage = ({ data }) => this.#answer ? this.#settle(data) : this.end();
    document.body.append(frame);
  }

  get hasEnded() {
    return this.#life.signal.aborted;
  }

  /**
   * @param {unknown} message
   * @returns {Promise<any>} The worker's answer, which may be anything, or null if it ends first.
   */
  ask(message) {
    return new Promise((resolve) => {
      this.#answer = resolve;
      if (this.hasEnded) this.#settle(null);
      else this.#channel.port1.postMessage(message);
    });
  }

  end() {
    this.#life.abort();
    this.#channel.port1.close();
    this.#frame.remove();
    this.#settle(null);
  }

  /** @param {unknown} answer */
  #settle(answer) {
    this.#answer?.(answer);
    this.#answer = null;
  }
}

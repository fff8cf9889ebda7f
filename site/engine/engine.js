// The engine, in workers that start when they are first needed.

import { Refusal } from "../lib/refusal.js";

/** Work that nobody waits for gets this long to end by itself, since stopping it costs a new worker. */
const GRACE = 250;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** Streaming would fail on a host that does not know the file's type. */
function compile() {
  return compiled ??= fetch(new URL("module_bg.wasm", import.meta.url)).then((response) => response.arrayBuffer()).then(WebAssembly.compile).catch(() => {
    compiled = undefined;
    throw new Refusal({ code: "unreachable", message: "the engine could not be loaded: it needs WebAssembly, and the network on a first visit" });
  });
}

export class Engine {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #inOrder = Promise.resolve();

  /**
   * @param {string} route One of those in crates/site/src/engine.rs.
   * @param {unknown} [body]
   * @param {AbortSignal} [signal]
   */
  ask(route, body = null, signal) {
    const [seed] = crypto.getRandomValues(new BigUint64Array(1));
    return this.call("ask", [route, JSON.stringify(body), seed], signal);
  }

  /**
   * @param {"ask" | "hand_in"} method
   * @param {unknown[]} args
   * @param {AbortSignal} [signal]
   * @returns {Promise<any>}
   */
  call(method, args, signal) {
    const answer = this.#inOrder.then(compile).then((module) => this.#run({ module, method, args }, signal));
    this.#inOrder = answer.catch(() => {});
    return answer;
  }

  stop() {
    this.#worker?.terminate();
    this.#worker = null;
  }

  /**
   * @param {object} call
   * @param {AbortSignal} [signal]
   */
  async #run(call, signal) {
    const unwanted = { code: "unreachable", message: "that was called off" };
    if (signal?.aborted) throw new Refusal(unwanted);
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" })), over = new AbortController();
    const { answer, refusal, failure } = await new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = () => resolve({ failure: "its worker did not start" });
      signal?.addEventListener("abort", () => setTimeout(resolve, GRACE, { failure: "", refusal: unwanted }), { signal: over.signal });
      worker.postMessage(call);
    });
    over.abort();
    if (failure !== undefined) this.stop();
    if (refusal || failure) throw new Refusal(refusal ?? { code: "failed", message: `the engine failed at this (${failure})` });
    return answer;
  }
}

/** A shot never waits for the computer's thinking, nor either for a hint or a review. */
export const engines = { quick: new Engine(), computer: new Engine(), slow: new Engine() };

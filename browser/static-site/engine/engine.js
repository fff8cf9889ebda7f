// The two WebAssembly modules, in workers that start when they are first needed.

/** @import { Answer } from "../../page/lib/api.js" */
/** @import { Call, CallResult, MarkerRequest, MarkerResponse } from "../../page/types.js" */
import { Queue } from "../../page/lib/queue.js";
import { Refusal } from "../../page/lib/refusal.js";
import { APP } from "../folder.js";

/** Work that nobody waits for gets this long to end by itself, since stopping it costs a new worker. */
const GRACE = 250;

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const compiled = new Map();

/**
 * Streaming would fail on a host that does not know the file's type.
 * @param {string} path
 */
function compile(path) {
  const module = compiled.get(path) ?? fetch(`${path}_bg.wasm`).then((response) => response.arrayBuffer()).then(WebAssembly.compile).catch(() => {
    compiled.delete(path);
    throw new Refusal({ code: "unreachable", message: "the engine could not be loaded: it needs WebAssembly, and the network when it is first used" });
  });
  compiled.set(path, module);
  return module;
}

/**
 * @template {{type: string}} Requests
 * @template {{type: string, answer: unknown}} Responses
 */
class Engine {
  /** @type {Worker | null} */
  #worker = null;
  #queue = new Queue();
  #path;

  /** @param {string} path That of wasm-bindgen's files in the bundle, without their endings. */
  constructor(path) {
    this.#path = new URL(path, APP).href;
  }

  /**
   * @template {Requests} R
   * @param {R} request
   * @param {AbortSignal} [signal]
   * @returns {Promise<Answer<Responses, R["type"]>>}
   */
  async ask(request, signal) {
    const [seed] = crypto.getRandomValues(new BigUint64Array(1));
    return JSON.parse(await this.call("ask", [JSON.stringify(request), seed], signal)).answer;
  }

  /**
   * @param {"ask" | "ask_as_teacher" | "hand_in"} method
   * @param {unknown[]} args
   * @param {AbortSignal} [signal]
   * @returns {Promise<string>} The result, in JSON.
   */
  call(method, args, signal) {
    return this.#queue.run(async () => this.#run({ script: `${this.#path}.js`, module: await compile(this.#path), method, args }, signal));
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
    const worker = (this.#worker ??= new Worker(new URL("engine/worker.js", APP), { type: "module" })), over = new AbortController();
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

/** @returns {Engine<Call, CallResult>} */
const games = () => new Engine("engine/games");

/** A shot never waits for the computer's thinking, nor either for a hint or a review. */
export const engines = { quick: games(), computer: games(), slow: games() };

/** @returns {Engine<MarkerRequest, MarkerResponse>} */
export const newMarker = () => new Engine("marking/marker");

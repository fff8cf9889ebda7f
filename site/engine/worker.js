// Answers one call after another, away from the page's thread.

import load, { Engine } from "./module.js";

/** @type {Promise<Engine> | undefined} */
let started;

/** @param {MessageEvent<{module: WebAssembly.Module, method: "ask" | "hand_in", args: unknown[]}>} event */
onmessage = async ({ data: { module, method, args } }) => {
  try {
    const engine = await (started ??= load({ module_or_path: module }).then(() => Engine.start()));
    postMessage({ answer: JSON.parse(Reflect.apply(engine[method], engine, args)) });
  } catch (error) {
    postMessage(typeof error === "string" ? { refusal: JSON.parse(error) } : { failure: String(error) });
  }
};

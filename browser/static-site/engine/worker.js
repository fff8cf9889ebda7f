// Answers one call after another, away from the page's thread.

/** @type {Promise<Record<string, (...args: unknown[]) => string>> | undefined} */
let started;

/**
 * @param {string} script What wasm-bindgen has made to go with `module`.
 * @param {WebAssembly.Module} module
 */
async function start(script, module) {
  const { default: load, Engine } = await import(script);
  await load({ module_or_path: module });
  return Engine.start();
}

/** @param {MessageEvent<{script: string, module: WebAssembly.Module, method: string, args: unknown[]}>} event */
onmessage = async ({ data: { script, module, method, args } }) => {
  try {
    postMessage({ answer: (await (started ??= start(script, module)))[method]?.(...args) });
  } catch (error) {
    postMessage(typeof error === "string" ? { refusal: JSON.parse(error) } : { failure: String(error) });
  }
};

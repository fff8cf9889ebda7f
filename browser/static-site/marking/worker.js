// Python, in a sandbox. Its first message starts it, and each later one is a job.

/** @import { Job } from "./python.js" */
/** @import { Runtime } from "./runtime.js" */
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

import { Attempt } from "./attempt.js";
import HARNESS from "./harness.py";

/**
 * Pyodide asks for its files by their addresses, though here none can be reached.
 * @param {Omit<Runtime, "script">} runtime
 */
async function start({ files, snapshot }) {
  const realFetch = fetch;
  self.fetch = async (address) => new Response(files[String(address).replace(/.*\//, "")], { headers: { "content-type": "application/wasm" } });
  const python = await loadPyodide({
    indexURL: "https://pyodide.invalid/",
    createPyodideModule,
    jsglobals: {},
    env: { PYTHONHASHSEED: "0" },
    ...snapshot ? { _loadSnapshot: await snapshot.arrayBuffer() } : { _makeSnapshot: true },
  });
  self.fetch = realFetch;
  return python;
}

/**
 * @param {MessagePort} port
 * @param {Omit<Runtime, "script">} runtime
 */
async function serve(port, runtime) {
  const python = await start(runtime);
  if (!runtime.snapshot) {
    python.FS.writeFile("_harness.py", HARNESS);
    python.runPython("import _harness");
    return port.postMessage({ snapshot: /** @type {any} */ (python).makeMemorySnapshot() });
  }
  const run = python.runPython("import sys; sys.modules.pop('_harness').run");
  /** @param {MessageEvent<Job>} event */
  port.onmessage = ({ data: job }) => new Attempt(python, job, (answer) => port.postMessage(answer)).make(run);
  port.postMessage({ isReady: true });
}

onmessage = ({ ports: [port] }) => {
  if (port) port.onmessage = ({ data }) => serve(port, data).catch((error) => port.postMessage({ failure: error?.message ?? "a file is damaged" }));
};

// Running a student's program, in a worker that is ended if the program will not end.

/** @import { CaseInput, Ran } from "../../page/types.js" */
import { APP } from "../folder.js";
import { forgetCached } from "../offline/forget.js";

/**
 * @typedef {object} Job
 * @property {CaseInput} input
 * @property {[string, Uint8Array][]} files The student's own.
 * @property {string} program The name of the one to run.
 */

/** @typedef {{ran: Ran, stdout: Uint8Array, stderr: Uint8Array, file?: Uint8Array}} Run */

/** The worker keeps the time itself, but cannot within one huge operation, such as `9 ** 9 ** 9`. */
const OVERTIME = 2000;

/** @type {Worker | null} One that is ready, and that no marking is using. */
let idle = null;

/**
 * @param {Job} job
 * @param {(share: number | null) => void} loading Is told how much of Python has come, and null once it runs.
 * @param {AbortSignal} signal
 * @returns {Promise<Run>}
 */
export async function runPython(job, loading, signal) {
  signal.throwIfAborted();
  const isReady = idle !== null, worker = idle ?? new Worker(new URL("marking/worker.js", APP), { type: "module" });
  const over = new AbortController(), { seconds } = job.input.allowance;
  let timer = 0;
  idle = null;
  /** @type {{run?: Run, isSpent?: boolean, failure?: string}} */
  const { run, isSpent = true, failure } = await new Promise((resolve) => {
    function begin() {
      /** @type {Ran} */
      const ran = { status: 0, mishap: { type: "timed-out", seconds, ignored_input: false }, other_files: [], seconds };
      timer = setTimeout(resolve, 1000 * seconds + OVERTIME, { run: { ran, stdout: new Uint8Array(), stderr: new Uint8Array() } });
      worker.postMessage(job);
      loading(null);
    }
    worker.onmessage = ({ data }) => "share" in data ? loading(data.share) : data.isReady ? begin() : resolve(data);
    worker.onerror = ({ message }) => resolve({ failure: message ?? "its worker did not arrive, and the first marking needs the network" });
    signal.addEventListener("abort", () => resolve({}), { signal: over.signal });
    if (isReady) begin();
    else loading(0);
  });
  over.abort();
  clearTimeout(timer);
  if (isSpent || idle) worker.terminate();
  else idle = worker;
  signal.throwIfAborted();
  if (run) return run;
  await forgetCached(new URL("pyodide/", location.href).href);
  throw new Error(`Python could not be started: ${failure}. Try again.`);
}

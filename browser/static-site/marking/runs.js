// Doing the runs that the marker asks for.

/** @import { CaseInput, CaseMark, Plan } from "../../page/types.js" */
/** @import { newMarker } from "../engine/engine.js" */
/** @import { Run } from "./python.js" */
import { Python } from "./python.js";

/**
 * @typedef {object} RunWatcher
 * @property {(input: CaseInput, share: number | null) => void} running `share` is how much of Python has come, or null once it runs.
 * @property {(mark: CaseMark, run: Run) => void} [ran] For each provisional mark.
 */

/**
 * @param {ReturnType<typeof newMarker>} engine It has begun on the program of `plan`.
 * @param {Plan} plan
 * @param {RunWatcher} watcher
 * @param {AbortSignal} signal
 */
export async function doRuns(engine, plan, watcher, signal) {
  const over = new AbortController(), python = new Python(plan, over.signal);
  signal.throwIfAborted();
  signal.addEventListener("abort", () => over.abort(), { signal: over.signal });
  try {
    for (let input; (input = await engine.ask({ type: "next-run" })); ) {
      const run = await python.run(input, watcher.running.bind(null, input));
      const mark = JSON.parse(await engine.call("hand_in", [JSON.stringify(run.ran), run.stdout, run.stderr, run.file]));
      if (mark) watcher.ran?.(mark, run);
    }
  } finally {
    over.abort();
  }
}

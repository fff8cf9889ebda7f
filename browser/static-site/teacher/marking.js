// Running many students' programs, as many at a time as there are cores.

/** @import { ClassInputs } from "../../page/types.js" */
import { newMarker } from "../engine/engine.js";
import { doRuns } from "../marking/runs.js";
import { ask } from "./ask.js";

/** Each needs about 200 MB. */
const MOST_AT_ONCE = 6;

/**
 * @typedef {object} ClassWatcher
 * @property {(share: number | null) => void} running `share` is how much of Python has come, or null once it runs.
 * @property {(student: number, marks: string) => Promise<void>} marked
 */

/**
 * @param {ClassInputs} inputs
 * @param {number[]} students
 * @param {ClassWatcher} watcher
 * @param {AbortSignal} stop
 */
export async function markStudents(inputs, students, watcher, stop) {
  const over = new AbortController(), { signal } = over, waiting = [...students];
  stop.addEventListener("abort", () => over.abort());

  async function work() {
    const engine = newMarker();
    try {
      await ask(engine, { type: "open", ...inputs }, signal);
      for (let student; (student = waiting.shift()) !== undefined; ) {
        await doRuns(engine, await ask(engine, { type: "begin-runs", student }, signal), { running: (_, share) => watcher.running(share) }, signal);
        await watcher.marked(student, await ask(engine, { type: "end-runs" }, signal));
      }
    } finally {
      engine.stop();
    }
  }

  // A browser does not freeze a hidden tab that holds a lock.
  void navigator.locks?.request("marking", { mode: "shared" }, () => signal.aborted || new Promise((done) => signal.addEventListener("abort", done))).catch(() => {});
  const all = Array.from({ length: Math.min(navigator.hardwareConcurrency || 1, MOST_AT_ONCE, waiting.length) }, work);
  await Promise.all(all).finally(() => {
    over.abort();
    return Promise.allSettled(all);
  });
}

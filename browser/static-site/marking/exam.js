// Taking a program through a course's cases.

/** @import { CaseInput, Course, Marks } from "../../page/types.js" */
import { newMarker } from "../engine/engine.js";
import { runPython } from "./python.js";

/**
 * @param {[string, Uint8Array][]} files
 * @param {Course | null} named Null to go by what the program looks like.
 * @param {(text: string, share: number) => void} progress
 * @param {AbortSignal} signal Stops it, with the marks so far if there are any.
 * @returns {Promise<{program: string, marks: Marks, total: number}>} `total` is the number of cases, whether run or not.
 */
export async function markProgram(files, named, progress, signal) {
  const engine = newMarker(), listed = files.map(([name, bytes]) => /** @type {[string, number[]]} */ ([name, [...bytes]]));
  try {
    const { program, course } = await engine.ask({ type: "recognise", files: listed }, signal);
    const chosen = named ?? course;
    if (!chosen) throw new Error(`${program} looks like neither assignment. Choose its course.`);
    const exam = await (await fetch(new URL(`marking/exams/${chosen}.json`, import.meta.url), { signal })).json();
    const inputs = await engine.ask({ type: "begin", exam, program, files: listed }, signal);
    let done = 0, overdue = 0;
    /** @param {CaseInput} input */
    async function take(input) {
      const note = overdue > 0 ? `. ${overdue} ran out of time, so you may as well stop and see why.` : "";
      const loading = (/** @type {number | null} */ share) => share === null || done > 0
        ? progress(`Case ${done + 1} of ${inputs.length}: ${input.name}${note}`, done / inputs.length)
        : progress(share < 1 ? "Loading Python…" : "Starting Python…", share);
      const { ran, stdout, stderr, file } = await runPython({ input, files, program }, loading, signal);
      /** @type {string | null} */
      const revealing = JSON.parse(await engine.call("hand_in", [JSON.stringify(ran), stdout, stderr, file]));
      overdue += Number(ran.mishap?.type === "timed-out");
      done += 1;
      if (!revealing) return;
      const revealed = await runPython({ input, files, program, revealing }, () => {}, signal);
      await engine.ask({ type: "reveal", stderr: new TextDecoder().decode(revealed.stderr) });
    }
    try {
      for (const input of inputs) await take(input);
    } catch (error) {
      if (!signal.aborted || done === 0) throw error;
    }
    return { program, marks: await engine.ask({ type: "marks" }), total: inputs.length };
  } finally {
    engine.stop();
  }
}

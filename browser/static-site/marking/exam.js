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
    const total = await engine.ask({ type: "begin", exam, program, files: listed }, signal);
    let done = 0, overdue = 0;
    /** @param {CaseInput} input */
    async function take(input) {
      const note = overdue > 0 ? `. ${overdue} ran out of time, so you may as well stop and see why.` : "";
      const doing = input.is_first ? `Case ${done + 1} of ${total}: ${input.name}` : `Looking into ${input.name}`;
      const loading = (/** @type {number | null} */ share) => share === null || done > 0
        ? progress(doing + note, done / total)
        : progress(share < 1 ? "Loading Python…" : "Starting Python…", share);
      const { ran, stdout, stderr, file } = await runPython({ input, files, program }, loading, signal);
      await engine.call("hand_in", [JSON.stringify(ran), stdout, stderr, file]);
      overdue += Number(input.is_first && ran.mishap?.type === "timed-out");
      done += Number(input.is_first);
    }
    try {
      for (let input; (input = await engine.ask({ type: "next-run" })); ) await take(input);
    } catch (error) {
      if (!signal.aborted || done === 0) throw error;
    }
    return { program, marks: await engine.ask({ type: "marks" }), total };
  } finally {
    engine.stop();
  }
}

// Taking a program through a course's cases.

/** @import { Course, Marks, Paper, Recognised } from "../types.js" */
import { Engine } from "../engine/engine.js";
import { runPython } from "./python.js";

/**
 * @param {[string, Uint8Array][]} files
 * @param {Course | null} named Null to go by what the program looks like.
 * @param {(text: string, share: number) => void} progress
 * @param {AbortSignal} signal Stops it, with the marks so far if there are any.
 * @returns {Promise<{program: string, marks: Marks, total: number}>} `total` is the number of cases, whether run or not.
 */
export async function sit(files, named, progress, signal) {
  const engine = new Engine(), listed = files.map(([name, bytes]) => /** @type {const} */ ([name, [...bytes]]));
  try {
    /** @type {Recognised} */
    const { program, course } = await engine.ask("program/recognise", listed, signal);
    const chosen = named ?? course;
    if (!chosen) throw new Error(`${program} looks like neither assignment. Choose its course.`);
    const exam = await (await fetch(new URL(`exams/${chosen}.json`, import.meta.url), { signal })).json();
    /** @type {Paper[]} */
    const papers = await engine.ask("program/sit", { exam, program: [program, listed] }, signal);
    let done = 0, overdue = 0;
    /** @param {Paper} paper */
    async function take(paper) {
      const note = overdue > 0 ? `. ${overdue} ran out of time, so you may as well stop and see why.` : "";
      const loading = (/** @type {number | null} */ share) => share === null || done > 0
        ? progress(`Case ${done + 1} of ${papers.length}: ${paper.name}${note}`, done / papers.length)
        : progress(share < 1 ? "Loading Python…" : "Starting Python…", share);
      const { ran, stdout, stderr, file } = await runPython({ paper, files, program }, loading, signal);
      /** @type {string | null} */
      const revealing = await engine.call("hand_in", [JSON.stringify(ran), stdout, stderr, file]);
      overdue += Number(ran.mishap?.type === "timed-out");
      done += 1;
      if (!revealing) return;
      const revealed = await runPython({ paper, files, program, revealing }, () => {}, signal);
      await engine.ask("program/reveal", new TextDecoder().decode(revealed.stderr));
    }
    try {
      for (const paper of papers) await take(paper);
    } catch (error) {
      if (!signal.aborted || done === 0) throw error;
    }
    return { program, marks: await engine.ask("program/marks"), total: papers.length };
  } finally {
    engine.stop();
  }
}

// Taking a program through a course's cases.

/** @import { Course, Marks, Paper, Recognised } from "../types.js" */
import { Engine } from "../engine/engine.js";
import { runPython } from "./python.js";

/**
 * @param {[string, Uint8Array][]} files
 * @param {Course | null} named Null to go by what the program looks like.
 * @param {(text: string, share: number) => void} progress
 * @param {AbortSignal} signal
 * @returns {Promise<{program: string, marks: Marks}>}
 */
export async function sit(files, named, progress, signal) {
  const engine = new Engine(), listed = files.map(([name, bytes]) => /** @type {const} */ ([name, [...bytes]]));
  try {
    /** @type {Recognised} */
    const { index, course } = await engine.ask("program/recognise", listed, signal);
    const [program = "", source] = listed[index] ?? [], chosen = named ?? course;
    if (!chosen) throw new Error(`${program} looks like neither assignment. Choose its course.`);
    const exam = await (await fetch(new URL(`exams/${chosen}.json`, import.meta.url), { signal })).json();
    /** @type {Paper[]} */
    const papers = await engine.ask("program/sit", { exam, source }, signal);
    let hasBegun = false;
    for (const [done, paper] of papers.entries()) {
      const show = () => progress(`Case ${done + 1} of ${papers.length}: ${paper.name}`, done / papers.length);
      const loading = (/** @type {number} */ share) => hasBegun || share >= 1 ? show() : progress("Loading Python, which is done only once…", share);
      show();
      const { ran, stdout, stderr, file } = await runPython({ paper, files, program }, loading, signal);
      hasBegun = true;
      /** @type {string | null} */
      const revealing = await engine.call("hand_in", [JSON.stringify(ran), stdout, stderr, file], signal);
      if (!revealing) continue;
      const revealed = await runPython({ paper, files, program, revealing }, loading, signal);
      await engine.ask("program/reveal", new TextDecoder().decode(revealed.stderr), signal);
    }
    return { program, marks: await engine.ask("program/marks", null, signal) };
  } finally {
    engine.stop();
  }
}

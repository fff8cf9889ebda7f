// The marker: it decides everything about a student's files and marks, and says what Python must run.

/** @import { Added, CaseChoice, CaseMark, CaseView, Course, Marks, NamedFile, Standing, Workspace } from "../../page/types.js" */
/** @import { Run } from "./python.js" */
import { newMarker } from "../engine/engine.js";
import { APP } from "../folder.js";
import { doRuns } from "./runs.js";

/**
 * Hears how a marking goes.
 * @typedef {object} Watcher
 * @property {(text: string, share: number) => void} progress
 * @property {(mark: CaseMark, run: Run) => void} ran After each case's first run. Its mark is provisional.
 */

/** It answers what needs no Python, even while a marking goes on. */
const clerk = newMarker();

/**
 * @param {Workspace} workspace
 * @param {NamedFile[]} files With none, the program is only looked at again.
 * @returns {Promise<Added>}
 */
export function addFiles(workspace, files) {
  return clerk.ask({ type: "add", workspace, files });
}

/**
 * @param {Workspace} workspace
 * @param {CaseChoice} choice
 * @returns {Promise<CaseView>}
 */
export async function viewCase(workspace, choice) {
  return clerk.ask({ type: "view-case", exam: await examOf(workspace.course), workspace, case: choice });
}

/** @param {Course | null} course */
async function examOf(course) {
  try {
    return await (await fetch(new URL(`marking/exams/${course}.json`, APP))).json();
  } catch {
    throw new Error("The cases could not be fetched. The first marking needs the network, so connect and try again.");
  }
}

/**
 * @param {Workspace} workspace It has a program and a course.
 * @param {{only?: CaseChoice, before?: Standing}} terms The one case to run, and the try to compare with.
 * @param {Watcher} watcher
 * @param {AbortSignal} signal Stops it, with what has been found if any case has run.
 * @returns {Promise<Marks>}
 */
export async function markProgram(workspace, { only, before }, watcher, signal) {
  const engine = newMarker();
  try {
    const plan = await engine.ask({ type: "begin", exam: await examOf(workspace.course), workspace, only: only ?? null }, signal);
    let done = 0, overdue = 0;
    await doRuns(engine, plan, {
      running(input, share) {
        const note = overdue > 0 ? `. ${overdue} ran out of time, so you may as well stop and see why.` : "";
        const doing = input.is_first ? `Case ${done + 1} of ${plan.cases}: ${input.name}` : `Looking into ${input.name}`;
        if (share === null || done > 0) watcher.progress(doing + note, done / plan.cases);
        else watcher.progress(share < 1 ? "Loading Python…" : "Starting Python…", share);
      },
      ran(mark, run) {
        watcher.ran(mark, run);
        overdue += Number(run.ran?.mishap?.type === "timed-out");
        done += 1;
      },
    }, signal).catch((error) => {
      if (!signal.aborted || done === 0) throw error;
    });
    return await engine.ask({ type: "marks", before: before ?? null });
  } finally {
    engine.stop();
  }
}

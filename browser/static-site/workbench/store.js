// What the workbench keeps in this browser. Later releases must go on reading it.

/** @import { Marks, Standing, Workspace } from "../../page/types.js" */
import { recall, remember } from "../../page/lib/memory.js";

/**
 * @typedef {object} Work
 * @property {Workspace} workspace
 * @property {string} typed The student's own input for Ultimate.
 * @property {string | null} open The file in the editor.
 * @property {Marks | null} marks
 * @property {boolean} isStale Whether a file has changed since the marks were given.
 * @property {Standing} [standing] That of the last whole marking.
 */

const KEY = "workbench";

/** @returns {Work} */
export function noWork() {
  return { workspace: { files: [], program: null, course: null, is_recognised: false }, typed: "", open: null, marks: null, isStale: false };
}

/** @returns {Work} */
export function loadWork() {
  return { ...noWork(), ...recall(KEY) };
}

/**
 * @param {Work} work
 * @returns {boolean} Whether it will outlast the page.
 */
export function saveWork(work) {
  return remember(KEY, work.workspace.files.length > 0 ? work : null);
}

/**
 * @param {() => void} listener Is called when another tab has saved other work.
 * @param {AbortSignal} signal
 */
export function followWork(listener, signal) {
  addEventListener("storage", ({ key }) => (key === null || key.endsWith(`.${KEY}`)) && listener(), { signal });
}

// The class that this browser keeps, in IndexedDB. Later releases must go on reading all of it but the marks.

/** @import { Bundle, ClassInputs } from "../../page/types.js" */
import { clear, createStore, delMany, get, getMany, setMany } from "idb-keyval";

/**
 * @typedef {object} Flags
 * @property {string[]} resubmitted The students whose files have changed since the teacher last opened them.
 * @property {boolean} isWorksheetOld Whether students' work has been given since the worksheet was.
 */

/** @typedef {Omit<ClassInputs, "cases"> & {cases: Bundle | null} & Flags} Work */

/** @typedef {{exam: string, files: string, marks: string}} KeptMarks The first two tell what the marks were given for. */

/** @type {Work} */
export const NO_WORK = {
  submissions: [], cases: null, scheme: null, template: null, book: null, worksheet: null, typed: [],
  is_strict: false, seconds: 10, resubmitted: [], isWorksheetOld: false,
};

const database = createStore("battleship-class", "class");
/** @type {Map<string, unknown>} Stands in where storage is blocked or full, until the page is closed. */
const unsaved = new Map();

addEventListener("beforeunload", (event) => {
  const typed = unsaved.get("typed");
  if (Array.isArray(typed) && typed.length > 0) event.preventDefault();
});

/** Whether all of it will outlast the page. */
export const isSaved = () => unsaved.size === 0;

/** @returns {Promise<Work>} */
export async function load() {
  const keys = Object.keys(NO_WORK), values = await attempt(() => getMany(keys, database)) ?? [];
  const found = keys.map((key, index) => [key, unsaved.has(key) ? unsaved.get(key) : values[index]]);
  return { ...NO_WORK, ...Object.fromEntries(found.filter(([, value]) => value !== undefined)) };
}

/** @param {Partial<Work> | Record<`marks ${string}`, KeptMarks>} change All of it is stored, or none. */
export async function save(change) {
  const entries = Object.entries(change);
  const isStored = await attempt(() => setMany(entries, database).then(() => true));
  for (const [key, value] of entries) {
    if (isStored) unsaved.delete(key);
    else unsaved.set(key, value);
  }
  // After a reload the files from before would pass for the new ones.
  if (!isStored) await attempt(() => delMany(["submissions", "cases"].filter((key) => key in change), database));
}

/**
 * @param {string} student
 * @returns {Promise<KeptMarks | undefined>}
 */
export async function marksOf(student) {
  const key = `marks ${student}`;
  return /** @type {KeptMarks | undefined} */ (unsaved.get(key)) ?? await attempt(() => get(key, database));
}

export async function forget() {
  unsaved.clear();
  await attempt(() => clear(database));
}

/**
 * @template T
 * @param {() => Promise<T>} use
 */
async function attempt(use) {
  try {
    return await use();
  } catch {
    return undefined;
  }
}

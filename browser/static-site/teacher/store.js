// The class that this browser keeps, in IndexedDB. Later releases must go on reading all of it but the marks.

/** @import { ClassInputs } from "../../page/types.js" */
import { clear, createStore, get, getMany, setMany } from "idb-keyval";

/**
 * @typedef {Omit<ClassInputs, "submissions" | "cases"> & {
 *   submissions: ClassInputs["submissions"] | null,
 *   cases: ClassInputs["cases"] | null,
 *   drafts: [student: string, cells: [string, string][]][],
 *   hasNewEntries: boolean,
 * }} Work `drafts` are what is typed but not yet in the book, and `hasNewEntries` tells whether the book has any that no download has.
 */

/** @typedef {{key: string, marks: string}} KeptMarks */

/** @type {Work} */
export const NO_WORK = {
  submissions: null, cases: null, scheme: null, template: null, book: null, worksheet: null,
  is_strict: false, seconds: 10, drafts: [], hasNewEntries: false,
};

export class Store {
  #database = createStore("battleship-class", "class");
  /** @type {Map<string, unknown>} Stands in where storage is blocked or full, until the page is closed. */
  #unsaved = new Map();

  /** Whether all of it will outlast the page. */
  get isSaved() {
    return this.#unsaved.size === 0;
  }

  /** @returns {Promise<Work>} */
  async load() {
    const keys = Object.keys(NO_WORK), values = await attempt(() => getMany(keys, this.#database)) ?? [];
    const found = keys.map((key, index) => [key, this.#unsaved.has(key) ? this.#unsaved.get(key) : values[index]]);
    return { ...NO_WORK, ...Object.fromEntries(found.filter(([, value]) => value !== undefined)) };
  }

  /** @param {Partial<Work> | Record<`marks ${string}`, KeptMarks>} change All of it is stored, or none. */
  async save(change) {
    const entries = Object.entries(change);
    const isStored = await attempt(() => setMany(entries, this.#database).then(() => true));
    for (const [key, value] of entries) {
      if (isStored) this.#unsaved.delete(key);
      else this.#unsaved.set(key, value);
    }
  }

  /**
   * @param {string} student
   * @returns {Promise<KeptMarks | undefined>}
   */
  async marksOf(student) {
    const key = `marks ${student}`;
    return /** @type {KeptMarks | undefined} */ (this.#unsaved.get(key)) ?? await attempt(() => get(key, this.#database));
  }

  async clear() {
    this.#unsaved.clear();
    await attempt(() => clear(this.#database));
  }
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

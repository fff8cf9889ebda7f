// All that a teacher has given the page. Whenever it changes, the class is opened afresh.

/** @import { BookFile, NamedFile } from "../../page/types.js" */
/** @import { Given } from "./given.js" */
/** @import { Work } from "./store.js" */
import { newMarker } from "../engine/engine.js";
import { ask } from "./ask.js";
import { Class } from "./class.js";
import { bundle, topOf } from "./given.js";
import { NO_WORK, Store } from "./store.js";

/** It outlasts the screen, since it may hold what the browser would not store. */
const store = new Store();

export class Desk {
  store = store;
  work = NO_WORK;
  /** @type {Class | null} */
  class = null;
  changed;
  #opening = new AbortController();
  #signal;

  /**
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(changed, signal) {
    this.changed = changed;
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#opening.abort());
  }

  /** Reads what is stored. Those copies stay as they are when the teacher's own files are moved or changed. */
  async open() {
    const { signal } = this.#close();
    const work = await store.load(), { submissions, cases } = work;
    if (signal.aborted) return;
    this.work = work;
    const opened = (this.class = submissions && cases && new Class(this, { ...work, submissions, cases }, signal));
    this.changed();
    await opened?.open().catch((error) => {
      if (signal.aborted) return;
      this.#close();
      throw error;
    });
  }

  /**
   * What giving these files would change.
   * @param {Given} given
   * @returns {Promise<Partial<Work>>}
   */
  async sort(given) {
    const engine = newMarker();
    const sorted = await ask(engine, { type: "sort", ...bundle(given) }, this.#signal).finally(() => engine.stop());
    const part = (/** @type {Set<string | null>} */ names) => {
      const files = given.filter(([path]) => names.has(topOf(path)));
      return files.length > 0 && bundle(files);
    };
    /** @type {(file: NamedFile | null, old: BookFile | null) => BookFile | null} */
    const book = (file, old) => {
      const name = (file ?? old?.file)?.name, record = sorted.records.find((it) => it.name === `${name}.battleship`);
      // A book that comes back from a spreadsheet has the cells that the old record knows.
      return file ? { file, record: record ?? old?.record ?? null } : old && record ? { ...old, record } : null;
    };
    const found = {
      submissions: part(new Set(sorted.submissions)), cases: part(new Set([sorted.cases])), scheme: sorted.scheme, template: sorted.template,
      book: book(sorted.book, this.work.book), worksheet: book(sorted.worksheet, this.work.worksheet),
    };
    const change = Object.entries(found).filter(([, value]) => value);
    if (change.length === 0) throw new Error("There is no class, case, scheme or grade book among these.");
    return Object.fromEntries(change);
  }

  /** @param {Partial<Work>} change */
  async change(change) {
    this.#close();
    await store.save({ ...change, ..."book" in change && { drafts: [], hasNewEntries: false } });
    await this.open();
  }

  /** @param {Partial<Work>} change It comes from the class that is open. */
  async keep(change) {
    this.work = { ...this.work, ...change };
    await store.save(change);
    this.changed();
  }

  async clear() {
    this.#close();
    await store.clear();
    await this.open();
  }

  #close() {
    this.#opening.abort();
    this.#opening = new AbortController();
    if (this.#signal.aborted) this.#opening.abort();
    this.class = null;
    this.changed();
    return this.#opening;
  }
}

// All that a teacher has given the page. Whenever it changes, the class is opened afresh.

/** @import { BookFile, ClassRequest, NamedFile } from "../../page/types.js" */
/** @import { Given } from "./given.js" */
/** @import { Work } from "./store.js" */
import { count } from "../../page/lib/words.js";
import { newMarker } from "../engine/engine.js";
import { ask } from "./ask.js";
import { Class } from "./class.js";
import { bundle, topOf } from "./given.js";
import * as store from "./store.js";

/** @typedef {{change: Partial<Work>, question?: [text: string, yes: string]}} Proposal The teacher must agree to any question first. */

/** @param {Work} work */
function inputsOf(work) {
  return work.cases && work.submissions.length > 0 ? { ...work, cases: work.cases } : null;
}

export class Desk {
  /** @type {Work} */
  work = store.NO_WORK;
  isLoaded = false;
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
    const { signal } = this.#close(), work = await store.load(), inputs = inputsOf(work);
    if (signal.aborted) return;
    [this.work, this.isLoaded, this.class] = [work, true, inputs && new Class(this, inputs, signal)];
    this.changed();
    await this.class?.open().catch((error) => {
      if (signal.aborted) return;
      this.#close();
      throw error;
    });
  }

  /**
   * What giving these files would do.
   * @param {Given} given
   * @returns {Promise<Proposal>}
   */
  async sort(given) {
    const sorted = await this.#askOnce({ type: "sort", ...bundle(given) }), { work } = this;
    const part = (/** @type {Set<string | null>} */ names) => {
      const files = given.filter(([path]) => names.has(topOf(path)));
      return files.length > 0 ? bundle(files) : null;
    };
    /** @type {(file: NamedFile | null, old: BookFile | null) => BookFile | null} */
    const book = (file, old) => {
      const name = (file ?? old?.file)?.name, record = sorted.records.find((it) => it.name === `${name}.battleship`);
      // A book that comes back from a spreadsheet has the cells that the old record knows.
      return file ? { file, record: record ?? old?.record ?? null } : old && record ? { ...old, record } : null;
    };
    /** @type {(file: NamedFile | null, old: NamedFile | null) => NamedFile | null} One that came with the cases never displaces the teacher's own. */
    const unlessOwn = (file, old) => file?.name.includes("/") && old && !old.name.includes("/") ? null : file;
    const submissions = part(new Set(sorted.submissions)), cases = part(new Set([sorted.cases])), names = new Set(sorted.students);
    const isPart = !cases && this.class?.about?.students.some(([name]) => !names.has(name));
    const found = {
      submissions: submissions && [...isPart ? work.submissions : [], submissions], cases,
      scheme: unlessOwn(sorted.scheme, work.scheme), template: unlessOwn(sorted.template, work.template),
      book: book(sorted.book, work.book), worksheet: book(sorted.worksheet, work.worksheet),
    };
    /** @type {Partial<Work>} */
    const change = Object.fromEntries(Object.entries(found).filter(([, value]) => value));
    if (Object.keys(change).length === 0) throw new Error("There is no class, case, scheme or grade book among these.");
    if (submissions || sorted.worksheet) change.isWorksheetOld = !sorted.worksheet && work.submissions.length > 0;
    await this.#check(change);
    if (cases && work.cases && (work.book || work.typed.length > 0)) {
      return { change, question: ["Mark with these cases, and keep the grade book and all that you have typed? For another assignment, remove this class first.", "Use these cases"] };
    }
    const who = `${count(names.size, "student")} (${sorted.students.slice(0, 3).join(", ")}${names.size > 3 ? ", …" : ""})`;
    return { change, ...submissions && isPart && { question: [`Add the work of ${who} to this class? It takes the place of any that they have there.`, "Add"] } };
  }

  /** @param {Partial<Work>} change */
  async change(change) {
    this.#close();
    await store.save(change);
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
    await store.forget();
    await this.open();
  }

  /**
   * Fails if the class that is open could not be after `change`.
   * @param {Partial<Work>} change
   */
  async #check(change) {
    const inputs = this.class?.about && inputsOf({ ...this.work, ...change });
    if (!inputs) return;
    await this.#askOnce({ type: "open", ...inputs }).catch((/** @type {Error} */ error) => {
      throw new Error(`${error.message} Nothing was changed.${change.cases || change.submissions ? " For another assignment, remove this class first." : ""}`);
    });
  }

  /**
   * @template {ClassRequest} R
   * @param {R} request
   */
  #askOnce(request) {
    const engine = newMarker();
    return ask(engine, request, this.#signal).finally(() => engine.stop());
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

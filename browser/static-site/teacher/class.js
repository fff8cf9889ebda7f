// A class that is open: its rows and its books, and all that may be done to them. The views only draw it.

/** @import { Books, ClassInputs, ClassRequest, ClassRow, OpenedClass } from "../../page/types.js" */
/** @import { Desk } from "./desk.js" */
import { Queue } from "../../page/lib/queue.js";
import { newMarker } from "../engine/engine.js";
import { APP } from "../folder.js";
import { ask } from "./ask.js";
import { markStudents } from "./marking.js";

export class Class {
  /** @type {OpenedClass | null} */
  about = null;
  /** @type {Map<number, ClassRow>} */
  rows = new Map();
  /** @type {Map<number, string>} Those who are yet to be run, each with what their marks will depend on. */
  waiting = new Map();
  /** @type {Books | null} There are none until everybody has a row. */
  books = null;
  /** @type {Map<number, string>} Why the book has refused what is typed for each of these. */
  refusals = new Map();
  /** @type {{text: string, share: number} | null} */
  progress = null;
  /** @type {AbortController | null} That of the programs that are being run. */
  job = null;
  #engine = newMarker();
  #changes = new Queue();
  #desk;
  #inputs;
  #signal;

  /**
   * @param {Desk} desk
   * @param {ClassInputs} inputs
   * @param {AbortSignal} signal Closes it.
   */
  constructor(desk, inputs, signal) {
    this.#desk = desk;
    this.#inputs = inputs;
    this.#signal = signal;
    signal.addEventListener("abort", () => {
      this.job?.abort();
      this.#engine.stop();
    });
  }

  /** Gives a row to each student who needs no run. */
  async open() {
    await this.#busy(async () => {
      this.#tell("Reading the files…", 0);
      const { students } = (this.about = await this.#ask({ type: "open", ...this.#inputs }));
      for (const [student, [name]] of students.entries()) {
        // Another version of the site may mark otherwise.
        const own = await this.#ask({ type: "key", student }), key = `${APP} ${own}`, kept = await this.#desk.store.marksOf(name);
        if (own !== null && kept?.key !== key) this.waiting.set(student, key);
        else await this.#count(student);
        this.#tell("Reading the files…", (student + 1) / students.length);
      }
      await this.#enter();
    });
  }

  /** Runs the programs that are yet to be. Each student's marks are kept as soon as they are known. */
  async mark() {
    const job = (this.job = new AbortController()), total = this.about?.students.length ?? 0;
    const running = (/** @type {number | null} */ share) => job.signal.aborted || (share === null
      ? this.#tell(`${this.rows.size} of ${total} marked…`, this.rows.size / total)
      : this.#tell(share < 1 ? "Loading Python…" : "Starting Python…", share));
    await this.#busy(async () => {
      running(null);
      await markStudents(this.#inputs, [...this.waiting.keys()], {
        running,
        marked: async (student, marks) => {
          await this.#desk.store.save({ [`marks ${this.#name(student)}`]: { key: this.waiting.get(student) ?? "", marks } });
          await this.#count(student);
          this.waiting.delete(student);
          this.#desk.changed();
        },
      }, job.signal).catch((error) => {
        if (!job.signal.aborted) throw error;
      }).finally(() => {
        this.job = null;
      });
      await this.#enter();
    });
  }

  /** @param {number} student */
  async view(student) {
    const view = await this.#changes.run(async () => this.#ask({ type: "view", ...await this.#marked(student) }));
    const draft = new Map(this.#draft(student));
    return { ...view, fields: view.fields.map((field) => ({ ...field, text: draft.get(field.title) ?? field.text })) };
  }

  /**
   * Enters what the teacher has typed. Until the book takes it, it is kept as a draft.
   * @param {number} student
   * @param {[string, string][]} cells
   * @returns {Promise<boolean>} Whether the book has taken it.
   */
  type(student, cells) {
    const name = this.#name(student), others = () => this.#desk.work.drafts.filter(([other]) => other !== name);
    void this.#desk.keep({ drafts: [...others(), [name, cells]] });
    return this.#changes.run(async () => {
      // A later draft has taken its place.
      if (this.#draft(student) !== cells) return false;
      try {
        const [row, books] = await this.#ask({ type: "type", ...await this.#marked(student), cells });
        this.rows.set(student, row);
        this.refusals.delete(student);
        await this.#take(books, { hasNewEntries: true, ...this.#draft(student) === cells && { drafts: others() } });
        return true;
      } catch (error) {
        this.#signal.throwIfAborted();
        this.refusals.set(student, /** @type {Error} */ (error).message);
        this.#desk.changed();
        return false;
      }
    });
  }

  /** Resolves once all that is typed has been taken or refused. */
  settled() {
    return this.#changes.run(() => {});
  }

  /** The class report, and the zip of the reports to hand back. */
  reports() {
    return this.#changes.run(() => this.#busy(async () => {
      const parts = [];
      await this.#ask({ type: "begin-reports" });
      for (let student = 0; student < this.rows.size; student += 1) {
        this.#tell("Writing the reports…", student / this.rows.size);
        parts.push(new Blob([await this.#ask({ type: "report", ...await this.#marked(student) })]));
      }
      const { opening, closing, hand_backs } = await this.#ask({ type: "end-reports" });
      return { page: { name: "class.html", contents: new Blob([opening, ...parts, closing]) }, handBacks: hand_backs };
    }));
  }

  async #enter() {
    if (this.waiting.size === 0) await this.#changes.run(async () => this.#take(await this.#ask({ type: "enter" }), {}));
    for (const student of [...this.rows.keys()]) {
      const cells = this.#draft(student);
      if (cells) await this.type(student, cells);
    }
  }

  /**
   * @param {Books} books
   * @param {Partial<import("./store.js").Work>} more
   */
  #take(books, more) {
    if (this.waiting.size === 0) this.books = books;
    return this.#desk.keep({ book: books.book, worksheet: books.worksheet, ...more });
  }

  /** @param {number} student */
  async #count(student) {
    this.rows.set(student, await this.#ask({ type: "count", ...await this.#marked(student) }));
  }

  /** @param {number} student */
  async #marked(student) {
    const kept = await this.#desk.store.marksOf(this.#name(student));
    return { student, marks: kept?.key.startsWith(APP) ? kept.marks : null };
  }

  /** @param {number} student */
  #name(student) {
    return this.about?.students[student]?.[0] ?? "";
  }

  /** @param {number} student */
  #draft(student) {
    return this.#desk.work.drafts.find(([name]) => name === this.#name(student))?.[1];
  }

  /**
   * @template {ClassRequest} R
   * @param {R} request
   */
  #ask(request) {
    return ask(this.#engine, request, this.#signal);
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  async #busy(work) {
    try {
      return await work();
    } finally {
      this.progress = null;
      this.#desk.changed();
    }
  }

  /**
   * @param {string} text
   * @param {number} share
   */
  #tell(text, share) {
    if (this.progress?.text === text && this.progress.share === share) return;
    this.progress = { text, share };
    this.#desk.changed();
  }
}

// A class that is open: its rows, and all that may be done to them. The views only draw it.

/** @import { ClassInputs, ClassRequest, ClassRow, ClassSummary, OpenedClass } from "../../page/types.js" */
/** @import { Desk } from "./desk.js" */
import { Queue } from "../../page/lib/queue.js";
import { newMarker } from "../engine/engine.js";
import { APP } from "../folder.js";
import { ask } from "./ask.js";
import { markStudents } from "./marking.js";
import * as store from "./store.js";

const OLD_WORKSHEET = "The worksheet is older than the students’ work, so its hand-in times may be wrong. Download it from Moodle again, and drop it here.";

export class Class {
  /** @type {OpenedClass | null} */
  about = null;
  /** @type {Map<number, ClassRow>} */
  rows = new Map();
  /** @type {Map<number, {exam: string, files: string}>} Those who are yet to be run, each with what their marks will be given for. */
  waiting = new Map();
  /** @type {ClassSummary | null} There is none until everybody has a row. */
  summary = null;
  /** @type {{text: string, share: number} | null} */
  progress = null;
  /** @type {AbortController | null} That of the programs that are being run. */
  job = null;
  #engine = newMarker();
  /** Whatever reads or changes what is typed. */
  #queue = new Queue();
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

  /** Why its marks must not be given out yet, if they must not. */
  get obstacle() {
    const { worksheet, isWorksheetOld } = this.#desk.work;
    if (worksheet && isWorksheetOld && this.about?.has_deadline) return OLD_WORKSHEET;
    return [...this.rows.values()].some((row) => row.has_mistake) && "Something that you typed is wrong. Mend it before you download: the table shows whose it is.";
  }

  /** Gives a row to each student who needs no run. */
  open() {
    return this.#busy(async () => {
      this.#tell("Reading the files…", 0);
      const { students } = (this.about = await this.#ask({ type: "open", ...this.#inputs }));
      for (const [student, [name]] of students.entries()) {
        const sums = await this.#ask({ type: "checksums", student }), kept = await store.marksOf(name);
        // Another version of the site may mark otherwise.
        const basis = sums && { exam: `${APP} ${sums[0]}`, files: sums[1] };
        if (basis && (kept?.exam !== basis.exam || kept.files !== basis.files)) this.waiting.set(student, basis);
        else await this.#count(student);
        if (basis && kept && kept.files !== basis.files) await this.#flag(student, true);
        this.#tell("Reading the files…", (student + 1) / students.length);
      }
      await this.sumUp();
    });
  }

  /** Runs the programs that are yet to be. Each student's marks are kept as soon as they are known. */
  mark() {
    const job = (this.job = new AbortController()), total = this.about?.students.length ?? 0;
    const running = (/** @type {number | null} */ share) => job.signal.aborted || (share === null
      ? this.#tell(`${this.rows.size} of ${total} marked…`, this.rows.size / total)
      : this.#tell(share < 1 ? "Loading Python…" : "Starting Python…", share));
    const marked = async (/** @type {number} */ student, /** @type {string} */ marks) => {
      const basis = this.waiting.get(student);
      if (basis) await store.save({ [`marks ${this.#name(student)}`]: { ...basis, marks } });
      await this.#count(student);
      this.waiting.delete(student);
    };
    return this.#busy(async () => {
      running(null);
      try {
        await markStudents(this.#inputs, [...this.waiting.keys()], { running, marked }, job.signal);
      } catch (error) {
        if (!job.signal.aborted) throw error;
      } finally {
        this.job = null;
      }
      await this.sumUp();
    });
  }

  sumUp() {
    return this.#queue.run(async () => {
      if (this.rows.size === this.about?.students.length) this.summary = await this.#ask({ type: "summary" });
      this.#desk.changed();
    });
  }

  /** @param {number} student */
  view(student) {
    return this.#queue.run(async () => {
      await this.#flag(student, false);
      return this.#ask({ type: "view", ...await this.#marked(student) });
    });
  }

  /**
   * Keeps what the teacher has typed in one cell, whether or not it is right.
   * @param {number} student
   * @param {string} title
   * @param {string} text
   */
  type(student, title, text) {
    return this.#queue.run(async () => {
      const name = this.#name(student), typed = new Map(this.#desk.work.typed);
      const cells = [...new Map(typed.get(name)).set(title, text)];
      await this.#desk.keep({ typed: [...typed.set(name, cells)] });
      await this.#ask({ type: "type", student, cells });
      await this.#count(student);
    });
  }

  /** @param {string} path */
  document(path) {
    return this.#ask({ type: "document", path });
  }

  book() {
    return this.#giveOut(async () => {
      const book = await this.#ask({ type: "take-book" }), names = new Set(this.about?.students.map(([name]) => name));
      await this.#desk.keep({ book, typed: this.#desk.work.typed.filter(([name]) => !names.has(name)) });
      return book.file;
    });
  }

  worksheet() {
    return this.#giveOut(async () => {
      const worksheet = await this.#ask({ type: "take-worksheet" });
      await this.#desk.keep({ worksheet });
      return worksheet.file;
    });
  }

  /** The class report, and the zip of the reports to hand back. */
  reports() {
    return this.#giveOut(() => this.#busy(async () => {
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

  /**
   * @template T
   * @param {() => Promise<T>} make
   */
  #giveOut(make) {
    return this.#queue.run(() => {
      if (this.obstacle) throw new Error(this.obstacle);
      return make();
    });
  }

  /** @param {number} student */
  async #count(student) {
    this.rows.set(student, await this.#ask({ type: "count", ...await this.#marked(student) }));
    this.#desk.changed();
  }

  /**
   * @param {number} student
   * @param {boolean} isResubmitted
   */
  async #flag(student, isResubmitted) {
    const name = this.#name(student), all = this.#desk.work.resubmitted;
    if (all.includes(name) !== isResubmitted) await this.#desk.keep({ resubmitted: isResubmitted ? [...all, name] : all.filter((it) => it !== name) });
  }

  /** @param {number} student */
  async #marked(student) {
    const kept = await store.marksOf(this.#name(student));
    return { student, marks: kept?.exam.startsWith(APP) ? kept.marks : null };
  }

  /** @param {number} student */
  #name(student) {
    return this.about?.students[student]?.[0] ?? "";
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

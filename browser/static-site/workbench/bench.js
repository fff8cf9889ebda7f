// A student's work, and all that may be done to it. The views draw it, and change it only through this.

/** @import { Added, Course, Marks, NamedFile, Workspace } from "../../page/types.js" */
import { base64, bytesOf } from "../../page/lib/files.js";
import { Queue } from "../../page/lib/queue.js";
import { addFiles } from "../marking/marker.js";
import { followWork, loadWork, noWork, saveWork } from "./store.js";

/** Of a file as it is given. The marker has a lower limit for what is taken out of a zip. */
const LARGEST_FILE = 16 << 20;
const MOST_FILES = 200;

/**
 * @param {string} name
 * @param {string} text
 * @returns {NamedFile}
 */
export function textFile(name, text) {
  return { name, contents: base64(new TextEncoder().encode(text)) };
}

export class Bench {
  work = loadWork();
  /** False while the browser's storage is full or blocked. */
  isSaved = true;
  #queue = new Queue();
  #changed;

  /**
   * @param {(what: "files" | "text" | "marks" | "all") => void} changed
   * @param {AbortSignal} signal
   */
  constructor(changed, signal) {
    this.#changed = changed;
    followWork(() => {
      this.work = loadWork();
      changed("all");
    }, signal);
  }

  /** @param {File[]} files */
  async upload(files) {
    if (files.length > MOST_FILES) throw new Error(`At most ${MOST_FILES} files may be given at once.`);
    const named = [];
    for (const file of files) named.push({ name: file.name, contents: base64(await bytesOf(file, LARGEST_FILE)) });
    return this.add(named);
  }

  /**
   * Has the marker take files in, and tell the program and its course afresh.
   * @param {NamedFile[]} files
   * @param {{program?: string, course?: Course}} choice The student's own.
   * @returns {Promise<Added>}
   */
  add(files, choice = {}) {
    return this.#queue.run(async () => {
      let asked, added;
      // What is typed while the marker answers must not be lost.
      do {
        asked = this.work.workspace;
        added = await addFiles({ ...asked, ...choice }, files);
      } while (asked !== this.work.workspace);
      const { workspace, taken } = added, isOther = workspace.course !== asked.course;
      const open = taken.find((name) => name === workspace.program) ?? taken[0] ?? choice.program ?? this.work.open;
      const isStale = this.work.isStale || taken.length > 0 || workspace.program !== asked.program;
      this.#update(isOther ? "all" : "files", { workspace, open, isStale, ...isOther && { marks: null } });
      return added;
    });
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  edit(name, text) {
    const files = this.work.workspace.files.map((file) => file.name === name ? textFile(name, text) : file);
    this.#update("text", { workspace: { ...this.work.workspace, files }, isStale: true });
  }

  /** @param {string} name */
  async remove(name) {
    const files = this.work.workspace.files.filter((file) => file.name !== name);
    if (files.length === 0) return this.clear();
    this.#update("files", { workspace: { ...this.work.workspace, files }, open: null, isStale: true });
    await this.add([]);
  }

  /** @param {string} open */
  open(open) {
    this.#update("files", { open });
  }

  /** @param {string} typed */
  type(typed) {
    this.#update("text", { typed });
  }

  /**
   * @param {Marks} marks
   * @param {Workspace} marked As it was when the marking began.
   */
  keep(marks, marked) {
    const isStale = JSON.stringify(marked.files) !== JSON.stringify(this.work.workspace.files);
    this.#update("marks", { marks, isStale, standing: marks.total?.standing ?? this.work.standing });
  }

  clear() {
    this.#update("all", { ...noWork(), standing: undefined });
  }

  /**
   * @param {"files" | "text" | "marks" | "all"} what
   * @param {Partial<import("./store.js").Work>} change
   */
  #update(what, change) {
    this.work = { ...this.work, ...change };
    this.isSaved = saveWork(this.work);
    this.#changed(what);
  }
}

// One run of a program: its files, its streams and its limits.

/** @import { PyodideAPI } from "pyodide" */
/** @import { Mishap } from "../../page/types.js" */
/** @import { Job, Run } from "./python.js" */

const FOLDER = "/case";
/** A worker whose memory has grown past this is not used again, since it could give none back. */
const ROOMY = 256 << 20;

/** The other folders that a program may have written in. */
const SCRATCH = ["/tmp", "/home/pyodide"];

/** @param {string} path */
const folderOf = (path) => path.replace(/\/[^/]*$/, "");

export class Attempt {
  #start = performance.now();
  #lookedAt = this.#start;
  #unread;
  /** @type {Record<"output" | "log", Uint8Array<ArrayBuffer>[]>} */
  #written = { output: [], log: [] };
  #sizes = { output: 0, log: 0 };
  #isReported = false;
  #python;
  #input;
  #given;
  #program;
  /** That of the program, where it runs. */
  #folder;
  #answer;

  /**
   * @param {PyodideAPI} python
   * @param {Job} job
   * @param {(answer: {run: Run, isSpent: boolean}) => void} answer
   */
  constructor(python, { input, program, folders, files }, answer) {
    const { FS } = python;
    // Once Python has crashed, Pyodide gives out neither of these.
    this.#python = { FS, module: /** @type {any} */ (python)._module };
    this.#input = input;
    this.#answer = answer;
    this.#program = `${FOLDER}/${program}`;
    this.#folder = folderOf(this.#program);
    this.#unread = new TextEncoder().encode(input.stdin);
    FS.chdir("/");
    for (const folder of [FOLDER, ...SCRATCH]) this.#remove(folder);
    for (const folder of [...SCRATCH, ...folders.map((name) => `${FOLDER}/${name}`)]) FS.mkdirTree(folder);
    for (const [name, bytes] of files) {
      FS.mkdirTree(folderOf(`${FOLDER}/${name}`));
      FS.writeFile(`${FOLDER}/${name}`, bytes);
    }
    FS.chdir(this.#folder);
    for (const [name, bytes] of input.files) FS.writeFile(name, new Uint8Array(bytes));
    if (input.old_output !== null) FS.writeFile(input.output_name, input.old_output);
    if (input.program !== null) FS.writeFile(this.#program, input.program);
    this.#given = [input.output_name, ...this.#list(this.#folder)];
    python.setStdin({ read: (buffer) => this.#read(buffer), isatty: false });
    python.setStdout({ write: (bytes) => this.#write("output", bytes), isatty: false });
    python.setStderr({ write: (bytes) => this.#write("log", bytes), isatty: false });
    // Python looks here for a signal as it runs. A real one would need shared memory, which a static host does not grant.
    let looks = 0;
    const get = () => (++looks % 16 || this.#watch(), 0);
    python.setInterruptBuffer(Object.defineProperty(/** @type {any} */ ({}), 0, { get, set() {} }));
  }

  /** @param {(path: string, args: string[], home: string) => number} run The harness's. */
  make(run) {
    try {
      this.#report(run(this.#program, this.#input.arguments, this.#folder), null, false);
    } catch (/** @type {any} */ error) {
      // `os._exit` ends the interpreter itself.
      const how = /call stack|recursion/i.test(error.message) ? "recursed more deeply than a browser allows" : "brought Python down";
      this.#report(error.status ?? 1, error.status === undefined ? { type: "died", how } : null);
    }
  }

  /** @param {string} path */
  #remove(path) {
    const { FS } = this.#python;
    if (!FS.analyzePath(path, true).exists) return;
    if (!FS.isDir(FS.lstat(path).mode)) return FS.unlink(path);
    for (const name of this.#list(path)) this.#remove(`${path}/${name}`);
    FS.rmdir(path);
  }

  /**
   * @param {string} folder
   * @returns {string[]}
   */
  #list(folder) {
    return this.#python.FS.readdir(folder).filter((/** @type {string} */ name) => name !== "." && name !== "..");
  }

  /** @param {Uint8Array} buffer */
  #read(buffer) {
    const part = this.#unread.subarray(0, buffer.length);
    buffer.set(part);
    this.#unread = this.#unread.subarray(part.length);
    return part.length;
  }

  /**
   * @param {"output" | "log"} stream
   * @param {Uint8Array} bytes
   */
  #write(stream, bytes) {
    const limit = this.#input.allowance[stream];
    if (this.#sizes[stream] <= limit) this.#written[stream].push(bytes.slice(0, limit));
    this.#sizes[stream] += bytes.length;
    if (this.#sizes[stream] > limit) this.#report(0, { type: "flooded", output: stream === "log" ? "standard error" : "standard output", limit });
    return bytes.length;
  }

  get #ignoredInput() {
    return this.#unread.length > 0 && this.#unread.byteOffset === 0;
  }

  /** @returns {number} */
  get #memory() {
    return this.#python.module.HEAP8.length;
  }

  #watch() {
    const now = performance.now(), { seconds, memory } = this.#input.allowance;
    if (now - this.#lookedAt < 20) return;
    this.#lookedAt = now;
    if (now - this.#start > 1000 * seconds) this.#report(0, { type: "timed-out", seconds, ignored_input: this.#ignoredInput });
    else if (this.#memory > memory) this.#report(0, { type: "out-of-memory", limit: memory });
    else if (this.#look().flood) this.#report(0, null);
  }

  /** The plain files in the folder, and any that is too large. */
  #look() {
    const { FS } = this.#python, { output_name, old_output, allowance } = this.#input;
    const names = this.#list(this.#folder).filter((name) => FS.isFile(FS.lstat(`${this.#folder}/${name}`).mode));
    const limitOf = (/** @type {string} */ name) => name === output_name ? allowance.output : allowance.file;
    const output = names.find((name) => FS.lstat(`${this.#folder}/${name}`).size > limitOf(name) + (old_output?.length ?? 0));
    /** @type {Mishap | null} */
    const flood = output ? { type: "flooded", output, limit: limitOf(output) } : null;
    return { names: names.filter((name) => name !== output), flood };
  }

  /**
   * Tells the page what has been done. After a mishap the program may go on, until the page ends its sandbox.
   * @param {number} status
   * @param {Mishap | null} mishap
   * @param {boolean} isSpent Whether Python can run nothing more.
   */
  #report(status, mishap, isSpent = true) {
    if (this.#isReported) return;
    this.#isReported = true;
    const { names, flood } = this.#look(), { output_name } = this.#input;
    /** @type {Run} */
    const run = {
      ran: {
        status,
        mishap: flood ?? mishap ?? (status === 0 && this.#ignoredInput ? { type: "ignored-input" } : null),
        other_files: names.filter((name) => !this.#given.includes(name)).sort(),
        seconds: (performance.now() - this.#start) / 1000,
      },
      stdout: joined(this.#written.output),
      // A traceback names the files as the student does.
      stderr: new TextEncoder().encode(new TextDecoder().decode(joined(this.#written.log)).replaceAll(`${FOLDER}/`, "")),
      file: names.includes(output_name) ? this.#python.FS.readFile(`${this.#folder}/${output_name}`) : undefined,
    };
    this.#answer({ run, isSpent: isSpent || this.#memory > ROOMY });
  }
}

/** @param {Uint8Array[]} parts */
function joined(parts) {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

// Python, which runs one case after another.

/** @import { PyodideAPI } from "pyodide" */
/** @import { Mishap } from "../../page/types.js" */
/** @import { Job, Run } from "./python.js" */

const FOLDER = "/case";
/** A worker whose memory has grown past this is not used again, since it could give none back. */
const ROOMY = 256 << 20;

const OFFLINE = "a file did not arrive, and the first marking needs the network";
const offline = () => Promise.reject(new Error(OFFLINE));

/** @param {string} name */
const beside = (name) => fetch(new URL(name, import.meta.url)).catch(offline);

/** @param {string} name That of a student's file, which may be in a folder. */
const folderOf = (name) => `${FOLDER}/${name}`.replace(/\/[^/]*$/, "");

/** Counts the bytes of each file as it comes, and gives it the type that a host may not know. */
async function load() {
  const [{ folder, bytes }, harness] = await Promise.all([(await beside("pyodide.json")).json(), (await beside("harness.txt")).text()]);
  const indexURL = new URL(folder, import.meta.url).href, plainFetch = fetch;
  let loaded = 0;
  self.fetch = async (...request) => {
    const response = await plainFetch(...request).catch(() => null);
    // Pyodide would only log this, and wait for ever.
    if (!response?.ok) return new Promise(() => postMessage({ failure: OFFLINE }));
    const counter = new TransformStream({
      transform(chunk, onward) {
        postMessage({ share: (loaded += chunk.length) / bytes });
        onward.enqueue(chunk);
      },
    });
    const blob = await new Response(response.body?.pipeThrough(counter)).blob().catch(() => null);
    if (!blob) return new Promise(() => postMessage({ failure: "a file was cut short" }));
    return new Response(blob, { headers: { "content-type": "application/wasm" } });
  };
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([import(`${indexURL}pyodide.js`), import(`${indexURL}pyodide.asm.js`)]).catch(offline);
  /** @type {PyodideAPI} */
  const python = await loadPyodide({ indexURL, createPyodideModule, jsglobals: {}, env: { PYTHONHASHSEED: "0" } });
  self.fetch = () => Promise.reject(new TypeError("a program has no network here"));
  const globals = python.toPy({ __name__: "harness" });
  python.runPython(harness, { globals });
  return { python, run: globals.get("run") };
}

/** One run of a program. */
class Attempt {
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

  /**
   * @param {PyodideAPI} python
   * @param {Job} job
   */
  constructor(python, { input, files, program }) {
    // Once Python has crashed, Pyodide gives out neither of these.
    this.#python = { FS: python.FS, module: /** @type {any} */ (python)._module };
    this.#input = input;
    this.#unread = new TextEncoder().encode(input.stdin);
    python.FS.chdir("/");
    this.#remove(FOLDER);
    python.FS.mkdir(FOLDER);
    for (const [name, bytes] of [...files, ...input.files]) {
      python.FS.mkdirTree(folderOf(name));
      python.FS.writeFile(`${FOLDER}/${name}`, new Uint8Array(bytes));
    }
    this.#given = [input.output_name, ...[...files, ...input.files].map(([name]) => name)];
    if (input.old_output !== null) python.FS.writeFile(`${FOLDER}/${input.output_name}`, input.old_output);
    if (input.program !== null) python.FS.writeFile(`${FOLDER}/${program}`, input.program);
    python.FS.chdir(FOLDER);
    python.setStdin({ read: (buffer) => this.#read(buffer), isatty: false });
    python.setStdout({ write: (bytes) => this.#write("output", bytes), isatty: false });
    python.setStderr({ write: (bytes) => this.#write("log", bytes), isatty: false });
    // Python looks here for a signal as it runs. A real one would need shared memory, which a static host does not grant.
    let looks = 0;
    const get = () => (++looks % 16 || this.#watch(), 0);
    python.setInterruptBuffer(Object.defineProperty(/** @type {any} */ ({}), 0, { get, set() {} }));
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
    if (this.#sizes[stream] > limit) this.report(0, { type: "flooded", output: stream === "log" ? "standard error" : "standard output", limit });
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
    if (now - this.#start > 1000 * seconds) this.report(0, { type: "timed-out", seconds, ignored_input: this.#ignoredInput });
    else if (this.#memory > memory) this.report(0, { type: "out-of-memory", limit: memory });
    else if (this.#look().flood) this.report(0, null);
  }

  /** The plain files in the folder, and any that is too large. */
  #look() {
    const { FS } = this.#python, { output_name, old_output, allowance } = this.#input;
    const names = this.#list(FOLDER).filter((name) => FS.isFile(FS.lstat(`${FOLDER}/${name}`).mode));
    const limitOf = (/** @type {string} */ name) => name === output_name ? allowance.output : allowance.file;
    const output = names.find((name) => FS.lstat(`${FOLDER}/${name}`).size > limitOf(name) + (old_output?.length ?? 0));
    /** @type {Mishap | null} */
    const flood = output ? { type: "flooded", output, limit: limitOf(output) } : null;
    return { names: names.filter((name) => name !== output), flood };
  }

  /**
   * Tells the page what has been done. After a mishap the program may go on, until the page ends this worker.
   * @param {number} status
   * @param {Mishap | null} mishap
   * @param {boolean} isSpent Whether Python can run nothing more.
   */
  report(status, mishap, isSpent = true) {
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
      file: names.includes(output_name) ? this.#python.FS.readFile(`${FOLDER}/${output_name}`) : undefined,
    };
    postMessage({ run, isSpent: isSpent || this.#memory > ROOMY });
  }
}

/** @param {Uint8Array[]} parts */
function joined(parts) {
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

load().then(({ python, run }) => {
  /** @param {MessageEvent<Job>} event */
  onmessage = ({ data: job }) => {
    const attempt = new Attempt(python, job);
    try {
      attempt.report(run(`${FOLDER}/${job.program}`, job.input.arguments, folderOf(job.program)), null, false);
    } catch (/** @type {any} */ error) {
      // `os._exit` ends the interpreter itself.
      const how = /call stack|recursion/i.test(error.message) ? "recursed more deeply than a browser allows" : "brought Python down";
      attempt.report(error.status ?? 1, error.status === undefined ? { type: "died", how } : null);
    }
  };
  postMessage({ isReady: true });
}, (error) => postMessage({ failure: error?.message ?? "a file is damaged" }));

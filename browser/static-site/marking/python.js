// Running one student's program, in an interpreter that no other program has used or will.

/** @import { CaseInput, Plan, Ran } from "../../page/types.js" */
import { fromBase64 } from "../../page/lib/files.js";
import { runtime } from "./runtime.js";
import { Sandbox } from "./sandbox.js";

/**
 * @typedef {object} Job
 * @property {CaseInput} input
 * @property {string} program The name of the file to run.
 * @property {string[]} folders The student's own.
 * @property {[string, Uint8Array][]} files Likewise.
 */

/** @typedef {{ran: Ran | null, stdout: Uint8Array, stderr: Uint8Array, file?: Uint8Array}} Run `ran` is null if the program has forged it. */

/** The worker keeps the time itself, but cannot within one huge operation, such as `9 ** 9 ** 9`. */
const OVERTIME = 2000;
const NO_OUTPUT = { stdout: new Uint8Array(), stderr: new Uint8Array() };
const LONGEST_RAN = 64 << 10;

export class Python {
  /** @type {Sandbox | undefined} */
  #sandbox;
  #own;
  #signal;

  /**
   * @param {Plan} plan
   * @param {AbortSignal} signal Ends it.
   */
  constructor({ program, folders, files }, signal) {
    this.#own = { program, folders, files: files.map(({ name, contents }) => [name, fromBase64(contents)]) };
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#sandbox?.end());
  }

  /**
   * @param {CaseInput} input
   * @param {(share: number | null) => void} loading Is told how much of Python has come, and null once it runs.
   * @returns {Promise<Run>}
   */
  async run(input, loading) {
    const sandbox = this.#sandbox?.hasEnded === false ? this.#sandbox : await this.#start(loading);
    const { seconds } = input.allowance;
    let isOverdue = false;
    const timer = setTimeout(() => {
      isOverdue = true;
      sandbox.end();
    }, 1000 * seconds + OVERTIME);
    loading(null);
    const answer = await sandbox.ask({ ...this.#own, input });
    clearTimeout(timer);
    if (answer?.isSpent !== false) sandbox.end();
    this.#signal.throwIfAborted();
    if (isOverdue) return { ran: { status: 0, mishap: { type: "timed-out", seconds, ignored_input: false }, other_files: [], seconds }, ...NO_OUTPUT };
    return isRun(answer?.run, input) ? answer.run : { ran: null, ...NO_OUTPUT };
  }

  /** @param {(share: number) => void} loading */
  async #start(loading) {
    const { script, ...start } = await runtime(loading);
    this.#signal.throwIfAborted();
    const sandbox = (this.#sandbox = new Sandbox(script)), { isReady, failure } = await sandbox.ask(start) ?? {};
    this.#signal.throwIfAborted();
    if (!isReady) throw new Error(`Python could not be started: ${failure ?? "its worker did not start"}. Try again.`);
    return sandbox;
  }
}

/**
 * A program can answer in the worker's place. That earns it no more than printing would, but must not stop a class's marking.
 * @param {any} run
 * @param {CaseInput} input
 */
function isRun(run, { allowance, old_output }) {
  const most = 2 * Math.max(allowance.output, allowance.log) + (old_output?.length ?? 0);
  const isOutput = (/** @type {unknown} */ bytes) => bytes instanceof Uint8Array && bytes.length <= most;
  try {
    return JSON.stringify(run.ran).length < LONGEST_RAN && [run.stdout, run.stderr, run.file ?? run.stdout].every(isOutput);
  } catch {
    return false;
  }
}

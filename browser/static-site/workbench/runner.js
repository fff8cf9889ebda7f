// Marks or runs the program, one job at a time, and shows how far it is.

/** @import { CaseChoice, CaseMark, Standing, Workspace } from "../../page/types.js" */
/** @import { Run } from "../marking/python.js" */
import { button, fill, h } from "../../page/lib/dom.js";
import { markProgram } from "../marking/marker.js";

export class Runner {
  #status = h("span", { role: "status" });
  #bar = h("progress", { "aria-label": "Progress" });
  /** @type {AbortController | null} */
  #job = null;
  element = h("div", { class: "busy", hidden: true },
    h("div", { class: "summary" }, this.#status, button("Stop", () => this.#job?.abort(), { class: "button small" })), this.#bar);

  /** Ends the job, so that nothing comes of it. */
  cancel() {
    this.#job?.abort();
    this.#job = null;
    this.element.hidden = true;
  }

  /**
   * Gives no marks if it is cancelled, or stopped before any case has run.
   * @param {Workspace} workspace
   * @param {{only?: CaseChoice, before?: Standing}} terms
   * @param {(mark: CaseMark, run: Run) => void} ran
   */
  async run(workspace, terms, ran) {
    this.cancel();
    const job = (this.#job = new AbortController());
    const progress = (/** @type {string} */ text, /** @type {number} */ share) => {
      if (job !== this.#job) return;
      this.element.hidden = false;
      fill(this.#status, text);
      this.#bar.value = share;
    };
    progress("Starting…", 0);
    try {
      const marks = await markProgram(workspace, terms, { progress, ran: (mark, run) => job === this.#job && ran(mark, run) }, job.signal);
      return job === this.#job ? marks : null;
    } catch (error) {
      if (job.signal.aborted) return null;
      throw error;
    } finally {
      if (job === this.#job) this.cancel();
    }
  }
}

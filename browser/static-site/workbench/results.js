// What stands beside the editor: the marks, one case, or a run on the student's own input.

/** @import { CaseChoice, CaseMark, CaseView, Deduction } from "../../page/types.js" */
/** @import { Child } from "../../page/lib/dom.js" */
/** @import { Run } from "../marking/python.js" */
/** @import { Bench } from "./bench.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Links } from "./sheet.js" */
import { button, fill, h } from "../../page/lib/dom.js";
import { slotName } from "../../page/parts/file-list.js";
import { faultList } from "../../page/parts/findings.js";
import { viewCase } from "../marking/marker.js";
import { filesCard, gameCard, runCard } from "./case.js";
import { Runner } from "./runner.js";
import { caseTable, deduction, sheet } from "./sheet.js";

export class Results {
  runner = new Runner();
  element = h("div", { class: "results", tabindex: -1 });
  /** It aborts when what is on show is replaced. */
  #showing = new AbortController();
  #bench;
  #goTo;
  #attempt;

  /**
   * @param {Bench} bench
   * @param {Desk["goTo"]} goTo
   * @param {(action: () => Promise<unknown>) => void} attempt Does something that the student has asked for.
   * @param {AbortSignal} signal
   */
  constructor(bench, goTo, attempt, signal) {
    this.#bench = bench;
    this.#goTo = goTo;
    this.#attempt = attempt;
    signal.addEventListener("abort", () => {
      this.runner.cancel();
      this.#showing.abort();
    });
  }

  showMarks() {
    const { marks, workspace } = this.#bench.work, title = COURSES.find(({ course }) => course === workspace.course)?.title ?? "";
    /** @type {Links["openCase"]} */
    const openCase = (name, fault) => this.#attempt(() => this.#openCase(name, fault));
    this.#show(() => [marks && sheet(marks, title, { goTo: this.#goTo, openCase })]);
  }

  async mark() {
    const workspace = await this.#runnable(), { standing } = this.#bench.work;
    /** @type {CaseMark[]} */
    const cases = [];
    const card = h("section", { class: "so-far card" }), signal = this.#show(() => []);
    const marks = await this.runner.run(workspace, { before: standing }, (mark) => {
      cases.push(mark);
      const passed = cases.filter(({ grade }) => grade === "passed").length;
      fill(this.element, fill(card, h("h2", {}, `So far, ${passed} of ${cases.length} passed`), caseTable(cases, null)));
    }).finally(() => signal.aborted || this.showMarks());
    if (marks) this.#bench.keep(marks, workspace);
  }

  /** Runs the program on the student's files, or on what they have typed. */
  async runOwn() {
    const workspace = await this.#runnable();
    /** @type {CaseChoice} */
    const choice = { type: "own", typed: this.#bench.work.typed };
    const view = await viewCase(workspace, choice), { report } = view, missing = report?.missing ?? [];
    await this.#run(choice, this.#showCase("Your own input", choice, view, 0, [
      missing.length > 0 && h("p", { class: "warning" }, `None of your files is plainly ${missing.map(slotName).join(" or ")}. `
        + "Add them as Player1.txt, Player2.txt, Player1.in and Player2.in, unless you mean to try a missing file."),
      report && report.faults.length > 0 && faultList(report, "Faults in your input files"),
    ]));
  }

  /**
   * @param {string} name
   * @param {Deduction} [fault]
   */
  async #openCase(name, fault) {
    /** @type {CaseChoice} */
    const choice = { type: "named", name };
    const view = await viewCase(this.#bench.work.workspace, choice);
    const card = fault && h("section", { class: "diagnoses card" }, deduction(fault, true, { goTo: this.#goTo, openCase: null }));
    this.#showCase(`The case ${name}`, choice, view, fault?.example?.step ?? 0, [], card);
  }

  /**
   * @param {string} title
   * @param {CaseChoice} choice
   * @param {CaseView} view
   * @param {number} step Where the replay stands.
   * @param {Child[]} notes On the input.
   * @param {Child} [known] What the program did with it.
   * @returns The place for a run of it.
   */
  #showCase(title, choice, view, step, notes, known) {
    const place = h("div", { class: "results" }, known);
    const again = () => this.#attempt(() => choice.type === "own" ? this.runOwn() : this.#run(choice, place));
    const back = () => this.#attempt(async () => this.showMarks());
    this.#show((signal) => [
      h("header", { class: "summary" }, h("h2", {}, title), h("div", { class: "actions" },
        button("Run it again", again, { class: "button small" }), this.#bench.work.marks && button("Back to the marks", back, { class: "button small" }))),
      ...notes,
      place,
      gameCard(view, step, signal),
      filesCard(view, this.#bench.work.workspace.program ?? ""),
    ]);
    return place;
  }

  /**
   * @param {CaseChoice} only
   * @param {HTMLElement} place
   */
  async #run(only, place) {
    /** @type {Run | undefined} */
    let first;
    const marks = await this.runner.run(await this.#runnable(), { only }, (_, run) => { first = run; });
    if (marks && first) fill(place, runCard(first, marks, (place) => this.#goTo(place, true)));
  }

  /** The workspace, looked at afresh, if it can be run. */
  async #runnable() {
    const { workspace } = await this.#bench.add([]);
    if (workspace.course) return workspace;
    if (workspace.program) throw new Error(`${workspace.program} looks like neither assignment. Choose its course, under the editor.`);
    const hasCode = workspace.files.some(({ name }) => /\.py$/i.test(name));
    throw new Error(hasCode ? "Choose the program to run, under the editor." : "Add your Python program, whose name ends in .py.");
  }

  /**
   * Replaces what is on show, and ends any job that would have added to that.
   * @param {(signal: AbortSignal) => Child[]} draw
   */
  #show(draw) {
    const hadFocus = this.element.contains(document.activeElement);
    this.runner.cancel();
    this.#showing.abort();
    this.#showing = new AbortController();
    fill(this.element, ...draw(this.#showing.signal));
    if (hadFocus) this.element.focus({ preventScroll: true });
    return this.#showing.signal;
  }
}

// The part of the students' screen that marks a program.

/** @import { Marking } from "../../page/lib/api.js" */
/** @import { Course, Deduction, Limits, Marks } from "../../page/types.js" */
import { button, fill, h, reveal, set } from "../../page/lib/dom.js";
import { bytesOf, filePicker } from "../../page/lib/files.js";
import { capital, count } from "../../page/lib/words.js";
import { fault } from "../../page/parts/diagnosis.js";
import { field, select } from "../../page/parts/fields.js";
import { withCode } from "../../page/parts/findings.js";
import { markProgram } from "./exam.js";

const CASES_NAMED = 6;

/**
 * @param {AbortSignal} signal
 * @param {Limits} limits
 * @returns {Marking}
 */
export function marking(signal, limits) {
  /** @type {Promise<[string, Uint8Array][]> | null} A file that is edited afterwards can no longer be read. */
  let submission = null;
  let running = new AbortController();
  signal.addEventListener("abort", () => running.abort());

  const course = set(select("course", [["", "Tell from the program"], ["referee", "Battle of Ships"], ["ultimate", "Ultimate Battleships"]], ""), { change: begin });
  const status = h("span", { role: "status" }), bar = h("progress", { "aria-label": "Progress" }), failure = h("div", { role: "alert" });
  const busy = h("div", { class: "busy", hidden: true }, h("div", { class: "summary" }, status, button("Stop", () => running.abort(), { class: "button small" })), bar);
  const results = h("div", { class: "results" });

  /** @param {File[]} files */
  function mark(files) {
    submission = Promise.all(files.map(async (file) => {
      if (!/\.py$/i.test(file.name)) throw new Error(`${file.name} is not a Python program, whose name ends in .py.`);
      return [file.name, await bytesOf(file, limits.upload)];
    }));
    void begin();
  }

  async function begin() {
    if (!submission) return;
    running.abort();
    fill(failure);
    fill(results);
    const own = (running = new AbortController());
    const progress = (/** @type {string} */ text, /** @type {number} */ share) => {
      if (own !== running) return;
      busy.hidden = false;
      fill(status, text);
      bar.value = share;
    };
    try {
      const { program, marks, total } = await markProgram(await submission, /** @type {Course} */ (course.value) || null, progress, own.signal);
      if (own === running) reveal(fill(results, sheet(program, marks, total)));
    } catch (error) {
      if (!own.signal.aborted) fill(failure, h("p", { class: "warning" }, /** @type {Error} */ (error).message));
    }
    if (own === running) busy.hidden = true;
  }

  const card = h("section", { class: "files card" },
    h("h2", {}, "Your program"),
    h("label", { class: "drop-zone" }, filePicker(mark, { multiple: true, accept: ".py" }), h("strong", {}, "Drop or choose your Python program"),
      h("span", { class: "quiet" }, "It is run and marked in this browser, and never leaves your device.")),
    failure,
    busy,
    field("Course", course),
  );
  return { card, results, mark };
}

/**
 * @param {string} program
 * @param {Marks} marks
 * @param {number} total
 */
function sheet(program, { course, points, out_of, summary, to_come, deductions, hand_in, unchecked, cases }, total) {
  const rows = cases.map(({ name, grade, points, out_of, why }) => h("tr", { "data-grade": grade },
    h("th", { scope: "row" }, name), h("td", {}, `${points} of ${out_of}`), h("td", {}, capital(why || grade))));
  return h("section", { class: "marks diagnoses card" },
    h("header", {}, h("h2", {}, `${course}: ${points} of ${out_of} points`), h("p", { class: "quiet" }, `${program}. ${summary}`)),
    cases.length < total && h("p", { class: "warning" }, `It was stopped, so this is only for the first ${count(cases.length, "case")} of ${total}.`),
    to_come && h("p", {}, to_come),
    ...deductions.map(deduction),
    ...hand_in.map((message) => h("p", { class: "warning" }, `Before you hand in: ${message}.`)),
    unchecked.length > 0 && h("p", { class: "quiet" }, "This page sees only your Python files, so check the rest yourself. ", ...withCode(unchecked.join(" "))),
    h("details", {}, h("summary", {}, "Every case"), h("table", {}, h("tbody", {}, ...rows))),
  );
}

/**
 * @param {Deduction} deduction
 * @param {number} rank
 */
function deduction({ points, reason, note, cases, text, example, stderr }, rank) {
  const more = cases.length > CASES_NAMED ? ` and ${cases.length - CASES_NAMED} more` : "";
  const heading = [h("span", { class: "cost" }, points.replace("-", "−")), " ", h("strong", {}, capital(reason)), note && ` (${note})`];
  return fault(heading, example, text, rank === 0,
    text?.includes("ModuleNotFoundError") && h("p", { class: "quiet" }, "The Python in a browser has no packages, and lacks a few modules such as turtle."),
    stderr.length > 0 && h("pre", { tabindex: 0 }, stderr.join("\n")),
    cases.length > 0 && h("p", { class: "quiet" }, `In ${cases.slice(0, CASES_NAMED).join(", ")}${more}.`),
  );
}

// The marks: the total, what has changed since the last try, each fault and each case.

/** @import { CaseMark, Changes, Deduction, Marks, Total } from "../../page/types.js" */
import { button, h } from "../../page/lib/dom.js";
import { capital, count } from "../../page/lib/words.js";
import { fault } from "../../page/parts/diagnosis.js";
import { withCode } from "../../page/parts/findings.js";

/**
 * @typedef {object} Links
 * @property {(place: [file: string, line: number]) => void} goTo
 * @property {((name: string, deduction?: Deduction) => void) | null} openCase Null where the case is on show already.
 */

const CASES_NAMED = 6;
const MISSING_MODULE = "If the module is your own, add its file. Otherwise: the Python in a browser has no packages, and lacks a few modules such as turtle.";

/**
 * @param {Marks} marks
 * @param {string} course Its title.
 * @param {Links} links
 */
export function sheet({ total, summary, deductions, cases }, course, links) {
  return h("section", { class: "marks diagnoses card" },
    h("header", {},
      h("h2", {}, total ? `${course}: ${total.points} of ${total.out_of} points` : `Stopped after ${count(cases.length, "case")}`),
      h("p", { class: "quiet" }, total ? summary : "There are no points until a marking runs to its end.")),
    total?.changes && changeList(total.changes, total.points),
    ...deductions.map((it, rank) => deduction(it, rank === 0, links)),
    ...total ? remarks(total) : [],
    h("details", {}, h("summary", {}, "Every case"),
      h("p", { class: "quiet" }, "A case is one input for your program, with its right output. Open one to see what it holds."),
      caseTable(cases, links.openCase)),
  );
}

/** @param {string[]} names */
function some(names) {
  return names.slice(0, CASES_NAMED).join(", ") + (names.length > CASES_NAMED ? ` and ${names.length - CASES_NAMED} more` : "");
}

/**
 * @param {Changes} changes
 * @param {number} points
 */
function changeList({ points_before, mended, new: found, broken }, points) {
  /** @type {(label: string, tone: string, text: string) => HTMLElement} */
  const item = (label, tone, text) => h("li", {}, h("span", { class: "chip", "data-tone": tone }, label), " ", ...withCode(text));
  const items = [
    ...mended.map((reason) => item("Mended", "won", reason)),
    ...found.map((reason) => item("New", "warn", reason)),
    ...broken.length > 0 ? [item("Broke", "warn", `${count(broken.length, "case")} that had been right: ${some(broken)}`)] : [],
  ];
  const news = points === points_before ? "The same points as the last try." : `${points > points_before ? "Up" : "Down"} from ${points_before} at the last try.`;
  return h("div", { class: "changes" }, h("p", {}, news), items.length > 0 && h("ul", {}, ...items));
}

/** @param {Total} total */
function remarks({ to_come, hand_in, unchecked }) {
  return [
    ...hand_in.map((message) => h("p", { class: "warning" }, `Before you hand in: ${message}.`)),
    unchecked.length > 0 && h("p", { class: "quiet" }, "This page sees only your Python files, so check the rest yourself. ", ...withCode(unchecked.join(" "))),
    to_come && h("p", { class: "quiet" }, to_come),
  ];
}

/**
 * @param {Deduction} it
 * @param {boolean} open
 * @param {Links} links
 */
export function deduction(it, open, { goTo, openCase }) {
  const { points, reason, note, cases, text, example, stderr } = it, [first] = cases;
  const heading = [points && h("span", { class: "cost" }, points.replace("-", "−")), " ", h("strong", {}, ...withCode(reason)), note && ` (${note})`];
  return fault(heading, example, text, { open, goTo },
    text?.includes("ModuleNotFoundError") && h("p", { class: "quiet" }, MISSING_MODULE),
    stderr.length > 0 && h("pre", { tabindex: 0 }, stderr.join("\n")),
    first && openCase && h("p", { class: "quiet" },
      button("Open the failing case", () => openCase(first, it), { class: "button small" }), ` It shows in ${count(cases.length, "case")}: ${some(cases)}.`),
  );
}

/**
 * The cases, under headings that say what they try.
 * @param {CaseMark[]} cases
 * @param {Links["openCase"]} openCase
 */
export function caseTable(cases, openCase) {
  const row = (/** @type {CaseMark} */ { name, grade, points, why }) => h("tr", { "data-grade": grade },
    h("th", { scope: "row" }, openCase ? button(name, () => openCase(name), { class: "link" }) : name),
    h("td", {}, points?.join(" of ")),
    h("td", {}, capital(why || grade)));
  const group = (/** @type {string} */ purpose) => h("tbody", {},
    h("tr", {}, h("th", { scope: "rowgroup", colspan: 3 }, purpose)), ...cases.filter((it) => it.purpose === purpose).map(row));
  return h("table", { class: "cases" }, ...[...new Set(cases.map(({ purpose }) => purpose))].map(group));
}

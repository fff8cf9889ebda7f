// One student: their part of the class report, beside what the teacher enters for them.

/** @import { BookField } from "../../page/types.js" */
/** @import { Class } from "./class.js" */
import { button, fill, h, set } from "../../page/lib/dom.js";
import { capital } from "../../page/lib/words.js";
import { field, valuesOf } from "../../page/parts/fields.js";

/** The report's own sheet is for a whole page. */
const IN_PLACE = `
  :host { --accent: light-dark(#1d5fa8, #79b2f2); --faint: var(--well); --alert: var(--warn-wash); }
  .student > h2, .parts { display: none; }
  details.code > :not(summary) { margin-left: 0; }
  .student > p:first-of-type { margin-top: 0; }
  .beside { grid-template-columns: minmax(0, 1fr); }
  .evidence, .evidence table { font-size: 0.78rem; }
  .evidence td { padding-inline: 0.25rem; }
  .evidence td:last-child { white-space: normal; }
  .source { font-size: 0.75rem; }
  .source > span { box-sizing: border-box; width: auto; padding-left: 5.5ch; text-indent: -5.5ch; white-space: pre-wrap; }
  .source > span::before { text-indent: 0; }
  @media (min-width: 1200px) { .beside { grid-template-columns: 18rem minmax(0, 1fr); } }
  .chosen { outline: 1px solid var(--accent); }`;
const HINTS = new Map([["handed in", "As in 2030-02-01 09:30 +03:00"], ["adjustment points", "+2, -2"]]);

export class StudentView {
  /** @type {number | null} The one who is shown. */
  student = null;
  #name = h("h2", { tabindex: -1 });
  #points = h("p", { role: "status" });
  #refusal = h("p", { class: "warning", role: "alert" });
  #form = h("form", { "aria-label": "Your marks", submit: (event) => event.preventDefault() });
  #report = h("div", { class: "report" });
  #root = this.#report.attachShadow({ mode: "open" });
  #steps;
  /** @type {Class | null} */
  #class = null;
  element;

  /**
   * @param {(action: () => Promise<unknown>) => void} attempt
   * @param {(student: number | null) => void} read
   */
  constructor(attempt, read) {
    this.#steps = [-1, 1].map((step) => button(step < 0 ? "Previous" : "Next", () => read(this.#neighbour(step) ?? null)));
    this.#form.addEventListener("input", () => attempt(async () => {
      const open = this.#class, { student } = this;
      if (!open || student === null || !await open.type(student, Object.entries(valuesOf(this.#form)))) return;
      const { html } = await open.view(student);
      if (student === this.student) this.#redraw(html);
    }));
    this.#root.addEventListener("click", (event) => this.#follow(event));
    this.element = h("section", { class: "student" },
      h("div", { class: "summary" }, h("div", {}, this.#name, this.#points), h("div", { class: "actions" }, button("All students", () => read(null)), ...this.#steps)),
      h("div", { class: "card" }, this.#report), h("div", { class: "entries card" }, this.#refusal, this.#form));
  }

  /**
   * @param {Class} open
   * @param {number} student
   */
  async show(open, student) {
    const { html, fields } = await open.view(student), sheet = new CSSStyleSheet();
    sheet.replaceSync(open.about?.style + IN_PLACE);
    this.#root.adoptedStyleSheets = [sheet];
    const part = parse(html);
    for (const details of part.querySelectorAll("details")) details.open = details.matches(".code");
    this.#root.replaceChildren(part);
    fill(this.#form, ...fields.map(entry));
    [this.#class, this.student] = [open, student];
    fill(this.#name, open.about?.students[student]?.[1]);
    this.draw();
  }

  focus() {
    this.#name.focus();
  }

  draw() {
    if (!this.#class || this.student === null) return;
    const row = this.#class.rows.get(this.student), refusal = this.#class.refusals.get(this.student);
    fill(this.#points, row?.is_final ? `${row.points} of ${this.#class.about?.out_of} points` : row?.passed === null ? "Not marked" : row?.points);
    // The row is plain to see here.
    fill(this.#refusal, refusal && `Not entered yet: ${refusal.replace(/^.*?row \d+ \(.*?\), column /, "")}`);
    for (const [index, step] of this.#steps.entries()) set(step, { disabled: this.#neighbour(2 * index - 1) === undefined });
  }

  /**
   * Brings the points up to date. The code stays as it is, since the teacher is reading it.
   * @param {string} html
   */
  #redraw(html) {
    const part = parse(html), old = [...this.#root.querySelectorAll(".student > details:not(.code)")], MARKS = ".student > :not(.code)";
    for (const [index, details] of [...part.querySelectorAll(":scope > details")].entries()) set(details, { open: old[index]?.hasAttribute("open") });
    for (const element of this.#root.querySelectorAll(MARKS)) element.remove();
    this.#root.firstElementChild?.prepend(...part.querySelectorAll(MARKS));
  }

  /** @param {number} step */
  #neighbour(step) {
    const marked = [...this.#class?.rows.keys() ?? []].sort((a, b) => a - b);
    return marked[marked.indexOf(this.student ?? -1) + step];
  }

  /**
   * A browser follows no link to a line within a shadow root.
   * @param {Event} event
   */
  #follow(event) {
    const link = event.target instanceof Element ? event.target.closest("a") : null, line = link && this.#root.getElementById(link.hash.slice(1));
    if (!line) return;
    event.preventDefault();
    this.#root.querySelector(".chosen")?.classList.remove("chosen");
    line.classList.add("chosen");
    line.scrollIntoView({ block: "center", inline: "start" });
  }
}

/**
 * The marker has escaped all of the student's own text, and the page's policy would run no script in it.
 * @param {string} html
 */
function parse(html) {
  return /** @type {Element} */ (new DOMParser().parseFromString(html, "text/html").body.firstElementChild);
}

/**
 * @param {BookField} cell
 * @param {number} index
 */
function entry({ title, out_of, text }, index) {
  const control = { id: `cell-${index}`, name: title, autocomplete: "off", placeholder: HINTS.get(title) };
  const isWords = / (comment|reason)$|^remark/.test(title);
  const input = isWords ? h("textarea", { ...control, rows: 1 }, text) : h("input", { ...control, type: "text", inputmode: out_of !== null && "decimal", value: text });
  return set(field(capital(title) + (out_of === null ? "" : `, of ${out_of}`), input), { "data-words": isWords, "data-alone": title.startsWith("remark") || title === "handed in" });
}

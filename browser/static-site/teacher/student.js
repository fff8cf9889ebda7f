// One student: what the teacher enters for them, beside their faults and their code.

/** @import { BookField, StudentView as View } from "../../page/types.js" */
/** @import { Class } from "./class.js" */
import { button, fill, h, set } from "../../page/lib/dom.js";
import { save } from "../../page/lib/files.js";
import { capital, sentence } from "../../page/lib/words.js";
import { field } from "../../page/parts/fields.js";
import { Report } from "./report.js";

const HINTS = new Map([["handed in", "As in 2030-02-01 09:30"], ["adjustment points", "+2 or -2"]]);

export class StudentView {
  /** @type {number | null} The one who is shown. */
  student = null;
  #name = h("h2", { tabindex: -1 });
  #points = h("p", { role: "status" });
  #documents = h("div", { class: "actions" });
  #form = h("form", { "aria-label": "Your marks", submit: (event) => event.preventDefault() });
  #report = new Report();
  #steps;
  #attempt;
  /** @type {Class | null} */
  #class = null;
  /** @type {Event | null} The latest keystroke. */
  #typing = null;
  element;

  /**
   * @param {(action: () => Promise<unknown>) => void} attempt
   * @param {(student: number | null) => void} read
   */
  constructor(attempt, read) {
    const small = { class: "button small" };
    this.#attempt = attempt;
    this.#steps = [-1, 1].map((step) => button(step < 0 ? "Previous" : "Next", () => read(this.#neighbour(step) ?? null), small));
    this.#form.addEventListener("input", (event) => attempt(() => this.#enter(event)));
    this.element = h("section", { class: "student" },
      h("div", { class: "entries card" },
        h("header", {}, h("div", { class: "actions" }, button("All students", () => read(null), small), ...this.#steps), this.#name, this.#points),
        this.#documents, this.#form),
      this.#report.element);
  }

  /**
   * @param {Class} open
   * @param {number} student
   */
  async show(open, student) {
    const view = await open.view(student), nameOf = (/** @type {string} */ path) => path.replace(/.*\//s, "");
    const download = (/** @type {string} */ path) => this.#attempt(async () => save({ ...await open.document(path), name: nameOf(path) }));
    [this.#class, this.student] = [open, student];
    this.#report.show(view.html, open.about?.style ?? "");
    fill(this.#name, open.about?.students[student]?.[1]);
    fill(this.#documents, ...view.documents.map((path) => button(`Download ${nameOf(path)}`, () => download(path), { class: "button small" })));
    fill(this.#form, ...view.fields.map(entry));
    this.#tell(view);
  }

  focus() {
    scrollTo(0, 0);
    this.#name.focus();
  }

  draw() {
    for (const [index, step] of this.#steps.entries()) set(step, { disabled: this.#neighbour(2 * index - 1) === undefined });
  }

  /** @param {Event} event */
  async #enter(event) {
    const open = this.#class, { student } = this, { name, value } = /** @type {HTMLInputElement} */ (event.target);
    if (!open || student === null) return;
    this.#typing = event;
    await open.type(student, name, value);
    const view = event === this.#typing && await open.view(student);
    if (!view || student !== this.student) return;
    this.#report.update(view.html);
    this.#tell(view);
  }

  /** @param {View} view */
  #tell({ row, fields }) {
    fill(this.#points, row.is_final ? `${row.points} of ${this.#class?.about?.out_of} points` : row.passed === null ? "Not marked" : row.points);
    for (const control of this.#form.querySelectorAll("[name]")) {
      const mistake = fields.find(({ title }) => title === control.getAttribute("name"))?.mistake, note = this.#form.querySelector(`#${control.id}-mistake`);
      set(control, { "aria-invalid": mistake ? "true" : null });
      if (note) fill(note, mistake && sentence(mistake.replace(/`(.*?)`/g, "“$1”")));
    }
  }

  /** @param {number} step */
  #neighbour(step) {
    const marked = [...this.#class?.rows.keys() ?? []].sort((a, b) => a - b);
    return marked[marked.indexOf(this.student ?? -1) + step];
  }
}

/**
 * @param {BookField} cell
 * @param {number} index
 */
function entry({ title, out_of, text }, index) {
  const id = `cell-${index}`, control = { id, name: title, autocomplete: "off", placeholder: HINTS.get(title), "aria-describedby": `${id}-mistake` };
  const isWords = / (comment|reason)$|^remark/.test(title);
  const input = isWords ? h("textarea", { ...control, rows: 1 }, text) : h("input", { ...control, type: "text", inputmode: out_of !== null && "decimal", value: text });
  const box = field(capital(title) + (out_of === null ? "" : `, of\u00a0${out_of}`), input);
  box.append(h("p", { id: `${id}-mistake`, class: "mistake", "aria-live": "polite" }));
  return set(box, { "data-words": isWords, "data-alone": title.startsWith("remark") || title === "handed in" });
}

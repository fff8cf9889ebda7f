// The files of a class: what has been given, what is still needed, and how to mark.

/** @import { Proposal } from "./desk.js" */
/** @import { Given } from "./given.js" */
/** @import { Work } from "./store.js" */
import { button, fill, h } from "../../page/lib/dom.js";
import { base64, bytesOf, filePicker } from "../../page/lib/files.js";
import { count } from "../../page/lib/words.js";
import { field } from "../../page/parts/fields.js";
import { chosen, topOf } from "./given.js";
import { NO_WORK } from "./store.js";

const LARGEST_TEMPLATE = 1 << 20;

/** @typedef {"submissions" | "cases" | "scheme" | "template" | "book" | "worksheet"} Role */

/** @type {[key: Role, title: string, absent: string][]} */
const ROLES = [
  ["submissions", "Students’ work", "Needed: the zip from Moodle or Canvas, or a folder with a folder or a file for each student."],
  ["cases", "Secret cases", "Needed: the teacher-only folder of an assignment, or any folder or zip of cases."],
  ["scheme", "Scheme", "The course’s own, unless you give a .toml file."],
  ["template", "Template", "Only for Ultimate: the starter that programs must leave as it is."],
  ["book", "Grade book", "A new one is made, unless you give a .csv file."],
  ["worksheet", "Moodle’s worksheet", "Give it to have it filled in."],
];

/**
 * @typedef {object} FileActions
 * @property {(given: Given) => void} give
 * @property {(find: () => Promise<Proposal>) => void} propose
 * @property {() => void} clear
 */

export class FilesCard {
  #list = h("dl", { class: "roles" });
  #seconds = h("input", { type: "number", id: "seconds", min: 0.1, max: 600, step: "any", required: true });
  #strict = h("input", { type: "checkbox" });
  #clear;
  #actions;
  /** @type {unknown[]} What the list was last drawn for. */
  #drawn = [];
  element;

  /** @param {FileActions} actions */
  constructor(actions) {
    const give = (/** @type {File[]} */ files) => actions.give(chosen(files));
    const settings = () => this.#seconds.reportValidity() && actions.propose(async () => ({ change: { seconds: this.#seconds.valueAsNumber, is_strict: this.#strict.checked } }));
    this.#actions = actions;
    this.#clear = button("Remove this class", actions.clear);
    this.element = h("details", { class: "files card", open: true }, h("summary", {}, h("h2", {}, "Files and settings")),
      h("div", { class: "stack" },
        h("label", { class: "drop-zone" }, filePicker(give, { multiple: true }), h("strong", {}, "Drop or choose the files of your class"),
          h("span", { class: "quiet" }, "Give them together or one by one. A late student’s work can be added afterwards.")),
        h("div", { class: "actions" }, h("label", { class: "button opener" }, filePicker(give, { webkitdirectory: true }), "Choose a folder"), this.#clear),
        this.#list,
        h("div", { class: "settings", change: settings }, field("Seconds for each case", this.#seconds),
          h("label", { class: "check" }, this.#strict, "Also mark apostrophes, line ends and the form of the output")),
      ));
  }

  /** @param {Work} work */
  draw(work) {
    const names = ROLES.map(([key]) => nameOf(work[key])), shown = [...names, work.seconds, work.is_strict];
    if (shown.every((it, index) => it === this.#drawn[index])) return;
    this.#drawn = shown;
    this.#seconds.valueAsNumber = work.seconds;
    this.#strict.checked = work.is_strict;
    this.#clear.hidden = !names.some(Boolean);
    fill(this.#list, ...ROLES.map(([key, title, absent], index) => h("div", {}, h("dt", {}, title), h("dd", {},
      h("span", { class: !names[index] && "quiet" }, names[index] || absent),
      names[index]
        ? button("Remove", () => this.#actions.propose(async () => removal(key)), { class: "button small", "aria-label": `Remove: ${title}` })
        : key === "template" && this.#templatePicker()))));
  }

  /** A Python file that is dropped is taken for a student's. */
  #templatePicker() {
    const read = async (/** @type {File} */ file) => ({ change: { template: { name: file.name, contents: base64(await bytesOf(file, LARGEST_TEMPLATE)) } } });
    return h("label", { class: "button small opener" }, filePicker(([file]) => file && this.#actions.propose(() => read(file))), "Choose a template");
  }
}

/**
 * @param {Role} role
 * @returns {Proposal}
 */
function removal(role) {
  return { change: { [role]: NO_WORK[role] }, ...role === "book" && { question: ["Remove the grade book? What is entered in it will no longer count.", "Remove"] } };
}

/** @param {Work[Role]} given */
function nameOf(given) {
  if (!given) return "";
  if ("file" in given) return given.file.name;
  if ("name" in given) return given.name;
  const tops = new Set([given].flat().flatMap(({ files }) => files.map(([path]) => topOf(path))));
  return tops.size <= 3 ? [...tops].join(", ") : count(tops.size, "item");
}

// A student's files, with one of them in the editor.

/** @import { Course, Marks } from "../../page/types.js" */
/** @import { Bench } from "./bench.js" */
/** @import { Fault } from "./editor.js" */
import { button, fill, h, set } from "../../page/lib/dom.js";
import { decode, filePicker, fromBase64, save } from "../../page/lib/files.js";
import { capital } from "../../page/lib/words.js";
import { field, select } from "../../page/parts/fields.js";
import { Question } from "../../page/parts/question.js";
import { Editor } from "./editor.js";

export class Desk {
  #tabs = h("div", { class: "actions tabs", role: "group", "aria-label": "Your files" });
  #choices = h("div", { class: "pair" });
  /** What the question on show is about. */
  #agree = () => {};
  #question = new Question("Keep", () => this.#agree());
  #bench;
  #actions;
  #editor;

  /**
   * @param {Bench} bench
   * @param {{upload: (files: File[]) => void, choose: (choice: {program?: string, course?: Course}) => void, remove: (name: string) => void, mark: () => void}} actions
   * @param {AbortSignal} signal
   */
  constructor(bench, actions, signal) {
    this.#bench = bench;
    this.#actions = actions;
    this.#editor = new Editor((name, text) => bench.edit(name, text), actions.mark, signal);
    const small = { class: "button small" };
    this.element = h("section", { class: "desk card", "aria-label": "Your code" },
      this.#tabs,
      this.#editor.element,
      h("p", { class: "keys" }, h("kbd", {}, "Ctrl"), " or ", h("kbd", {}, "⌘"), " with ", h("kbd", {}, "Enter"), " marks. ", h("kbd", {}, "Esc"), " and then ", h("kbd", {}, "Tab"), " leaves the editor."),
      this.#choices,
      h("div", { class: "actions" },
        h("label", { class: "button small opener" }, filePicker(actions.upload, { multiple: true }), "Add files"),
        button("Download this file", () => this.#shown && save(this.#shown), small),
        button("Remove this file", () => this.#confirm(`Remove ${this.#shown?.name}?`, () => actions.remove(this.#shown?.name ?? "")), small),
        button("Remove all my work", () => this.#confirm("Remove your files and marks from this browser?", () => bench.clear()), small),
      ),
      this.#question.dialog,
    );
  }

  get isTyping() {
    return document.activeElement === this.#editor.element;
  }

  get #shown() {
    const { workspace: { files, program }, open } = this.#bench.work;
    return files.find(({ name }) => name === open) ?? files.find(({ name }) => name === program) ?? files[0];
  }

  draw() {
    const { files, program, course, is_recognised } = this.#bench.work.workspace, shown = this.#shown?.name ?? "";
    const focused = document.activeElement?.id;
    fill(this.#tabs, ...files.map(({ name }, index) =>
      button(name, () => this.#bench.open(name), { id: `file-${index}`, class: "button small", "aria-pressed": String(name === shown) })));
    const programs = files.filter(({ name }) => /\.py$/i.test(name));
    fill(this.#choices,
      programs.length > 1 && this.#choice("Program to run", "program", programs.map(({ name }) => [name, name]), program),
      program !== null && !is_recognised && this.#choice("Course", "course", COURSES.map(({ course, title }) => [course, title]), course),
    );
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    this.#editor.load(new Map(files.map(({ name, contents }) => [name, decode(fromBase64(contents))])), shown);
  }

  /** Marks each fault on its line, unless the lines have changed since it was found. */
  markFaults() {
    const { marks, isStale, workspace } = this.#bench.work;
    this.#editor.markFaults(marks && !isStale ? faultsOf(marks, workspace.program ?? "") : []);
  }

  /**
   * @param {[file: string, line: number]} place
   * @param {boolean} isCurrent Whether the line is numbered as it is now, and not as it was when it was marked.
   */
  goTo([file, line], isCurrent = false) {
    this.#bench.open(file);
    this.element.scrollIntoView({ block: "nearest" });
    this.#editor.goTo(isCurrent ? line : this.#editor.follow(line));
  }

  /**
   * @param {string} label
   * @param {"program" | "course"} name
   * @param {[string, string][]} choices
   * @param {string | null} chosen
   */
  #choice(label, name, choices, chosen) {
    const control = select(name, chosen ? choices : [["", "Choose…"], ...choices], chosen ?? "");
    return field(label, set(control, { change: () => this.#actions.choose({ [name]: control.value }) }));
  }

  /**
   * @param {string} question
   * @param {() => void} agree
   */
  #confirm(question, agree) {
    this.#agree = agree;
    this.#question.ask(question, "Remove");
  }
}

/**
 * @param {Marks} marks
 * @param {string} program
 * @returns {Fault[]}
 */
function faultsOf({ deductions, total }, program) {
  const places = deductions.flatMap(({ reason, code, text, example }) =>
    [{ code, text }, ...example?.elsewhere ?? []].map((place) => ({ ...place, reason })));
  return [
    ...places.flatMap(({ code, text, reason }) => code ? { file: code[0], line: code[1], message: `${capital(reason)}: ${text}` } : []),
    ...(total?.breaches ?? []).map(([module, line, ban]) => ({ file: module ?? program, line, message: capital(ban) })),
  ];
}

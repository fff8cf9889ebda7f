// What is wrong with a program's output, with the right screen beside its own.

/** @import { Diagnosis } from "../types.js" */
/** @import { Child } from "../lib/dom.js" */
import { button, h } from "../lib/dom.js";
import { capital } from "../lib/words.js";
import { withCode } from "./findings.js";
import { screens } from "./screens.js";

/** @param {Diagnosis[]} diagnoses */
export function diagnosisCard(diagnoses) {
  return h("section", { class: "diagnoses card" },
    h("h2", {}, "Your output"),
    diagnoses.length === 0 && h("p", {}, "It is right."),
    ...diagnoses.map((diagnosis, rank) => fault([h("strong", {}, ...withCode(diagnosis.title))], diagnosis, diagnosis.text, { open: rank === 0 })),
  );
}

/**
 * One fault, which folds away under its `heading`.
 * @param {Child[]} heading
 * @param {Diagnosis | null} diagnosis
 * @param {string | null} text
 * @param {{open: boolean, goTo?: (place: [file: string, line: number]) => void}} options `goTo` shows a line of the code.
 * @param {Child[]} more
 */
export function fault(heading, diagnosis, text, { open, goTo }, ...more) {
  const { habit, hint, input = [], line, screens: outputs, smallest, elsewhere = [] } = diagnosis ?? {};
  const blame = (/** @type {Diagnosis | null} */ it) => it?.source && h("p", { class: "source" },
    h("span", { class: "label" }, "In your code: "), ...withCode(it.source), " ",
    goTo && it.code && button(`Go to line ${it.code[1]}`, () => it.code && goTo(it.code), { class: "button small" }));
  return h("details", { open },
    h("summary", {}, ...heading, " ", habit && h("span", { class: "chip" }, "presentation")),
    habit && h("p", { class: "quiet" }, "This is about how the output is written, and not about the game. It counts once, however often it shows."),
    text && h("p", {}, ...withCode(text)),
    hint && h("p", { class: "quiet" }, "Hint: ", ...withCode(hint)),
    blame(diagnosis),
    input.length > 0 && h("p", { class: "quiet input" }, "Input: ", ...input.map((part) => h("code", {}, part))),
    outputs && screens(["The right output", outputs.expected], [line ? `Your output, at its line ${line}` : "Your output", outputs.actual]),
    elsewhere.length > 0 && h("ul", { class: "elsewhere", "aria-label": "Other places" },
      ...elsewhere.map((it) => h("li", {}, "Also, ", ...withCode(it.text), blame(it)))),
    smallest && smallestInput(smallest),
    ...more,
  );
}

/** @param {NonNullable<Diagnosis["smallest"]>} smallest */
function smallestInput({ input, diagnosis, files }) {
  const link = (/** @type {[string, string]} */ [name, text]) =>
    h("a", { class: "button small", download: name, href: `data:application/octet-stream,${encodeURIComponent(text)}` }, name);
  return h("div", { class: "smallest" },
    h("p", { class: "quiet input" }, "The smallest input found with this fault: ", ...input.map((part) => h("code", {}, part))),
    h("p", { class: "quiet" }, ...withCode(capital(diagnosis))),
    h("p", { class: "downloads" }, "Download: ", ...files.map(link)),
  );
}

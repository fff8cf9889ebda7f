// What is wrong with a program's output, with the right screen beside its own.

/** @import { Diagnosis, Screens } from "../types.js" */
/** @import { Child } from "../lib/dom.js" */
import { h } from "../lib/dom.js";
import { capital } from "../lib/words.js";
import { withCode } from "./findings.js";

/** @param {Diagnosis[]} diagnoses */
export function diagnosisCard(diagnoses) {
  return h("section", { class: "diagnoses card" },
    h("h2", {}, "Your output"),
    diagnoses.length === 0 && h("p", {}, "It is right."),
    ...diagnoses.map((diagnosis, rank) => fault([h("strong", {}, capital(diagnosis.title))], diagnosis, diagnosis.text, rank === 0)),
  );
}

/**
 * One fault, which folds away under its `heading`.
 * @param {Child[]} heading
 * @param {Diagnosis | null} diagnosis
 * @param {string | null} text
 * @param {boolean} open
 * @param {Child[]} more
 */
export function fault(heading, diagnosis, text, open, ...more) {
  const { habit, hint, input = [], line, screens, source, smallest, elsewhere = [] } = diagnosis ?? {};
  return h("details", { open },
    h("summary", {}, ...heading, " ", habit && h("span", { class: "chip" }, "a habit")),
    text && h("p", {}, ...withCode(text)),
    hint && h("p", { class: "quiet" }, "Hint: ", ...withCode(hint)),
    source && h("p", { class: "source" }, ...withCode(capital(source))),
    input.length > 0 && h("p", { class: "quiet input" }, "Input: ", ...input.map((part) => h("code", {}, part))),
    screens && h("div", { class: "screens" }, screen("Expected", screens.expected), screen(line ? `Yours, at line ${line}` : "Yours", screens.actual)),
    elsewhere.length > 0 && h("ul", { class: "elsewhere", "aria-label": "Other places" },
      ...elsewhere.map((it) => h("li", {}, "Also, ", ...withCode(it.text), it.source && h("p", { class: "quiet" }, ...withCode(capital(it.source)))))),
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

/**
 * @param {string} title
 * @param {Screens["expected"]} lines
 */
function screen(title, lines) {
  const runs = lines.flatMap((line) => [...line.map(([text, differs]) => differs ? h("mark", {}, text) : text), "\n"]);
  return h("figure", {}, h("figcaption", { class: "label" }, title), h("pre", { tabindex: 0 }, ...runs));
}

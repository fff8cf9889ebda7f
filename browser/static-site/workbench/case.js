// One case: its files, its game, and what the program did with it.

/** @import { CaseView, Exchange, Marks, NamedFile } from "../../page/types.js" */
/** @import { Run } from "../marking/python.js" */
/** @import { Links } from "./sheet.js" */
import { button, fill, h } from "../../page/lib/dom.js";
import { decode, fromBase64, save } from "../../page/lib/files.js";
import { count } from "../../page/lib/words.js";
import { replay } from "../../page/parts/replay.js";
import { screens } from "../../page/parts/screens.js";
import { Stepper } from "../../page/parts/stepper.js";
import { deduction } from "./sheet.js";

/** A page is slow to lay out more than this. The download has all. */
const MOST_SHOWN = 200_000;

/**
 * @param {string} title
 * @param {string} name
 * @param {Uint8Array} bytes
 * @param {boolean} open
 */
function listing(title, name, bytes, open = false) {
  const text = decode(bytes);
  return h("details", { open }, h("summary", {}, title),
    h("pre", { tabindex: 0 }, text.slice(0, MOST_SHOWN) || "(nothing)"),
    h("p", { class: "quiet" }, button(`Download ${name}`, () => save({ name, contents: bytes }), { class: "button small" }), text.length > MOST_SHOWN && " Only its start is shown here."));
}

/**
 * @param {CaseView} view
 * @param {string} program
 */
export function filesCard({ files, zip, command }, program) {
  const item = (/** @type {NamedFile} */ { name, contents }) => listing(name, name, fromBase64(contents));
  return h("section", { class: "output card" },
    h("header", {}, h("h3", {}, "Its files"), button("Download them as a zip", () => save(zip), { class: "button small" })),
    h("div", {}, ...files.map(item)),
    h("p", { class: "quiet" }, "To run it on your own computer: ", h("code", {}, `python3 ${program} ${command}`)),
  );
}

/**
 * The right game, with `step` moves or lines of it played.
 * @param {CaseView} view
 * @param {number} step
 * @param {AbortSignal} signal
 */
export function gameCard({ report, exchanges }, step, signal) {
  return report?.game ? replay(report.game, signal, step) : exchanges.length > 0 && dialogue(exchanges, step, signal);
}

/**
 * @param {Exchange[]} exchanges
 * @param {number} step
 * @param {AbortSignal} signal
 */
function dialogue(exchanges, step, signal) {
  const caption = h("p", { role: "status" }), screen = h("div");
  const stepper = new Stepper("line", (index) => {
    const { typed = null, printed = "" } = exchanges[index] ?? {};
    fill(caption, ...typed === null ? ["Before any input"] : [`After line ${index} of the input: `, h("code", {}, typed)]);
    fill(screen, screens(["The right output", printed.split("\n").map((line) => [[line, false]])]));
  }, signal);
  stepper.seek(step, exchanges.length);
  return h("section", { class: "card", "aria-label": "The game" }, stepper.element, caption, screen);
}

/**
 * @param {Run} run
 * @param {Marks} marks Of that run alone.
 * @param {Links["goTo"]} goTo
 */
export function runCard({ stdout, stderr, file }, { deductions }, goTo) {
  return h("section", { class: "run output diagnoses card" },
    h("h3", {}, deductions.length > 0 ? `On this input your program has ${count(deductions.length, "fault")}` : "On this input your program is right"),
    ...deductions.map((it, rank) => deduction(it, rank === 0, { goTo, openCase: null })),
    listing("All that it printed", "printed.txt", stdout, true),
    stderr.length > 0 && listing("Its error messages", "errors.txt", stderr, true),
    file && listing("The output file that it wrote", "written.txt", file),
  );
}

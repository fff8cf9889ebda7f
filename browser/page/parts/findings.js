// What the referee made of a student's files.

/** @import { QuotedFault, FileReport, Output } from "../types.js" */
import { h } from "../lib/dom.js";
import { downloadOf } from "../lib/files.js";
import { capital } from "../lib/words.js";

/**
 * Messages quote files between backticks.
 * @param {string} message
 */
export function withCode(message) {
  return capital(message).split(/`([^`]+)`/).map((part, index) => index % 2 ? h("code", {}, part) : part);
}

/**
 * @param {FileReport} report
 * @param {string} title
 */
export function faultList({ faults, fault_count }, title = "Faults") {
  const item = (/** @type {QuotedFault} */ { severity, file, quote, message, help }) => h("li", {},
    h("p", { class: "quiet" },
      h("span", { class: "chip", "data-tone": severity === "error" && "warn" }, severity), " ",
      quote ? `${file}, line ${quote.line}, column ${quote.column}` : file),
    h("p", {}, h("strong", {}, ...withCode(message))),
    h("p", {}, ...withCode(help)),
    quote && Boolean(quote.before || quote.text || quote.after) && h("pre", {}, quote.before, h("mark", {}, quote.text || " "), quote.after),
  );
  return h("section", { class: "faults card" },
    h("h2", {}, fault_count > faults.length ? `${title}: the first ${faults.length} of ${fault_count}` : title),
    h("ul", { "aria-label": title }, ...faults.map(item)),
  );
}

/**
 * @param {Output} output
 * @param {AbortSignal} signal
 */
export function outputCard({ name, text }, signal) {
  const href = downloadOf(text, signal);
  return h("section", { class: "output card" },
    h("header", {}, h("h2", {}, "The right output"), h("a", { class: "button primary", href, download: name }, `Download ${name}`)),
    h("details", {}, h("summary", {}, "Read it here"), h("pre", { tabindex: 0 }, text)),
  );
}

// Pieces of a program's output, side by side, in type that is small enough for both players' boards to fit.

/** @import { Screens } from "../types.js" */
import { h, measure } from "../lib/dom.js";

/** So many lines may be wider than the boards, as a message is. They wrap. */
const LONG_LINES = 4;

/** @param {[title: string, lines: Screens["expected"]][]} all */
export function screens(...all) {
  const widths = all.flatMap(([, lines]) => lines.map((line) => line.map(([text]) => text).join("").trimEnd().replaceAll("\t", "    ").length));
  const columns = widths.sort((a, b) => b - a)[LONG_LINES] || 1;
  return measure(h("div", { class: "screens" }, ...all.map((it) => screen(...it))), { columns });
}

/**
 * @param {string} title
 * @param {Screens["expected"]} lines
 */
function screen(title, lines) {
  const runs = lines.flatMap((line) => [...line.map(([text, differs]) => differs ? h("mark", {}, text) : text), "\n"]);
  return h("figure", {}, h("figcaption", { class: "label" }, title), h("pre", {}, ...runs));
}

// A named figure, for a description list.

import { h } from "../lib/dom.js";

/**
 * @param {string} name
 * @param {string} value
 */
export function figure(name, value) {
  return h("div", {}, h("dt", { class: "label" }, name), h("dd", { class: "figure" }, value));
}

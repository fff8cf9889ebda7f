// Ships, drawn from above.

/** @import { Rules } from "../types.js" */
import { h, measure, svg } from "../lib/dom.js";
import { capital } from "../lib/words.js";

/**
 * @param {number} length
 * @param {boolean} down
 */
export function hull(length, down = false) {
  const end = length * 20;
  const bow = Math.min(17, end - 9);
  const outline = `M7 2.5H${end - bow}Q${end - 6} 3 ${end - 1.5} 10Q${end - 6} 17 ${end - bow} 17.5H7Q2 17.5 2 10T7 2.5Z`;
  const fittings = Array.from({ length }, (_, index) => {
    const x = index * 20 + (index === length - 1 ? 8.5 : 10);
    return index === 0 || index === length - 1
      ? svg("circle", { cx: x, cy: 10, r: 3 })
      : svg("rect", { x: x - 7, y: 6.5, width: 14, height: 7, rx: 2 });
  });
  const ship = svg("g", { transform: down && "matrix(0 1 1 0 0 0)" }, svg("path", { d: outline }), ...fittings);
  return svg("svg", { class: "hull", viewBox: down ? `0 0 20 ${end}` : `0 0 ${end} 20`, "aria-hidden": "true" }, ship);
}

/**
 * Each ship of a fleet, struck out if it is known to have sunk.
 * @param {Pick<Rules, "fleet" | "names_sinkings">} rules
 * @param {string[]} lost A name for each that has.
 */
export function roster(rules, lost) {
  return rules.fleet.flatMap(({ name, length, count }) => {
    const sunk = lost.filter((ship) => ship === name).length;
    return Array.from({ length: count }, (_, index) => {
      const state = index < sunk ? ", sunk" : rules.names_sinkings ? ", afloat" : "";
      const isGuess = index < sunk && !rules.names_sinkings;
      const label = `${isGuess ? "A ship" : capital(name)}, length ${length}${state}`;
      return measure(h("li", { class: index < sunk && "sunk", title: label }, hull(length), h("span", { class: "unseen" }, label)), { length });
    });
  });
}

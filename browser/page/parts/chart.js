// One measure of both players, shot by shot.

import { fill, h, set, svg } from "../lib/dom.js";

const WIDTH = 400, HEIGHT = 110, LEFT = 40, MARGIN = 9;

export class Chart {
  #cursor = svg("line", { class: "cursor", y1: 0, y2: HEIGHT });
  #steps;

  /**
   * @param {string} title
   * @param {{side: string, values: number[]}[]} lines
   * @param {{low: number, high: number, label: (value: number) => string}} scale
   * @param {(index: number) => void} seek
   */
  constructor(title, lines, { low, high, label }, seek) {
    this.#steps = Math.max(1, ...lines.map(({ values }) => values.length - 1));
    const y = (/** @type {number} */ value) => MARGIN + (high - value) / (high - low) * (HEIGHT - 2 * MARGIN);
    const rules = [low, (low + high) / 2, high].flatMap((value) => [
      svg("line", { class: "rule", x1: LEFT, x2: WIDTH, y1: y(value), y2: y(value) }),
      svg("text", { x: LEFT - 6, y: y(value) + 4 }, label(value)),
    ]);
    const curves = lines.map(({ side, values }) =>
      svg("polyline", { class: `series-${side}`, points: values.map((value, index) => `${this.#x(index)},${y(value)}`).join(" ") }));
    const picture = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `Chart of ${title}` });
    fill(picture, ...rules, this.#cursor, ...curves).addEventListener("click", (event) => {
      const { left, width } = picture.getBoundingClientRect();
      seek(((event.clientX - left) / width * WIDTH - LEFT) / (WIDTH - LEFT - MARGIN) * this.#steps);
    });
    this.element = h("figure", { class: "chart" }, h("figcaption", { class: "label" }, title), picture);
  }

  /** @param {number} index */
  point(index) {
    set(this.#cursor, { x1: this.#x(index), x2: this.#x(index) });
  }

  /** @param {number} index */
  #x(index) {
    return LEFT + index / this.#steps * (WIDTH - LEFT - MARGIN);
  }
}

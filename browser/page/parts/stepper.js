// Buttons and a slider for going through a game.

import { clamp } from "../lib/cells.js";
import { h, set, svg } from "../lib/dom.js";

export class Stepper {
  #slider = h("input", { type: "range", min: 0 });
  #step;

  /**
   * @param {string} noun What one step is.
   * @param {(index: number) => void} step
   * @param {AbortSignal} signal
   */
  constructor(noun, step, signal) {
    this.#step = step;
    const move = (/** @type {number} */ by) => this.seek(this.#slider.valueAsNumber + by);
    /** @type {(label: string, by: number, d: string) => HTMLElement} */
    const arrow = (label, by, d) => h("button", { type: "button", class: "button", "aria-label": `${label} ${noun}`, click: () => move(by) },
      svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d })));
    this.element = h("div", { class: "stepper" },
      arrow("First", -Infinity, "M12 3 7 8l5 5M4 3v10"),
      arrow("Previous", -1, "M10 3 5 8l5 5"),
      set(this.#slider, { "aria-label": noun, input: () => move(0) }),
      arrow("Next", 1, "m6 3 5 5-5 5"),
      arrow("Last", Infinity, "m4 3 5 5-5 5M12 3v10"),
    );
    document.addEventListener("keydown", (event) => {
      const hasOwnArrows = event.target instanceof Element && event.target.closest("input, select, textarea, [role=grid], pre, .editor");
      if (hasOwnArrows || event.altKey || event.metaKey) return;
      if (event.key === "ArrowLeft") move(-1);
      if (event.key === "ArrowRight") move(1);
    }, { signal });
  }

  /**
   * @param {number} index
   * @param {number} steps How many there are, if that has changed.
   */
  seek(index, steps = Number(this.#slider.max) + 1) {
    const at = clamp(index, steps - 1);
    set(this.#slider, { max: steps - 1, "aria-valuetext": `${at + 1} of ${steps}` }).valueAsNumber = at;
    this.#step(at);
  }
}

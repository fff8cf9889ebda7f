// Trying the faults of a review again, with the odds and the fleet hidden.

/** @import { JudgedShot, Retried, Retry } from "../types.js" */
/** @import { Board, Picture } from "./board.js" */
import { button, fill, h, set, toast } from "../lib/dom.js";

export class Practice {
  /** @type {{judged: JudgedShot, known: Picture} | null} The shot that the review shows. */
  #shown = null;
  /** @type {number[]} The shots still to be tried. */
  #queue = [];
  #isTrying = false;
  #judge;
  #board;
  #readout;
  #jump;
  #retry = button("Try it again", () => this.#pose(), { class: "button small" });
  #next = button("Next position", () => this.begin(this.#queue), { class: "button small primary" });
  #showMe;
  actions = h("div", { class: "actions" });

  /**
   * @param {(retry: Retry) => Promise<Retried>} judge
   * @param {Board} board
   * @param {HTMLElement} readout
   * @param {(number: number) => void} jump Has the review show a shot.
   * @param {() => void} redraw Has it show the same shot again.
   */
  constructor(judge, board, readout, jump, redraw) {
    this.#judge = judge;
    this.#board = board;
    this.#readout = readout;
    this.#jump = jump;
    this.#showMe = button("Show me", redraw, { class: "button small" });
  }

  /**
   * Notes what the review shows, which ends any try.
   * @param {JudgedShot} judged
   * @param {Picture} known What the shooter could see.
   */
  offer(judged, known) {
    this.#shown = { judged, known };
    this.#isTrying = false;
    this.#offerOnly(judged.fault && this.#retry, this.#queue.length > 0 && this.#next);
  }

  /** @param {number[]} numbers */
  begin([first, ...rest]) {
    if (first === undefined) return;
    this.#queue = rest;
    this.#jump(first);
    this.#pose();
  }

  /**
   * The button that was pressed may go, and then hands on the keyboard's focus.
   * @param {(HTMLElement | false)[]} buttons
   */
  #offerOnly(...buttons) {
    const hadFocus = this.actions.contains(document.activeElement);
    fill(this.actions, ...buttons);
    if (hadFocus && !this.actions.contains(document.activeElement)) (this.actions.querySelector("button") ?? this.#board).focus();
  }

  #pose() {
    if (!this.#shown) return;
    const { judged: { shot, shots_lost }, known } = this.#shown;
    this.#isTrying = true;
    this.#board.draw({ ...known, faulty: shot.at, active: true });
    fill(set(this.#readout, { "data-fault": false }), h("p", {}, h("strong", {}, "Find a better square.")), h("p", { class: "quiet" }, `${shot.at} lost ${shots_lost.toFixed(2)} shots here.`));
    this.#offerOnly(this.#showMe);
    this.#board.focus(shot.at);
  }

  /** @param {string} at */
  async attempt(at) {
    const shown = this.#shown;
    if (!shown || !this.#isTrying) return;
    const answer = await this.#judge({ number: shown.judged.number, at }).catch(toast);
    if (!answer || shown !== this.#shown || !this.#isTrying) return;
    const { judged: { heat, labels, advised, shot }, known } = shown;
    this.#isTrying = !answer.good;
    this.#board.draw({ ...known, aimed: [at], ...answer.good ? { odds: heat, labels, best: [advised] } : { faulty: shot.at, active: true } });
    fill(set(this.#readout, { "data-fault": !answer.good }), h("p", {}, h("strong", {}, answer.text)));
    if (answer.good) this.#offerOnly(this.#queue.length > 0 ? this.#next : this.#showMe);
  }
}

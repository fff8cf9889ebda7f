// A dialog that asks before something is done for good.

import { button, fill, h } from "../lib/dom.js";

export class Question {
  #text = h("h2", { id: "question" });
  #yes;
  /** @type {HTMLDialogElement} */
  dialog;

  /**
   * @param {string} no
   * @param {() => void} agree
   */
  constructor(no, agree) {
    const keep = button(no, () => this.dialog.close(), { autofocus: true });
    this.#yes = button("", () => {
      this.dialog.close();
      agree();
    }, { class: "button fire" });
    this.dialog = h("dialog", { class: "card", "aria-labelledby": "question" }, this.#text, h("div", { class: "actions" }, keep, this.#yes));
  }

  /**
   * @param {string} text
   * @param {string} yes
   */
  ask(text, yes) {
    fill(this.#text, text);
    fill(this.#yes, yes);
    this.dialog.showModal();
  }
}

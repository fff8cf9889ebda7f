// The controls of forms.

/** @typedef {[value: string, label: string]} Choice */
import { h } from "../lib/dom.js";
import { recall } from "../lib/memory.js";
import { isSoundOn, setSound } from "../lib/sound.js";

/**
 * Radio buttons drawn as one bar.
 * @param {string} legend
 * @param {string} name
 * @param {Choice[]} choices
 * @param {string | undefined} chosen
 */
export function segments(legend, name, choices, chosen) {
  const start = Math.max(0, choices.findIndex(([value]) => value === chosen));
  const radios = choices.map(([value, label], index) =>
    h("label", {}, h("input", { type: "radio", name, value, checked: index === start }), h("span", {}, label)));
  return h("fieldset", { class: "field" }, h("legend", {}, legend), h("div", { class: "segments" }, ...radios));
}

/**
 * @param {string} name
 * @param {Choice[]} choices
 * @param {string | undefined} chosen
 */
export function select(name, choices, chosen) {
  return h("select", { name, id: name }, ...choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control);
}

/**
 * @param {number} maxlength
 * @param {string} name
 * @param {string | null} value
 */
export function nameInput(maxlength, name = "name", value = recall("name")) {
  return h("input", { type: "text", name, id: name, maxlength, value, placeholder: "Optional", autocomplete: "nickname" });
}

export function soundSwitch() {
  /** @type {HTMLInputElement} */
  const box = h("input", { type: "checkbox", checked: isSoundOn(), click: () => setSound(box.checked) });
  return h("label", { class: "check" }, box, "Sound");
}

/**
 * Text is composed, so that a name is the same however its accents were typed.
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
export function valuesOf(form) {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).normalize()]));
}

// Choosing rules: a named set, or one's own board, fleet and switches. The server says whether they can be played.

/** @import { Class, Options, Rules, RulesChoice, RulesSpec } from "../types.js" */
import { ask } from "../lib/api.js";
import { button, fill, h, set } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { Refusal } from "../lib/refusal.js";
import { rulesTitle, sentence } from "../lib/words.js";
import { field, select } from "./fields.js";
import { withCode } from "./findings.js";

const OWN = "own";

export class RulesPicker {
  /** @type {RulesChoice} */
  #choice = "";
  /** @type {RulesSpec | null} What "Your own…" goes back to. */
  #own;
  #key;
  #asking = new AbortController();
  #note = h("p", { class: "note", role: "status" });
  #editor = h("div", { class: "own-rules" });
  #fleet = h("div", { class: "fleet-rows" });
  #sets;
  #options;
  #changed;

  /**
   * @param {Options} options
   * @param {string} key Where to remember rules of one's own.
   * @param {(choice: RulesChoice) => void} changed
   */
  constructor(options, key, changed) {
    this.#key = key;
    this.#own = recall(key);
    this.#options = options;
    this.#changed = changed;
    this.#sets = select("rules", [...options.rules.map(listed), [OWN, "Your own…"]], undefined);
    this.#sets.addEventListener("change", () => {
      const start = this.#named() ?? options.rules[0];
      if (this.#sets.value !== OWN || !start) return this.#choose(this.#sets.value);
      const kept = this.#own;
      this.#choose(kept ?? start.spec);
      if (kept) this.#editor.prepend(button(`Start again from ${rulesTitle(start)}`, () => this.#choose(start.spec), { class: "button small" }));
    });
    this.#editor.addEventListener("change", () => this.#edit());
    this.field = field("Rules", this.#sets);
    this.details = h("div", { class: "rules-picker" }, this.#editor, this.#note);
  }

  /** @param {RulesChoice} choice */
  #choose(choice) {
    void this.show(choice);
    this.#changed(choice);
  }

  get choice() {
    return this.#choice;
  }

  /**
   * Shows a choice, and gives the rules that it comes to, unless it is refused or overtaken.
   * @param {RulesChoice} choice
   */
  show(choice) {
    const isOwn = typeof choice !== "string";
    if (isOwn && choice !== this.#choice) this.#drawEditor(choice);
    this.#choice = choice;
    this.#sets.value = isOwn ? OWN : this.#named()?.name ?? "";
    if (!isOwn) fill(this.#editor);
    return this.#check();
  }

  #named() {
    const choice = this.#choice;
    return this.#options.rules.find(({ name }) => typeof choice === "string" && name === choice.toLowerCase());
  }

  /** @returns {Promise<Rules | undefined>} */
  async #check() {
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    if (typeof this.#choice === "string") {
      const rules = this.#named();
      fill(set(this.#note, { class: "note" }), rules && sentence(rules.summary));
      return rules;
    }
    remember(this.#key, (this.#own = this.#choice));
    const rules = await ask({ type: "check-rules", rules: this.#choice }, signal).catch((refusal) => refusal);
    if (signal.aborted) return undefined;
    const isRefused = rules instanceof Refusal;
    fill(set(this.#note, { class: isRefused ? "warning" : "note" }), ...withCode(isRefused ? rules.message : "The fleet fits."));
    return isRefused ? undefined : rules;
  }

  /** @param {RulesSpec} spec */
  #drawEditor({ rows, columns, fleet, touching, sinkings, turn, volley, finish_round }) {
    const { switches, limits } = this.#options;
    fill(this.#fleet, ...fleet.map((ship) => this.#shipRow(ship)));
    fill(this.#editor,
      h("div", { class: "pair" },
        field("Rows", number({ id: "rows", value: rows, min: 2, max: limits.side })),
        field("Columns", number({ id: "columns", value: columns, min: 2, max: limits.side })),
      ),
      h("div", { class: "fleet-row label", "aria-hidden": "true" }, ...["Ship", "Length", "Count"].map((text) => h("span", {}, text))),
      this.#fleet,
      button("Add a ship", () => this.#addShip(), { class: "button small" }),
      field("Touching", select("touching", switches.touching, touching)),
      field("Sinkings", select("sinkings", switches.sinkings, sinkings)),
      field("Turn", select("turn", switches.turn, turn)),
      field("Shots in a volley", number({ id: "volley", value: volley, max: limits.volley, required: false, placeholder: "One for each ship afloat" })),
      field("End", select("finish_round", switches.finish_round, finish_round ? "yes" : "no")),
    );
    this.#hideWhatDoesNotApply();
  }

  /** @param {Class} ship */
  #shipRow({ name, length, count }) {
    const { side, ships } = this.#options.limits;
    const remove = () => {
      this.#control("rows").focus({ preventScroll: true });
      row.remove();
      this.#edit();
    };
    const row = h("div", { class: "fleet-row", role: "group", "aria-label": "A class of ship" },
      h("input", { type: "text", value: name, required: true, "aria-label": "Name" }),
      number({ value: length, max: side, "aria-label": "Length" }),
      number({ value: count, max: ships, "aria-label": "Count" }),
      button("×", remove, { "aria-label": "Remove this ship" }),
    );
    return row;
  }

  #addShip() {
    const taken = this.#readFleet().map(({ name }) => name);
    let number = taken.length + 1;
    while (taken.includes(`Ship ${number}`)) number++;
    this.#fleet.appendChild(this.#shipRow({ name: `Ship ${number}`, length: 2, count: 1 })).querySelector("input")?.select();
    this.#edit();
  }

  /** @param {string} id */
  #control(id) {
    return /** @type {HTMLInputElement} */ (this.#editor.querySelector(`#${id}`));
  }

  #hideWhatDoesNotApply() {
    const hasVolleys = this.#control("turn").value === "salvo";
    for (const [id, hidden] of Object.entries({ volley: !hasVolleys, finish_round: hasVolleys })) {
      set(this.#control(id), { disabled: hidden }).parentElement?.toggleAttribute("hidden", hidden);
    }
  }

  /** @returns {Class[]} */
  #readFleet() {
    return [...this.#fleet.children].map((row) => {
      const [name = "", length, count] = [...row.querySelectorAll("input")].map((input) => input.value.trim());
      return { name, length: whole(length), count: whole(count) };
    });
  }

  #edit() {
    this.#hideWhatDoesNotApply();
    const value = (/** @type {string} */ id) => this.#control(id).disabled ? "" : this.#control(id).value;
    this.#choice = /** @type {RulesSpec} */ ({
      rows: whole(value("rows")),
      columns: whole(value("columns")),
      touching: value("touching"),
      sinkings: value("sinkings"),
      turn: value("turn"),
      ...value("volley") && { volley: whole(value("volley")) },
      finish_round: value("finish_round") === "yes",
      fleet: this.#readFleet(),
    });
    void this.#check();
    this.#changed(this.#choice);
  }
}

/**
 * @param {Rules} rules
 * @returns {[string, string]}
 */
function listed(rules) {
  return [rules.name, `${rulesTitle(rules)} (${rules.played})`];
}

/** @param {Record<string, string | number | boolean | undefined>} attributes */
function number(attributes) {
  return h("input", { type: "number", inputmode: "numeric", min: 1, required: true, ...attributes });
}

/**
 * What is no count is sent as 0, for the server to name the limits.
 * @param {string | undefined} text
 */
function whole(text) {
  return /^\d{1,9}$/.test(text ?? "") ? Number(text) : 0;
}

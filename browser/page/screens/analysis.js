// Mark shots on a board and see the odds. The position lives in the address, to be shared or reloaded.
// An address without one goes back to the last.

/** @import { OddsRequest, Options, Position, Rules } from "../types.js" */
/** @import { Visit } from "../lib/navigation.js" */
import { ask, options } from "../lib/api.js";
import { placeOf } from "../lib/cells.js";
import { button, fill, h, reveal, set, setTitle } from "../lib/dom.js";
import { recall, remember } from "../lib/memory.js";
import { keepFresh, rewrite } from "../lib/navigation.js";
import { addressOf, inWords, readAddress, sketch, writeRules } from "../lib/position.js";
import { Refusal } from "../lib/refusal.js";
import { Board, withWrecks } from "../parts/board.js";
import { field, segments, select, valuesOf } from "../parts/fields.js";
import { withCode } from "../parts/findings.js";
import { RulesPicker } from "../parts/rules-picker.js";

const UNDOS_KEPT = 200;

/** @param {Visit} visit */
export async function analysis({ signal }) {
  const offered = await options();
  setTitle("Analysis");
  return new Analysis(offered, signal).element;
}

class Analysis {
  #marked = readAddress(location.hash || (recall("analysis") ?? ""));
  /** @type {OddsRequest[]} The browser keeps these through a reload. */
  #past = history.state?.past ?? [];
  /** @type {Position | Refusal | undefined} */
  #result;
  #asking = new AbortController();
  /** @type {{rules: Rules | undefined, tools: HTMLFormElement, board: Board} | undefined} */
  #bench;
  #answer = h("div", { class: "answer", role: "status" });
  #readout;
  /** It stands under the readout, which stays in sight and so must not cover the board. */
  #advice = h("p", { class: "advice" });
  #workbench = h("div", { class: "study-board" });
  #notes = h("p", { class: "note" });
  #list = h("ol", { class: "shot-list", "aria-label": "The shots in order" });
  #listed = "";
  /** @type {HTMLFormElement} */
  #order = h("form", { change: () => this.#change({ ...this.#marked, unordered: valuesOf(this.#order).order === "unknown" }) },
    segments("Order of the shots", "order", [["marked", "As marked"], ["unknown", "Not known"]], "marked"));
  #undo = button("Undo", () => this.#takeBack());
  /** @type {Rules | undefined} What the rules last came to, if they could be played. */
  #rules;
  /** @type {string | undefined} As they were written then. */
  #rulesRead;
  #picker;
  #signal;

  /**
   * @param {Options} options
   * @param {AbortSignal} signal
   */
  constructor(options, signal) {
    this.#signal = signal;
    this.#picker = new RulesPicker(options, "analysis-rules", (rules) => this.#change({ ...this.#marked, rules }));
    const clear = button("Clear", () => this.#change({ ...this.#marked, shots: [] }));
    this.#readout = h("div", { class: "readout beside" }, this.#answer, this.#undo);
    this.element = h("div", { class: "study analysis" },
      h("header", {}, h("div", {}, h("h1", {}, "Analysis board"), h("p", { class: "lead" }, "Mark the shots so far, and see where the ships are likely to be.")), this.#picker.field),
      this.#workbench,
      h("div", { class: "study-side" },
        h("div", { class: "card" }, this.#picker.details, this.#order, this.#list, this.#notes, h("div", { class: "actions" }, clear)),
        h("p", { class: "note" },
          "Each square shows its chance of a hit, in percent, if every layout is as likely. Mark a square again to clear it. ",
          "Where sinkings are announced, mark a ship's hits first, and then the shot that sank it. To copy a board whose order you do not know, ",
          "choose Not known, and mark any one square of each sunk ship as sunk. The best shot has a frame, and need not be the likeliest."),
      ),
    );
    const recover = () => this.#result instanceof Refusal && this.#result.isPassing && this.#solve();
    keepFresh(recover, signal);
    addEventListener("online", recover, { signal });
    this.#picker.field.addEventListener("change", () => typeof this.#marked.rules === "string" || reveal(this.#picker.details));
    if (!location.hash && recall("analysis")) this.#go(this.#marked);
    else void this.#solve();
  }

  /**
   * Order matters, so a changed mark becomes the latest shot. The same mark again takes it off.
   * @param {string} at
   * @param {HTMLFormElement} tools
   */
  #mark(at, tools) {
    const { mark, ship } = valuesOf(tools), { shots } = this.#marked;
    const text = `${at}:${mark}${ship ? `=${ship}` : ""}`;
    // A sunk ship is seldom the next one named.
    if (mark === "sunk") tools.querySelectorAll("select").forEach((names) => (names.value = ""));
    const again = shots.some((shot) => shot.toLowerCase() === text.toLowerCase());
    this.#change({ ...this.#marked, shots: [...shots.filter((shot) => sketch(shot)?.at !== at), ...again ? [] : [text]] });
  }

  /** A position that came by a link has no past, but has a last shot. */
  #takeBack() {
    this.#go(this.#past.pop() ?? { ...this.#marked, shots: this.#marked.shots.slice(0, -1) });
  }

  /** @param {OddsRequest} next */
  #change(next) {
    this.#past = [...this.#past, this.#marked].slice(-UNDOS_KEPT);
    this.#go(next);
  }

  /** @param {OddsRequest} next */
  #go(next) {
    this.#marked = next;
    if (!this.#signal.aborted) rewrite(addressOf(next), { past: this.#past });
    void this.#solve();
  }

  async #solve() {
    remember("analysis", addressOf(this.#marked));
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    if (this.#result instanceof Refusal) this.#result = undefined;
    set(this.#answer, { "aria-busy": "true" });
    const written = writeRules(this.#marked.rules);
    if (written !== this.#rulesRead) {
      this.#rulesRead = undefined;
      const rules = await this.#picker.show(this.#marked.rules);
      if (signal.aborted) return;
      if (rules) [this.#rules, this.#rulesRead] = [rules, written];
    }
    this.#draw();
    const result = await ask({ type: "odds", ...this.#marked }, signal).catch((refusal) => refusal);
    if (signal.aborted) return;
    this.#result = result;
    const notes = result instanceof Refusal ? [] : result.notes;
    fill(set(this.#notes, { hidden: notes.length === 0 }), notes.join(" "));
    fill(set(this.#answer, { "aria-busy": null }), ...result instanceof Refusal ? this.#explain(result) : describe(result));
    this.#draw();
    if (result instanceof Refusal && result.shot !== undefined && !this.#marked.unordered) await this.#offerNoOrder(signal);
  }

  /** @param {Refusal} refusal */
  #explain({ isPassing, message, shot }) {
    const typed = this.#marked.shots[shot ?? -1];
    const said = typed && sketch(typed) ? message.replace(`\`${typed}\``, () => inWords(typed)).replace(typed, () => inWords(typed)) : message;
    return [h("p", { class: "warning" }, ...withCode(said)), isPassing && button("Try again", () => this.#solve(), { class: "button small" })];
  }

  /**
   * A corrected mark becomes the latest shot, which can make a legal board impossible.
   * @param {AbortSignal} signal
   */
  async #offerNoOrder(signal) {
    const marks = { ...this.#marked, unordered: true };
    const fits = await ask({ type: "odds", ...marks }, signal).then(() => true, () => false);
    if (fits && !signal.aborted) this.#answer.append(button("Ignore the order of the shots", () => this.#change(marks), { class: "button small" }));
  }

  #draw() {
    if (!this.#bench || this.#bench.rules !== this.#rules) this.#bench = this.#makeBench(this.#rules);
    const { shots } = this.#marked, result = this.#result;
    set(this.#undo, { "aria-disabled": String(this.#past.length + shots.length === 0) });

    for (const radio of this.#order.querySelectorAll("input")) radio.checked = (radio.value === "unknown") === Boolean(this.#marked.unordered);

    const fault = result instanceof Refusal ? result.shot : undefined;
    const { wrecks = [], odds, labels, advised = [], advice } = result instanceof Refusal ? {} : result ?? {};
    const sketches = shots.map(sketch), faulty = fault === undefined ? undefined : sketches[fault]?.at;
    this.#bench.board.draw({ shots: sketches.flatMap((shot) => shot ?? []), ships: withWrecks(null, wrecks), odds, labels, best: advised, faulty, active: true });
    fill(this.#advice, advice && h("strong", {}, advised.length > 1 ? "Best volley: " : "Best shot: "), advice);
    this.#drawList(fault);
  }

  /** @param {number | undefined} fault */
  #drawList(fault) {
    const { shots, unordered } = this.#marked, listed = JSON.stringify([shots, unordered, fault]);
    // A button that is replaced while it is pressed gets no click.
    if (listed === this.#listed) return;
    this.#listed = listed;
    const focused = [...this.#list.children].findIndex((item) => item.contains(document.activeElement));
    const item = (/** @type {string} */ text, /** @type {number} */ index) => h("li", { "data-faulty": index === fault },
      h("span", {}, unordered ? text : `${index + 1}. ${text}`, index === fault && h("strong", {}, " at fault")),
      button("×", () => this.#change({ ...this.#marked, shots: shots.filter((_, other) => other !== index) }),
        { class: "button small", "aria-label": `Remove shot ${index + 1}, ${text}` }),
    );
    fill(set(this.#list, { hidden: shots.length === 0, "aria-label": unordered ? "The marks" : "The shots in order" }), ...shots.map(inWords).map(item));
    if (focused >= 0) (this.#list.children[Math.min(focused, shots.length - 1)]?.querySelector("button") ?? this.#undo).focus();
  }

  /** @param {Rules | undefined} rules Unknown rules get a plain board. */
  #makeBench(rules) {
    /** @type {[string, string][]} */
    const marks = [["miss", "Miss"], ["hit", "Hit"], ["sunk", "Sunk"]];
    /** @type {[string, string][]} */
    const ships = (rules?.fleet ?? []).map(({ name, length }) => [name, `${name} (${length})`]);
    const named = select("ship", [["", rules?.names_hits ? "Not told" : "Whichever fits"], ...ships], "");
    const ship = field(rules?.names_hits ? "The ship named" : "The ship that sank", named);
    const offerShips = () => {
      const { mark } = valuesOf(tools);
      ship.hidden = named.disabled = !(mark === "sunk" ? rules?.names_sinkings : mark === "hit" && rules?.names_hits);
    };
    const tools = h("form", { class: "tools", change: offerShips },
      segments("Mark as", "mark", marks.filter(([mark]) => mark !== "sunk" || rules?.announces_sinkings), "miss"),
      ship,
    );
    offerShips();
    const board = new Board(rules ?? { rows: 10, columns: 10 }, "Analysis board", (at) => this.#mark(at, tools));
    this.#result = undefined;
    fill(this.#workbench, tools, board.element, this.#readout, this.#advice);
    return { rules, tools, board };
  }
}

/** @param {Position} position */
function describe({ advised, best: likeliest, best_percent, odds, layouts, stderr, warning }) {
  const oddsAt = (/** @type {string} */ cell) => odds[placeOf(cell).row]?.[placeOf(cell).column];
  // Of squares that are as likely, it names the one that is framed.
  const best = likeliest && (advised.find((cell) => oddsAt(cell) === oddsAt(likeliest)) ?? likeliest);
  const basis = layouts === null
    ? `Sampled, with a standard error of at most ${(stderr * 100).toFixed(2)} points.`
    : `Exact: ${BigInt(layouts).toLocaleString()} ${layouts === "1" ? "layout fits" : "layouts fit"}.`;
  return [
    h("p", {}, best && h("span", { class: "label" }, "Likeliest "), h("span", { class: "figure" }, best ? `${best} · ${best_percent}` : "The fleet is sunk")),
    h("p", { class: warning ? "warning" : "quiet" }, advised.join() !== (best ?? "") && `Best, and framed: ${advised.join(", ")}. `, warning ?? basis),
  ];
}

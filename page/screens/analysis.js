// Mark shots on a board and see the odds. The position lives in the address, to be shared or reloaded.

/** @import { Position, Rules, Shot, Visit } from "../types.js" */
import { Refusal, ask, options } from "../lib/api.js";
import { button, fill, h, set, setTitle } from "../lib/dom.js";
import { percent, rulesTitle } from "../lib/words.js";
import { Board, withWrecks } from "../parts/board.js";
import { field, segments, select, valuesOf } from "../parts/fields.js";

/** @param {Visit} visit */
export async function analysis({ signal }) {
  const { rules: sets } = await options();
  const saved = new URLSearchParams(location.hash.slice(1));
  const ruleSet = select("rules", sets.map((rules) => [rules.name, rulesTitle(rules)]), saved.get("rules") ?? "");
  const root = h("div", { class: "study" });
  const heading = h("header", {}, h("div", {}, h("h1", {}, "Analysis board"), h("p", { class: "lead" }, "Mark the shots so far, and see where the ships are likely to be.")));
  const chooser = field("Rules", ruleSet);

  /** @param {Shot[]} shots */
  function start(shots) {
    const rules = sets[ruleSet.selectedIndex];
    if (rules) fill(root, heading, ...workbench(rules, shots, chooser, signal));
  }

  ruleSet.addEventListener("change", () => {
    start([]);
    ruleSet.focus();
  });
  setTitle("Analysis");
  start((saved.get("shots") ?? "").split(",").flatMap(readShot));
  return root;
}

/** @param {Shot} shot */
function writeShot({ at, outcome, ship }) {
  return `${at}:${outcome}${ship ? `=${ship}` : ""}`;
}

/**
 * @param {string} text
 * @returns {Shot[]}
 */
function readShot(text) {
  const [, at, outcome, ship] = /^([A-Z]\d+):(miss|hit|sunk)(?:=(.+))?$/.exec(text) ?? [];
  return at ? [{ at, outcome: /** @type {Shot["outcome"]} */ (outcome), ship }] : [];
}

/**
 * @param {Rules} rules
 * @param {Shot[]} shots
 * @param {HTMLElement} chooser
 * @param {AbortSignal} signal
 */
function workbench(rules, shots, chooser, signal) {
  /** @type {Shot[][]} */
  const past = [];
  /** @type {Position | undefined} */
  let position;
  let asking = new AbortController();

  /** @type {[string, string][]} */
  const marks = [["miss", "Miss"], ["hit", "Hit"], ["sunk", "Sunk"]];
  const ship = field("The ship that sank", select("ship", rules.fleet.map(({ name, length }) => [name, `${name} (${length})`]), ""));
  const tools = h("form", { class: "tools", change: () => { ship.hidden = valuesOf(tools).mark !== "sunk"; } },
    segments("Mark as", "mark", marks.filter(([mark]) => mark !== "sunk" || rules.announces_sinkings), "miss"),
    set(ship, { hidden: true }),
  );
  const board = new Board(rules, "Analysis board", mark);
  const answer = h("div", { class: "answer", role: "status" });
  const undo = button("Undo", () => solve(past.pop() ?? shots));

  /**
   * Order matters, so a changed mark becomes the latest shot. The same mark again takes it off.
   * @param {string} at
   */
  function mark(at) {
    const { mark, ship } = valuesOf(tools);
    const text = `${at}:${mark}${mark === "sunk" ? `=${ship}` : ""}`;
    const again = shots.some((shot) => writeShot(shot) === text);
    change([...shots.filter((shot) => shot.at !== at), ...again ? [] : readShot(text)]);
  }

  /** @param {Shot[]} next */
  function change(next) {
    past.push(shots);
    void solve(next);
  }

  function draw() {
    board.draw({ shots, ships: withWrecks(null, position?.wrecks ?? []), odds: position?.odds, best: position?.best, active: true });
  }

  /** @param {Shot[]} next */
  async function solve(next) {
    shots = next;
    asking.abort();
    const request = (asking = new AbortController()).signal, body = { rules: rules.name, shots: shots.map(writeShot) };
    if (!signal.aborted) history.replaceState(null, "", `#rules=${rules.name}&shots=${body.shots.join(",").replaceAll(" ", "+")}`);
    set(undo, { "aria-disabled": String(past.length === 0) });
    set(answer, { "aria-busy": "true" });
    draw();
    /** @type {Position | Refusal} */
    const result = await ask("odds", { body, signal: request }).catch((refusal) => refusal);
    if (request.aborted) return;
    position = result instanceof Refusal ? undefined : result;
    fill(set(answer, { "aria-busy": null }), ...result instanceof Refusal ? [h("p", { class: "warning" }, result.message)] : describe(result));
    draw();
  }

  void solve(shots);
  return [
    h("div", { class: "study-board" }, tools, board.element),
    h("div", { class: "study-side" },
      h("div", { class: "card" }, answer, h("div", { class: "actions" }, undo, button("Clear", () => change([]))), chooser),
      h("p", { class: "note" },
        "Each square shows its chance of a hit, in percent, if every layout is as likely. Mark a square again to clear it.",
        rules.announces_sinkings && " Mark a ship's hits first, and then the shot that sank it."),
    ),
  ];
}

/** @param {Position} position */
function describe({ best, best_odds, layouts, stderr }) {
  const basis = layouts === null
    ? `Sampled, with a standard error of at most ${(stderr * 100).toFixed(2)} points.`
    : `Exact: ${BigInt(layouts).toLocaleString()} ${layouts === "1" ? "layout fits" : "layouts fit"}.`;
  return [
    h("p", { class: "label" }, "Best shot"),
    h("p", { class: "figure" }, best ? `${best} · ${percent(best_odds)}` : "The fleet is sunk"),
    h("p", { class: "quiet" }, basis),
  ];
}

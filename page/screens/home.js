// Starting a game, and this browser's games.

/** @import { Options, Visit } from "../types.js" */
import { ask, options } from "../lib/api.js";
import { fill, h, toast } from "../lib/dom.js";
import { recall, remember, seats } from "../lib/memory.js";
import { duration, rulesTitle, sentence } from "../lib/words.js";
import { Board } from "../parts/board.js";
import { field, nameInput, segments, select, valuesOf } from "../parts/fields.js";
import { gameList } from "../parts/game-list.js";
import { sitDown } from "./join.js";

const CLOCKS = [15, 30, 60, 180, 600];

/** @param {Visit} visit */
export async function home({ signal }) {
  const form = newGameForm(await options());
  return h("div", { class: "home" },
    h("header", {}, h("h1", {}, "Find the fleet."), h("p", { class: "lead" }, "Play the computer, or send a friend a link. No account needed.")),
    form,
    seats().length > 0 ? gameList(signal) : illustration(),
  );
}

/** @param {Options} options */
function newGameForm({ rules, levels, limits }) {
  /** @type {Record<string, string>} */
  const last = recall("new-game") ?? {};
  const level = segments("Level", "level", levels.map(({ name, level }) => [name, level]), last.level ?? levels[1]?.name);
  const ruleSet = field("Rules", select("rules", rules.map((set) => [set.name, rulesTitle(set)]), last.rules));
  const levelNote = level.appendChild(h("p", { class: "note" })), rulesNote = ruleSet.appendChild(h("p", { class: "note" }));
  const start = h("button", { class: "button primary large" });
  const form = h("form", { class: "new-game card", "aria-label": "New game", change: describe, submit },
    segments("Opponent", "opponent", [["computer", "Computer"], ["friend", "A friend"]], last.opponent),
    level,
    ruleSet,
    h("div", { class: "pair" },
      field("Turn clock", select("clock", [["", "None"], ...CLOCKS.map(clockChoice)], last.clock)),
      field("First shot", select("first", [["", "Random"], ["one", "Mine"], ["two", "Theirs"]], last.first)),
    ),
    field("Your name", nameInput(limits.name)),
    start,
  );

  function describe() {
    const chosen = valuesOf(form);
    level.hidden = chosen.opponent !== "computer";
    fill(levelNote, sentence(levels.find(({ name }) => name === chosen.level)?.summary ?? ""));
    fill(rulesNote, sentence(rules.find(({ name }) => name === chosen.rules)?.summary ?? ""));
    fill(start, level.hidden ? "Create the game" : "Play");
  }

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const { name, ...chosen } = valuesOf(form);
    remember("name", name);
    remember("new-game", chosen);
    const computer = chosen.opponent === "computer" ? chosen.level : null;
    const body = { name, computer, rules: chosen.rules, turn_seconds: Number(chosen.clock) || null, first: chosen.first || null };
    start.disabled = true;
    await ask("games", { body }).then((seat) => sitDown(seat, "pushState"), toast);
    start.disabled = false;
  }

  describe();
  return form;
}

/**
 * @param {number} seconds
 * @returns {[string, string]}
 */
function clockChoice(seconds) {
  return [String(seconds), duration(seconds)];
}

function illustration() {
  const board = new Board({ rows: 8, columns: 8 }, "");
  board.draw({
    ships: [
      { name: "", at: "B2", direction: "right", length: 5 },
      { name: "", at: "G4", direction: "down", length: 4 },
      { name: "", at: "B6", direction: "right", length: 3, look: "sunk" },
    ],
    shots: [
      ...["D2", "E2", "B6", "C6", "D6"].map((at) => ({ at, outcome: /** @type {const} */ ("hit") })),
      ...["A4", "D3", "E5", "C8", "E6", "H1", "F8"].map((at) => ({ at, outcome: /** @type {const} */ ("miss") })),
    ],
    aimed: ["F2"],
  });
  return h("div", { class: "illustration", inert: true }, board.element);
}

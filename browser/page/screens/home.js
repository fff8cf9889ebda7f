// Starting a game, and this browser's games.

/** @import { NewGame, Options } from "../types.js" */
/** @import { Visit } from "../lib/navigation.js" */
import { host } from "../host.js";
import { ask, options } from "../lib/api.js";
import { SIDES } from "../lib/cells.js";
import { fill, h, set, toast } from "../lib/dom.js";
import { player, recall, remember, seats } from "../lib/memory.js";
import { CLOCK_RULE, duration, sentence } from "../lib/words.js";
import { Board } from "../parts/board.js";
import { field, nameInput, segments, select, valuesOf } from "../parts/fields.js";
import { GameList } from "../parts/game-list.js";
import { RulesPicker } from "../parts/rules-picker.js";
import { dailyCard } from "./daily.js";
import { sitDown } from "./join.js";
import { recordOpener } from "./review.js";

/** @type {[string, string][]} */
const OPPONENTS = [["computer", "Computer"], ["friend", "A friend"], ["companion", "Two here"]];
const CLOCKS = [15, 30, 60, 180, 600];

/** @param {Visit} visit */
export async function home({ signal }) {
  const games = new GameList(signal), hasSeats = seats().length > 0;
  const [offered] = await Promise.all([options(), games.refresh()]);
  return h("div", { class: "home" },
    h("header", {}, h("h1", {}, "Find the fleet."), h("p", { class: "lead" }, `Play the computer, or ${host.isShared ? "send a friend a link" : "a friend beside you"}. No account needed.`),
      h("p", { class: "lead" }, "Here for homework? ", host.workbench
        ? h("a", { href: host.address("workbench") }, "Mark and mend your Python program")
        : h("a", { href: host.address("students") }, "Check your Battle of Ships files"), ".",
        host.workbench && h("span", {}, " Teaching? ", h("a", { href: host.address("teacher") }, "Mark a class"), "."))),
    h("div", { class: "home-column" }, games.open, dailyCard()),
    newGameForm(offered),
    h("div", { class: "home-column" },
      hasSeats ? games.ended : illustration(),
      hasSeats && h("a", { class: "quiet", href: host.address("progress") }, "See your progress"),
      hasSeats && host.isShared && h("a", { class: "quiet", href: host.address("seats") }, "Take your games to another device"),
      recordOpener(offered.limits.upload),
    ),
  );
}

/** @param {Options} options */
function newGameForm(options) {
  const { levels, limits } = options;
  /** @type {Record<string, string>} */
  const last = recall("new-game") ?? {};
  const level = segments("Level", "level", levels.map(({ name, level }) => [name, level]), last.level ?? levels[1]?.name);
  const levelNote = level.appendChild(h("p", { class: "note" })), rules = new RulesPicker(options, "own-rules", (choice) => remember("rules", choice));
  const memory = level.appendChild(h("p", { class: "note" }, h("a", { href: host.address("habits") }, "See what it knows")));
  void rules.show(recall("rules") ?? last.rules ?? "classic");
  const opponent = segments("Opponent", "opponent", OPPONENTS.filter(([kind]) => kind !== "friend" || host.isShared), last.opponent);
  const opponentNote = opponent.appendChild(h("p", { class: "note" })), clockNote = h("p", { class: "note clock-note" }, CLOCK_RULE);
  const companion = field("Second player", nameInput(limits.name, "companion", last.companion ?? ""));
  const start = h("button", { class: "button primary large" });
  const form = h("form", { class: "new-game card", "aria-label": "New game", input: keep, change: describe, submit },
    opponent,
    level,
    h("div", { class: "rules-picker" }, rules.field, rules.details),
    h("div", { class: "pair" },
      field("Turn clock", select("clock", [["", "None"], ...CLOCKS.map(clockChoice)], last.clock)),
      field("First shot", select("first", [["", "Random"], ["one", "Mine"], ["two", "Theirs"]], last.first)),
    ),
    clockNote,
    h("div", { class: "pair" }, field("Your name", nameInput(limits.name)), companion),
    start,
  );

  /** The computer that is chosen, if one is. */
  function bot() {
    const { opponent, level } = valuesOf(form);
    return levels.find(({ name }) => opponent === "computer" && name === level);
  }

  function describe() {
    const chosen = valuesOf(form);
    level.hidden = chosen.opponent !== "computer";
    companion.hidden = chosen.opponent !== "companion";
    clockNote.hidden = !chosen.clock;
    fill(set(opponentNote, { hidden: !level.hidden }), companion.hidden ? "You get a link to send." : "Two players take turns on this device.");
    fill(levelNote, sentence(bot()?.summary ?? ""));
    memory.hidden = !bot()?.learns;
    fill(start, chosen.opponent === "friend" ? "Create the game" : "Play");
  }

  function keep() {
    const { name = "", ...chosen } = valuesOf(form);
    remember("name", name);
    remember("new-game", chosen);
  }

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const { name = "", ...chosen } = valuesOf(form);
    const only = (/** @type {string} */ opponent, /** @type {string | undefined} */ value) => chosen.opponent === opponent ? value ?? "" : null;
    /** @type {NewGame} */
    const body = {
      name,
      computer: only("computer", chosen.level),
      companion: only("companion", chosen.companion),
      rules: rules.choice,
      turn_seconds: Number(chosen.clock) || null,
      first: SIDES.find((side) => side === chosen.first) ?? null,
      player: bot()?.learns ? player() : undefined,
    };
    start.disabled = true;
    await ask({ type: "new-game", ...body }).then((seat) => sitDown(seat, "pushState"), toast);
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

// The line above the boards: how the game stands, the clock, and the one thing to do next.

/** @import { GameState } from "../lib/live-game.js" */
import { SIDES, other } from "../lib/cells.js";
import { fill, h, set, setTitle } from "../lib/dom.js";
import { count, nameOf, percent, tellEnding, tellEvent } from "../lib/words.js";

/** Seconds at which the clock turns urgent. */
const HURRY = 10;

/**
 * @param {GameState} state
 * @returns {{headline: string, detail: string, tone?: "act" | "won" | "warn"}}
 */
function describe({ welcome: { you, rules }, update, events, online, hint }) {
  const { players, turn, ending } = update;
  if (ending) return { ...tellEnding(ending, players, you), tone: ending.winner === you ? "won" : undefined };
  if (!online) return { headline: "Reconnecting…", detail: "Every shot so far is saved.", tone: "warn" };
  if (you && !players[you].placed) {
    const rival = players[other(you)];
    const news = rival.seated ? `${rival.name} is ${rival.placed ? "ready" : "placing too"}.` : "Your invitation is below.";
    return { headline: "Place your fleet", detail: `${rules.summary}. ${rival.level ? "" : news}`, tone: "act" };
  }
  if (!players.two.seated) return { headline: "Waiting for an opponent", detail: "The game starts once both fleets are placed." };
  if (!turn) {
    const late = SIDES.filter((side) => !players[side].placed).map((side) => nameOf(players[side]));
    return { headline: `Waiting for ${late.join(" and ")}`, detail: "The game starts once both fleets are placed." };
  }
  const recent = events.slice(-2).map((event) => tellEvent(event, players, you));
  const detail = recent.join(" ") || `${rules.summary}.`;
  if (turn.side !== you) return { headline: `${nameOf(players[turn.side])} is aiming`, detail };
  const headline = turn.shots > 1 ? `Your turn: ${count(turn.shots, "shot")}` : "Your turn";
  if (!hint) return { headline, detail, tone: "act" };
  const { best, best_odds } = hint.position;
  return { headline, detail: `Try ${best}: ${percent(best_odds)}, if every layout is as likely.`, tone: "act" };
}

export class Banner {
  #headline = h("h1");
  #detail = h("p");
  #clock = h("span", { class: "clock", role: "timer", hidden: true });
  #warning = h("span", { class: "unseen", role: "alert" });
  actions = h("div", { class: "actions" });
  element = h("div", { class: "banner" },
    h("div", { class: "words", role: "status" }, this.#headline, this.#detail), this.#clock, this.#warning, this.actions);

  /** @param {GameState} state */
  draw(state) {
    const { headline, detail, tone } = describe(state);
    fill(this.#headline, headline);
    fill(this.#detail, detail);
    set(this.element, { "data-tone": tone, "data-over": Boolean(state.update.ending) });
    setTitle(tone === "act" && state.update.turn ? `● ${headline}` : headline);
    this.tick(state);
  }

  /** @param {GameState} state */
  tick({ welcome, update: { turn }, heardAt, online }) {
    // Without a server the clock may have stopped, so none is shown.
    const left = online ? turn?.milliseconds_left ?? null : null;
    const seconds = Math.max(0, Math.ceil(((left ?? 0) - (performance.now() - heardAt)) / 1000));
    const hurry = left !== null && seconds <= HURRY && turn?.side === welcome.you;
    set(this.#clock, { hidden: left === null, "data-hurry": hurry });
    fill(this.#clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
    fill(this.#warning, hurry && "Time is running out.");
  }
}

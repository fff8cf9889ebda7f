// How a live game stands, in words: a headline, and the news or advice that goes under it.

/** @import { Rules, Side } from "../types.js" */
/** @import { GameState } from "./live-game.js" */
import { SIDES, other, sizeOfFleet } from "./cells.js";
import { shotsBy } from "./live-game.js";
import { CLOCK_RULE, count, pressWord, tellEnding, tellEvent, tellScore } from "./words.js";

/** The most shots of a volley that the news lists. More would push the board away, and the log has them all. */
const LISTED = 5;

/**
 * @typedef {object} Status
 * @property {string} headline
 * @property {string} [earlier] What came before `latest`, and may be left out for want of room.
 * @property {string} latest
 * @property {"act" | "won" | "warn"} [tone]
 */

/**
 * @param {GameState} state
 * @returns {Status}
 */
export function gameStatus(state) {
  const { welcome: { you }, update: { players, turn, ending }, events, online, stalled } = state;
  const [earlier, latest] = [events.at(-2), events.at(-1)].map((event) => event && tellEvent(event, players, you, LISTED));
  if (ending) {
    const { headline, detail } = tellEnding(ending, you);
    return { headline, earlier: ending.by_shot ? latest : undefined, latest: `${detail} ${tellScore(state.update, you)}`.trim(), tone: you && ending.winner === you ? "won" : undefined };
  }
  if (!online || stalled) return { headline: online ? "Sending…" : "Reconnecting…", latest: unsent(state), tone: "warn" };
  return turn ? battle(state, turn.side, earlier, latest) : placing(state);
}

/** @param {GameState} state */
function unsent({ unanswered, update: { turn }, actor }) {
  const isTimed = turn?.side === actor && turn.milliseconds_left !== null, clock = isTimed ? " Your clock may be running." : "";
  const request = unanswered.at(-1);
  if (!request) return `Every shot so far is saved.${clock}`;
  const nouns = new Map([["place", "fleet"], ["resign", "resignation"], ["cancel", "cancellation"]]);
  const what = request.type === "fire" ? `shot at ${request.cells.join(", ")}` : nouns.get(request.type);
  return `Your ${what ?? "move"} has not been confirmed.${clock || " It will be sent when the connection is back."}`;
}

/**
 * @param {GameState} state
 * @returns {Status}
 */
function placing({ welcome: { you, plays, rules, turn_seconds }, update, actor }) {
  const { players, connected } = update;
  const clock = turn_seconds ? CLOCK_RULE : "";
  const late = SIDES.filter((side) => !players[side].placed).map((side) => players[side].title);
  const rival = you && players[other(you)];
  let news = "";
  if (rival && !rival.level) {
    if (!rival.seated) news = "Send your friend the link.";
    else news = `${shorten(rival.name)} is ${rival.placed ? "ready" : connected[other(you)] ? "placing a fleet" : "away"}.`;
  }
  if (actor && !players[actor].placed) {
    const headline = you ? "Place your fleet" : `${players[actor].name}: place your fleet`;
    return { headline, earlier: tellScore(update, you) || brief(rules), latest: `${news} ${clock}`.trim(), tone: "act" };
  }
  const headline = `Waiting for ${players.two.seated ? late.join(" and ") : "an opponent"}`;
  const start = `The game starts once both fleets are placed${clock && `, and the clock ${clockStart(plays)}`}.`;
  return { headline, earlier: start, latest: players.two.seated ? news : "" };
}

/**
 * @param {GameState} state
 * @param {Side} shooter
 * @param {string | undefined} earlier
 * @param {string | undefined} latest
 * @returns {Status}
 */
function battle({ welcome: { you, plays, rules }, update: { players, turn, clock_waits }, events, actor, hint }, shooter, earlier, latest) {
  const shots = turn?.shots ?? 1, name = shorten(players[shooter].title);
  const advice = [
    hint?.text,
    turn?.last,
    shooter === actor && shotsBy(events, actor).length === 0 && howToFire(shots),
    clock_waits && `The clock starts ${clockStart(plays)}.`,
  ].find(Boolean);
  const news = advice ? { earlier: latest, latest: advice } : { earlier, latest: latest ?? brief(rules) };
  if (shooter !== actor) return { headline: `${name} is aiming`, ...news };
  const headline = `${you ? "Your" : `${name}’s`} turn${shots > 1 ? `: ${count(shots, "shot")}` : ""}`;
  return { headline, ...news, tone: "act" };
}

/**
 * Rules of one's own take too long to tell here, and stand in full beside the boards.
 * @param {Rules} rules
 */
function brief({ played, summary, rows, columns, fleet }) {
  return played ? `${summary}.` : `${count(sizeOfFleet(fleet).ships, "ship")} on ${rows} by ${columns} squares.`;
}

/** @param {Side[]} plays */
function clockStart(plays) {
  return plays.length > 1 ? "after the first shot" : "once both players have the game in sight";
}

/**
 * A headline that wrapped on a phone would move the board at every turn.
 * @param {string} name
 */
function shorten(name) {
  const letters = [...name];
  return letters.length > 18 ? `${letters.slice(0, 12).join("")}…` : name;
}

/** @param {number} shots */
export function howToFire(shots) {
  if (shots > 1) return `Pick ${shots} enemy squares, then press Fire.`;
  return pressWord() === "tap" ? "Tap an enemy square, then Fire." : "Click an enemy square to fire.";
}

// What happens in a game gets a sound, and a motion from `moments.css`. Nothing waits for either.

/** @import { GameState } from "./live-game.js" */
/** @import { Moment } from "./sound.js" */
import { play } from "./sound.js";

/**
 * @param {Element} element Where it happens.
 * @param {Moment} moment
 */
export function enact(element, moment) {
  play(moment);
  // Asking for the animations between the two steps has the same moment start again.
  element.removeAttribute("data-moment");
  element.getAnimations({ subtree: true });
  element.setAttribute("data-moment", moment);
}

/**
 * What has happened to the game as a whole between two states.
 * @param {GameState} state
 * @param {GameState} before
 * @returns {Moment | null}
 */
export function momentOf({ welcome: { you }, update: { turn, ending }, actor }, { update: earlier }) {
  if (ending) return earlier.ending ? null : !ending.winner || (you && ending.winner !== you) ? "lost" : "won";
  if (!turn || turn.side === earlier.turn?.side) return null;
  return !earlier.turn ? "start" : turn.side === actor ? "turn" : null;
}

// What this browser remembers. Later releases must go on reading these keys.

/** @import { Player, Seat, Side, TicketedCommand } from "../types.js" */
import { other } from "./cells.js";

/**
 * A seat, with when this browser took it, and whether its game is known to have ended. To say what became of
 * a game that is gone, it has the name of the `rival`, the id of the game that it `follows` as a rematch, and its `fate` once that is known.
 * @typedef {Seat & {taken: number, over?: boolean, rival?: string, follows?: string, fate?: string}} KeptSeat
 */

const PREFIX = "battleship.1.";

/** Stands in where storage is blocked or full, until the page is closed. */
const unsaved = new Map();

/**
 * @param {string} key
 * @returns {any}
 */
export function recall(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null forgets it.
 * @returns {boolean} Whether it will outlast the page.
 */
export function remember(key, value) {
  unsaved.delete(key);
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}

/**
 * @param {string} id
 * @returns {KeptSeat | null}
 */
export function seatAt(id) {
  return recall(`seat.${id}`);
}

/**
 * Each seat has a key of its own, so that two tabs cannot overwrite each other's.
 * @param {Seat & Partial<KeptSeat>} seat
 * @returns {boolean} Whether it will outlast the page.
 */
export function keepSeat(seat) {
  return remember(`seat.${seat.id}`, { taken: Date.now(), ...seatAt(seat.id), ...seat });
}

/**
 * The same seat in the rematch of its game.
 * @param {Seat} seat
 * @param {string} id
 * @returns {Seat & Partial<KeptSeat>}
 */
export function inRematch(seat, id) {
  return { id, side: seat.side, token: seat.token, rival: seatAt(seat.id)?.rival, follows: seat.id };
}

/**
 * @param {string} id
 * @param {Record<Side, Player>} players
 */
export function noteRival(id, players) {
  const seat = seatAt(id), rival = seat && players[other(seat.side)];
  if (seat && rival?.seated && rival.title !== seat.rival) keepSeat({ ...seat, rival: rival.title });
}

/**
 * The commands for a game that the server has not yet answered.
 * @param {string} id
 * @returns {TicketedCommand[]}
 */
export function outbox(id) {
  return recall(`outbox.${id}`) ?? [];
}

/** @param {string} id */
export function forgetSeat(id) {
  for (const kind of ["seat", "draft", "second-draft", "aim", "nonce", "outbox", "score"]) remember(`${kind}.${id}`, null);
}

/** Every seat, the newest first. */
export function seats() {
  let keys;
  try {
    keys = Object.keys(localStorage).map((key) => key.replace(PREFIX, ""));
  } catch {
    keys = [...unsaved.keys()];
  }
  const found = keys.filter((key) => key.startsWith("seat.")).flatMap((key) => seatAt(key.slice("seat.".length)) ?? []);
  return found.sort((a, b) => b.taken - a.taken);
}

/** Something that nobody could guess. */
export function newSecret() {
  return crypto.getRandomValues(new Uint8Array(32)).join("-");
}

/**
 * The secret by which Master knows this browser. It is made when first needed.
 * @returns {string}
 */
export function player() {
  if (!recall("player")) remember("player", newSecret());
  return recall("player");
}

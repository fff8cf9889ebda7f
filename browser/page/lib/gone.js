// What became of a game in which this browser has a seat, and which is no longer there.

/** @import { KeptSeat } from "./memory.js" */
import { host } from "../host.js";
import { ask } from "./api.js";
import { keepSeat } from "./memory.js";

/**
 * @param {KeptSeat} seat
 * @param {string} [seen] What the page saw happen.
 * @returns {Promise<{title: string, fate: string}>}
 */
export async function whatBecameOf(seat, seen) {
  const { rival, follows } = seat, title = rival ? `${follows ? "Rematch" : "Game"} with ${rival}` : "A game";
  if (!host.isShared) return { title, fate: "No longer in this browser" };
  const fate = seat.fate ?? await whoCancelled(seat) ?? seen;
  // The next offer makes the game before it forget.
  if (fate !== seat.fate) keepSeat({ ...seat, fate });
  return { title, fate: fate ?? "Cancelled, or expired" };
}

/**
 * Asks the game before a rematch, which is told before the rematch is seen to go.
 * @param {KeptSeat} seat
 * @returns {Promise<string | undefined>}
 */
async function whoCancelled(seat) {
  const before = seat.follows ? await ask({ type: "summary", id: seat.follows }).catch(() => null) : null, by = before?.rematch_cancelled;
  return by ? `${by === seat.side ? "You" : before.players[by].name} cancelled it` : undefined;
}

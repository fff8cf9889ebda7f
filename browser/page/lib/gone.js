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
  const fate = seat.fate ?? await whoCancelled(seat, seen ? 25 : 1) ?? seen;
  // The next offer makes the game before it forget.
  if (fate !== seat.fate) keepSeat({ ...seat, fate });
  return { title, fate: fate ?? "Cancelled, or expired" };
}

/**
 * @param {KeptSeat} seat
 * @param {number} tries The game before hears of it a moment after the players do.
 * @returns {Promise<string | undefined>}
 */
async function whoCancelled(seat, tries) {
  const before = seat.follows ? await ask({ type: "summary", id: seat.follows }).catch(() => null) : null, by = before?.rematch_cancelled;
  if (by) return `${by === seat.side ? "You" : before.players[by].name} cancelled it`;
  if (before?.rematch !== seat.id || tries <= 1) return undefined;
  await new Promise((resolve) => setTimeout(resolve, 200));
  return whoCancelled(seat, tries - 1);
}

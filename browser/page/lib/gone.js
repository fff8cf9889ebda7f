// What became of a game in which this browser has a seat, and which is no longer there.

/** @import { KeptSeat } from "./memory.js" */
import { host } from "../host.js";
import { ask } from "./api.js";

/**
 * @param {KeptSeat} seat
 * @returns {Promise<{title: string, fate: string}>}
 */
export async function whatBecameOf({ id, side, rival, follows }) {
  const title = rival ? `${follows ? "Rematch" : "Game"} with ${rival}` : "A game";
  if (!host.isShared) return { title, fate: "No longer in this browser" };
  // The game before it stops leading to a rematch that is cancelled, and notes by whom.
  const before = follows && await ask({ type: "summary", id: follows }).catch(() => null);
  const by = before && before.rematch !== id && before.rematch_declined;
  return { title, fate: by ? `${by === side ? "You" : before.players[by].name} cancelled it` : "Cancelled, or expired" };
}

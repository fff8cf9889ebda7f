// Taking this browser's seats to another device, or keeping them safe, as a link.

/** @import { Seat } from "../types.js" */
/** @import { KeptSeat } from "../lib/memory.js" */
import { host } from "../host.js";
import { ask } from "../lib/api.js";
import { SIDES } from "../lib/cells.js";
import { button, h, setTitle, toast } from "../lib/dom.js";
import { keepSeat, seatAt, seats } from "../lib/memory.js";
import { go } from "../lib/navigation.js";
import { count } from "../lib/words.js";
import { notice } from "../parts/notice.js";
import { copyField, localWarning, qrCode } from "../parts/share.js";

/** The most seats in one QR code. With more, it is too fine for a camera. */
const IN_A_CODE = 8;

export function moveSeats() {
  setTitle("Your seats");
  return location.hash.length > 1 ? receive(location.hash.slice(1)) : offer();
}

/**
 * No browser sends what follows a `#`, so the tokens are in nobody's log.
 * @param {KeptSeat[]} list
 */
function pathFor(list) {
  return `seats#${list.map(({ id, side, taken, token }) => `${id}.${side}.${taken.toString(36)}.${token}`).join("_")}`;
}

/**
 * A bookmark from an earlier release has no times.
 * @param {string} text
 * @returns {Seat & {taken?: number} | null}
 */
function readSeat(text) {
  const [, id, word, time, token] = /^([a-z2-7]{12})\.(\w+)\.(?:([a-z\d]{1,9})\.)?([a-z2-7]{32})$/.exec(text) ?? [];
  const side = SIDES.find((side) => side === word);
  return id && side && token ? { id, side, token, ...time && { taken: parseInt(time, 36) } } : null;
}

async function offer() {
  const all = seats().sort((a, b) => Number(a.over ?? false) - Number(b.over ?? false));
  if (all.length === 0) return notice("No games here", "Open this page on the device that has your games, and it will show a link to bring them here.");
  const link = await ask({ type: "link", path: pathFor(all.slice(0, IN_A_CODE)) });
  return h("section", { class: "notice card" },
    h("h1", {}, "Take your games with you"),
    h("p", {}, `Open this link, or scan the code, on another device. The link holds your ${count(all.length, "game")}, and you can go on playing here too.`),
    copyField("Link to your games", new URL(pathFor(all), link.url).href),
    qrCode("QR code of your games", link.qr),
    all.length > IN_A_CODE && h("p", { class: "quiet" }, `The code holds ${IN_A_CODE} of them: open games first, and then the latest.`),
    h("p", { class: "warning" }, "Whoever has the link can see your fleets and play as you."),
    localWarning(link),
    h("p", { class: "quiet" }, "Keep the link as a bookmark too. Safari forgets a site’s games after a week without a visit."),
  );
}

/** @param {string} text */
function receive(text) {
  const read = text.split("_").map(readSeat), found = read.flatMap((seat) => seat ?? []);
  // A seat that is here stays as it is, even if the link has the other side of the same game.
  const fresh = found.filter(({ id }) => !seatAt(id)), clashes = found.filter(({ id, token }) => (seatAt(id)?.token ?? token) !== token);
  const caveats = [
    found.length < read.length && "Part of the link is damaged or was cut short, so some games are missing.",
    clashes.length > 0 && `This browser has the other seat in ${count(clashes.length, "game")}, and keeps it.`,
  ].filter(Boolean).join(" ");
  if (fresh.length === 0) return notice("Nothing to add", caveats || "These games are already in this browser.", h("a", { class: "button primary", href: host.address("") }, "See your games"));
  const add = button(`Add ${count(fresh.length, "game")}`, () => {
    if (![...fresh].reverse().map(keepSeat).every(Boolean)) toast("This browser will not store your seats, so keep this page open.");
    go(host.address(""), "replaceState");
  }, { class: "button primary large" });
  return notice("Bring your games here", `This link lets you play in ${count(fresh.length, "game")} from this browser. ${caveats}`, add);
}

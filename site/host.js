// The engine is in this browser. This file takes the place of the page's own `host.js`.

/** @import { Host } from "./lib/api.js" */
/** @import { Kept, Seat } from "./types.js" */
import { engines } from "./engine/engine.js";
import * as store from "./games/store.js";
import { Table } from "./games/table.js";
import { byId, fill, h, toast } from "./lib/dom.js";
import { downloadOf } from "./lib/files.js";
import { marking } from "./marking/marking.js";
import { workOffline } from "./offline/offline.js";

/** @type {Host} */
export const host = {
  async ask(path, { body, signal } = {}) {
    const [kind, id, question = "summary"] = path.split("/");
    if (kind === "games" && id) return engineFor(question).ask(`games/${question}`, { game: await store.load(id), body: body ?? null }, signal);
    if (kind === "games") return sit(await engines.quick.ask(path, body));
    if (path === "habits/forget") await store.forgetMemories();
    if (kind === "habits") return engines.slow.ask(kind, await store.memories(), signal);
    return engineFor(kind).ask(path, body, signal);
  },
  connect: (id, listener, signal) => new Table(id, listener, signal),
  recordLink: (id) => ({ href: "", download: true, click: (/** @type {Event} */ event) => saveRecord(id, event).catch(toast) }),
  // A static host has a file only at the site's own address, so a screen goes in the query.
  address: (route) => location.pathname + (route && `?${route}`),
  // Chat programs add parameters of their own to a link.
  route: () => decodeURIComponent(/^\?((?:\w|\/|%2F)+)=?(?:&|$)/.exec(location.search)?.[1] ?? ""),
  isShared: false,
  marking,
};

/** @param {string} question */
function engineFor(question = "") {
  return ["review", "retry", "records", "odds", "referee"].includes(question) ? engines.slow : engines.quick;
}

/**
 * @param {Kept} game
 * @returns {Promise<Seat>}
 */
async function sit(game) {
  await store.replace(undefined, [game]);
  return { id: game.id, side: "one", token: "" };
}

/**
 * @param {string} id
 * @param {Event} event
 */
async function saveRecord(id, event) {
  event.preventDefault();
  const href = downloadOf(await host.ask(`games/${id}/record`), AbortSignal.timeout(60_000));
  h("a", { href, download: `battleship-${id}.json` }).click();
}

fill(byId("screen"), h("section", { class: "waiting", role: "status" }, h("span", { class: "sonar" }), h("h1", {}, "Loading…")));
void workOffline();

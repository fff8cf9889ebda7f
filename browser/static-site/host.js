// The engine is in this browser. The bundler puts this file in the place of the page's own `host.js`.

/** @import { Host } from "../page/lib/api.js" */
/** @import { Request, Response } from "../page/types.js" */
import { byId, fill, h, toast } from "../page/lib/dom.js";
import { save } from "../page/lib/files.js";
import { engines, newMarker } from "./engine/engine.js";
import { workbench } from "./entrances.js";
import { OpenGame } from "./games/open-game.js";
import * as store from "./games/store.js";
import { workOffline } from "./offline/offline.js";

/** @type {Request["type"][]} No shot should wait for these. */
const SLOW = ["review", "retry", "review-record", "retry-record", "odds", "tendencies", "known-before", "rate-fleet", "suggest-fleet"];
const fileChecker = newMarker();

/** @type {Host} */
export const host = {
  ask: /** @type {Host["ask"]} */ (answer),
  checkFiles: (files) => fileChecker.ask({ type: "check-files", rules: REFEREE_RULES, ...files }),
  connect: (id, listener, signal) => new OpenGame(id, listener, signal),
  recordLink: (id) => ({ href: "", download: true, click: (/** @type {Event} */ event) => saveRecord(id, event).catch(toast) }),
  // A static host has a file only at the site's own address, so a screen goes in the query.
  address: (route) => location.pathname + (route && `?${route}`),
  // Chat programs add parameters of their own to a link.
  route: () => decodeURIComponent(/^\?((?:\w|\/|%2F)+)=?(?:&|$)/.exec(location.search)?.[1] ?? ""),
  isShared: false,
  workbench,
};

/**
 * Does a request's storing and looking up, as the server would, and has the engine do the rest.
 * @param {Request} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response["answer"]>}
 */
async function answer(request, signal) {
  if (request.type === "new-game") {
    const terms = { ...request, type: undefined }, game = await engines.quick.ask({ type: "begin", terms });
    await store.replace(undefined, [game]);
    return { id: game.id, side: "one", token: "" };
  }
  if (request.type === "forget-tendencies") await store.forgetMemories();
  const game = "id" in request ? await store.load(request.id) : null;
  const memories = ["tendencies", "known-before"].includes(request.type) ? await store.memories() : [];
  const engine = SLOW.includes(request.type) ? engines.slow : engines.quick;
  return (await engine.ask({ type: "page", request, game, memories }, signal)).answer;
}

/**
 * @param {string} id
 * @param {Event} event
 */
async function saveRecord(id, event) {
  event.preventDefault();
  const record = await engines.quick.ask({ type: "record", game: await store.load(id) });
  save({ name: `battleship-${id}.json`, contents: new TextEncoder().encode(record) });
}

fill(byId("screen"), h("section", { class: "waiting", role: "status" }, h("span", { class: "sonar" }), h("h1", {}, "Loading…")));
void workOffline();

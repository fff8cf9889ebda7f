// The engine is on the server that sent this page. The static site has its own `host.js` in place of this one.

/** @import { Host } from "./lib/api.js" */
import { Connection } from "./lib/connection.js";
import { Refusal } from "./lib/refusal.js";

/**
 * @param {"ask" | "check-files"} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
async function post(route, body, signal) {
  let response, json;
  try {
    response = await fetch(`/api/${route}`, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body), signal });
    json = await response.json();
  } catch {
    throw new Refusal({ code: "unreachable", message: "the server cannot be reached" });
  }
  if (!response.ok) throw new Refusal(json);
  return json;
}

/** @type {Host} */
export const host = {
  ask: async (request, signal) => (await post("ask", request, signal)).answer,
  checkFiles: (files) => post("check-files", files),
  connect: (id, listener, signal) => new Connection(id, listener, signal),
  recordLink: (id) => ({ href: `/api/games/${id}/record`, download: true }),
  address: (route) => `/${route}`,
  route: () => location.pathname.slice(1),
  isShared: true,
  workbench: null,
};

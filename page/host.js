// The engine is on the server that sent this page. The site that has no server replaces this one file.

/** @import { Host } from "./lib/api.js" */
import { Connection } from "./lib/connection.js";
import { Refusal } from "./lib/refusal.js";

/** @type {Host} */
export const host = {
  async ask(path, { body, signal } = {}) {
    const post = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
    let response, answer;
    try {
      response = await fetch(`/api/${path}`, { ...post, signal });
      answer = await response.json();
    } catch {
      throw new Refusal({ code: "unreachable", message: "the server cannot be reached" });
    }
    if (!response.ok) throw new Refusal(answer);
    return answer;
  },
  connect: (id, listener, signal) => new Connection(id, listener, signal),
  recordLink: (id) => ({ href: `/api/games/${id}/record`, download: true }),
  address: (route) => `/${route}`,
  route: () => location.pathname.slice(1),
  isShared: true,
  marking: null,
};

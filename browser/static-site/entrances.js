// The ways in to the screens that mark programs. Each is fetched only when it is opened, so a player never does.

/** @import { Workbench } from "../page/lib/api.js" */
import { host } from "../page/host.js";
import { h } from "../page/lib/dom.js";
import { go } from "../page/lib/navigation.js";
import { Refusal } from "../page/lib/refusal.js";
import { APP } from "./folder.js";

/** @type {File[]} Those that another screen was given. */
let brought = [];
let failures = 0;

/**
 * @param {string} name
 * @returns {Promise<any>} Its module, once its style sheet has come too.
 */
async function load(name) {
  const href = new URL(`marking/${name}`, APP).href;
  // A browser remembers that an import has failed, so the next try needs another address.
  const module = await import(`${href}.js${failures ? `?${failures}` : ""}`).catch(() => {
    failures += 1;
    throw new Refusal({ code: "unreachable", message: "this needs the network when it is first used, so connect and try again" });
  });
  if (!document.getElementById(`${name}-style`)) {
    await new Promise((done) => document.head.append(h("link", { id: `${name}-style`, rel: "stylesheet", href: `${href}.css`, load: done, error: done })));
  }
  return module;
}

/** @type {Workbench} */
export const workbench = {
  screen: async (visit) => (await load("workbench")).screen(visit, brought.splice(0)),
  teacher: async (visit) => (await load("teacher")).screen(visit),
  open(files) {
    brought = files;
    go(host.address("workbench"));
  },
};

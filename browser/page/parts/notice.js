// A screen with only something to say.

import { host } from "../host.js";
import { button, h } from "../lib/dom.js";
import { Refusal } from "../lib/refusal.js";

/**
 * @param {string} heading
 * @param {string} text
 * @param {HTMLElement} action
 * @param {"h1" | "h2"} level
 */
export function notice(heading, text, action = h("a", { class: "button primary", href: host.address("") }, "Start a new game"), level = "h1") {
  return h("section", { class: "notice card" }, h(level, {}, heading), h("p", {}, text), action);
}

/** @param {unknown} error */
export function trouble(error) {
  if (!(error instanceof Refusal)) throw error;
  if (error.code === "no-such-game") return notice("No such game", error.message);
  return notice("That did not work", error.message, button("Try again", () => location.reload(), { class: "button primary" }));
}

/** @param {string} text */
export function waiting(text) {
  return h("section", { class: "waiting", role: "status" }, h("span", { class: "sonar" }), h("h1", {}, text));
}

// News that stays above every screen for as long as it holds.

/** @import { Child } from "../page/lib/dom.js" */
import { byId, fill, h } from "../page/lib/dom.js";

/** Makes a place for one piece of news. What it returns shows that there, or with no words clears it. */
export function announcer() {
  const place = h("div", { class: "announcement warning", role: "alert" });
  byId("screen").before(place);
  return (/** @type {Child[]} */ ...words) => void fill(place, ...words);
}

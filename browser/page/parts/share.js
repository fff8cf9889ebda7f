// Links to hand to others.

/** @import { Link, Player } from "../types.js" */
import { button, fill, h, set, svg, toast } from "../lib/dom.js";

/**
 * @param {string} label
 * @param {string} value A link, or a line of text.
 */
export function copyField(label, value) {
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "text", readonly: true, value, "aria-label": label, focus: () => input.select() });
  const copy = button("Copy", async () => {
    input.select();
    // Over plain HTTP there is no `navigator.clipboard`, but the older command still works.
    const copied = await navigator.clipboard?.writeText(value).then(() => true, () => false) || document.execCommand("copy");
    if (!copied) return toast("It is selected: copy it from there.");
    copy.focus();
    copy.textContent = "Copied";
    setTimeout(() => { copy.textContent = "Copy"; }, 2000);
  }, { "aria-live": "polite" });
  // A visitor who closes the sheet has meant to.
  const offer = () => navigator.share(/^https?:\S+$/.test(value) ? { url: value } : { text: value }).catch((error) => error.name === "AbortError" || toast(error));
  return h("div", { class: "copy-field" }, input, copy, "share" in navigator && button("Share", offer, { class: "button primary" }));
}

/**
 * @param {string} label
 * @param {string[]} rows
 */
export function qrCode(label, rows) {
  const d = rows.flatMap((row, y) => [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`));
  const side = rows.length + 8;
  return svg("svg", { class: "qr", viewBox: `-4 -4 ${side} ${side}`, role: "img", "aria-label": label }, svg("path", { d: d.join("") }));
}

/** @param {Link} link */
export function localWarning({ local }) {
  return local && h("p", { class: "warning" },
    "This link works only on this computer. To let others in, start the server with ", h("code", {}, "--listen 0.0.0.0"), ".");
}

export class Invitation {
  #joined = h("p", { class: "joined" });

  /** @param {Link} link */
  constructor(link) {
    this.element = h("section", { class: "invitation card", "aria-label": "Invitation" },
      h("h2", {}, "Invite a friend"),
      h("p", { class: "quiet" }, "Send the link or show the code. The first to accept takes the seat."),
      copyField("Invitation link", link.url),
      qrCode("QR code of the invitation", link.qr),
      localWarning(link),
      this.#joined,
    );
  }

  /**
   * It keeps its size when the friend comes, so that no ship moves under a finger.
   * @param {Player} guest
   */
  draw({ seated, name }) {
    set(this.element, { "data-accepted": seated });
    fill(this.#joined, seated && `${name} has joined.`);
  }
}

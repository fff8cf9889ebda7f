// Links to hand to others.

/** @import { Link } from "../types.js" */
import { button, h, svg, toast } from "../lib/dom.js";

/**
 * @param {string} label
 * @param {string} url
 */
export function linkField(label, url) {
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "text", readonly: true, value: url, "aria-label": label, focus: () => input.select() });
  const copy = button("Copy", async () => {
    input.select();
    // Over plain HTTP there is no `navigator.clipboard`, but the older command still works.
    const copied = await navigator.clipboard?.writeText(url).then(() => true, () => false) || document.execCommand("copy");
    if (!copied) return toast("The link is selected: copy it from there.");
    copy.focus();
    copy.textContent = "Copied";
    setTimeout(() => { copy.textContent = "Copy"; }, 2000);
  }, { "aria-live": "polite" });
  return h("div", { class: "link-field" }, input, copy);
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

/** @param {Link} invitation */
export function invitationCard(invitation) {
  return h("section", { class: "invitation card" },
    h("h2", {}, "Invite a friend"),
    h("p", { class: "quiet" }, "Send the link or show the code. The first to accept takes the seat."),
    linkField("Invitation link", invitation.url),
    qrCode("QR code of the invitation", invitation.qr),
    localWarning(invitation),
  );
}

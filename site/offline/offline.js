// Has the browser keep the site, and offers each new version.

import { announcer } from "../announce.js";
import { button, h } from "../lib/dom.js";

export async function workOffline() {
  const announce = announcer();
  try {
    const { serviceWorker } = navigator, registration = await serviceWorker.register("service-worker.js");
    let isKept = serviceWorker.controller !== null;
    const offer = () => {
      const { waiting, active } = registration;
      if (waiting && active) announce(h("span", {}, "A new version is ready. Your games stay."), button("Update", () => waiting.postMessage(null), { class: "button small" }));
    };
    const follow = () => registration.installing?.addEventListener("statechange", offer);
    registration.addEventListener("updatefound", follow);
    follow();
    offer();
    // The old version's files are gone now, in every tab.
    serviceWorker.addEventListener("controllerchange", () => isKept ? location.reload() : (isKept = true));
    // On a phone an installed site is seldom opened afresh.
    document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
  } catch {
    // Over plain HTTP, or with storage blocked, the site works only while it can be reached.
  }
}

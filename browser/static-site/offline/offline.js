// Has the browser keep the site, and offers each new version.

import { announcer } from "../announce.js";
import { isAllStored } from "../games/store.js";
import { button, h, toast } from "../../page/lib/dom.js";

export async function workOffline() {
  const announce = announcer();
  try {
    const { serviceWorker } = navigator, registration = await serviceWorker.register("service-worker.js");
    const update = () => {
      if (!isAllStored()) return toast("Updating now would lose the moves that could not be stored.");
      // Another tab may have taken it already. This one went on with its own version, so that it lost nothing.
      if (!registration.waiting) return location.reload();
      serviceWorker.addEventListener("controllerchange", () => location.reload());
      registration.waiting.postMessage(null);
    };
    const offer = () => registration.waiting && registration.active
      && announce(h("span", {}, "A new version is ready. Your games and files stay."), button("Update", update, { class: "button small" }));
    const follow = () => registration.installing?.addEventListener("statechange", offer);
    registration.addEventListener("updatefound", follow);
    follow();
    offer();
    // On a phone an installed site is seldom opened afresh.
    document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
  } catch {
    // Over plain HTTP, or with storage blocked, the site works only while it can be reached.
  }
}

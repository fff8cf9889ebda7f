// The way in to the workbench, which is fetched only when it is opened.

/** @import { Workbench } from "../../page/lib/api.js" */
import { go } from "../../page/lib/navigation.js";
import { Refusal } from "../../page/lib/refusal.js";
import { host } from "../../page/host.js";

/** @type {File[]} Those that another screen was given. */
let brought = [];
let failures = 0;

/** @type {Workbench} */
export const workbench = {
  async screen(visit) {
    // A browser remembers that an import has failed, so the next try needs another address.
    const address = new URL(`marking/workbench.js${failures ? `?${failures}` : ""}`, import.meta.url).href;
    /** @type {typeof import("./screen.js")} */
    const { screen } = await import(address).catch(() => {
      failures += 1;
      throw new Refusal({ code: "unreachable", message: "the workbench needs the network when it is first used, so connect and try again" });
    });
    return screen(visit, brought.splice(0));
  },
  open(files) {
    brought = files;
    go(host.address("workbench"));
  },
};

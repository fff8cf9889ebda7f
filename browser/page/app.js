// Chooses the screen for the address.

/** @import { Visit } from "./lib/navigation.js" */
import { host } from "./host.js";
import { byId, setTitle } from "./lib/dom.js";
import { go } from "./lib/navigation.js";
import { guardDoublePresses } from "./lib/presses.js";
import { notice, trouble } from "./parts/notice.js";
import { analysis } from "./screens/analysis.js";
import { daily } from "./screens/daily.js";
import { game } from "./screens/game.js";
import { tendencies } from "./screens/tendencies.js";
import { home } from "./screens/home.js";
import { join } from "./screens/join.js";
import { progress } from "./screens/progress.js";
import { record, review } from "./screens/review.js";
import { moveSeats } from "./screens/seats.js";
import { students } from "./screens/students.js";

/** @type {Map<string, (visit: Visit) => HTMLElement | Promise<HTMLElement>>} */
const SCREENS = new Map(Object.entries({
  "": home, game, daily, review, record, analysis, students, habits: tendencies, progress,
  ...host.isShared && { join, seats: moveSeats },
  ...host.workbench && { workbench: host.workbench.screen, teacher: host.workbench.teacher },
}));

const main = byId("screen");
let visit = new AbortController();

for (const link of document.querySelectorAll("[data-route]")) {
  link.setAttribute("href", host.address(link.getAttribute("data-route") ?? ""));
}

async function show() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [name = "", id = ""] = host.route().split("/");
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("data-route") === name ? "page" : null;
  }
  setTitle("");
  let screen;
  try {
    screen = await (SCREENS.get(name)?.({ id, signal }) ?? notice("Nothing here", "This address leads to open water."));
  } catch (error) {
    screen = trouble(error);
  }
  if (!signal.aborted) main.replaceChildren(screen);
}

addEventListener("popstate", async ({ isTrusted }) => {
  // A screen with steps of its own may take Back and Forward for itself.
  if (isTrusted && !dispatchEvent(new Event("step", { cancelable: true }))) return;
  await show();
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
});

guardDoublePresses();

addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const plain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (link && plain && link.origin === location.origin && !link.hasAttribute("download") && !link.target) {
    event.preventDefault();
    go(link.href);
  }
});

void show();

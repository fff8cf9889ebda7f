// Chooses the screen for the address.

/** @import { Visit } from "./lib/navigation.js" */
import { byId, setTitle } from "./lib/dom.js";
import { go } from "./lib/navigation.js";
import { notice, trouble } from "./parts/notice.js";
import { analysis } from "./screens/analysis.js";
import { game } from "./screens/game.js";
import { habits } from "./screens/habits.js";
import { home } from "./screens/home.js";
import { join } from "./screens/join.js";
import { progress } from "./screens/progress.js";
import { review } from "./screens/review.js";
import { moveSeats } from "./screens/seats.js";
import { students } from "./screens/students.js";

/** @type {Map<string, (visit: Visit) => HTMLElement | Promise<HTMLElement>>} */
const SCREENS = new Map(Object.entries({ "": home, game, join, review, analysis, students, habits, progress, seats: moveSeats }));

const main = byId("screen");
let visit = new AbortController();

async function show() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [, name = "", id = ""] = location.pathname.split("/");
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === location.pathname ? "page" : null;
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

addEventListener("popstate", async () => {
  await show();
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
});

addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const plain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (link && plain && link.origin === location.origin && !link.hasAttribute("download")) {
    event.preventDefault();
    go(link.href);
  }
});

void show();

// What must always be in view: how the game stands, the clock, and the things to do next.

/** @import { GameState } from "../lib/live-game.js" */
/** @import { Status } from "../lib/status.js" */
import { fill, h, measure, set, setTitle } from "../lib/dom.js";
import { gameStatus } from "../lib/status.js";

/** Seconds at which the clock turns urgent. */
const HURRY = 10;

export class Banner {
  #headline = h("h1");
  #earlier = h("span", { class: "earlier" });
  #latest = h("span");
  #clock = h("span", { class: "clock", role: "timer", hidden: true });
  #warning = h("span", { class: "unseen", role: "alert" });
  actions = h("div", { class: "actions" });
  element = h("div", { class: "banner" },
    h("div", { class: "words", role: "status" }, this.#headline, h("p", {}, this.#earlier, " ", this.#latest)),
    this.#clock, this.#warning, this.actions);

  constructor() {
    // Whatever is scrolled to must stop short of the banner.
    new ResizeObserver(() => measure(document.body, { "banner-height": this.element.offsetHeight })).observe(this.element);
  }

  /** @param {Status} status */
  say({ headline, earlier, latest, tone }) {
    fill(this.#headline, headline);
    fill(this.#earlier, earlier);
    fill(this.#latest, latest);
    set(this.element, { "data-tone": tone });
  }

  /** @param {GameState} state */
  draw(state) {
    const status = gameStatus(state), { headline, tone } = status;
    this.say(status);
    set(this.element, { "data-over": Boolean(state.update.ending), "data-volleys": state.welcome.rules.has_volleys });
    setTitle(tone === "act" && state.update.turn ? `● ${headline}` : headline);
    this.tick(state);
  }

  /** @param {GameState} state */
  tick({ actor, update: { turn }, heardAt, online }) {
    // Without a server the clock may have stopped, so none is shown.
    const left = online ? turn?.milliseconds_left ?? null : null;
    const seconds = Math.max(0, Math.ceil(((left ?? 0) - (performance.now() - heardAt)) / 1000));
    const hurry = left !== null && seconds <= HURRY && turn?.side === actor;
    set(this.#clock, { hidden: left === null, "data-hurry": hurry });
    fill(this.#clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
    fill(this.#warning, hurry && "Time is running out.");
  }
}

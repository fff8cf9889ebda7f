// The daily challenge: one fleet for everybody, to be sunk in as few shots as can be.

/** @import { Daily, Performance } from "../types.js" */
/** @import { Visit } from "../lib/navigation.js" */
/** @import { Status } from "../lib/status.js" */
import { host } from "../host.js";
import { ask } from "../lib/api.js";
import { attemptOn, dateOf, keepAttempt, streak, today } from "../lib/daily-log.js";
import { button, fill, h, set, setTitle, toast } from "../lib/dom.js";
import { enact } from "../lib/moments.js";
import { go, keepFresh, rewrite } from "../lib/navigation.js";
import { settle } from "../lib/presses.js";
import { Queue } from "../lib/queue.js";
import { howToFire } from "../lib/status.js";
import { count, signed, tellShot } from "../lib/words.js";
import { Aim } from "../parts/aim.js";
import { Banner } from "../parts/banner.js";
import { soundSwitch } from "../parts/fields.js";
import { figure } from "../parts/figure.js";
import { copyField } from "../parts/share.js";
import { Waters } from "../parts/waters.js";

const TITLE = "Daily challenge";

/** The way in, for the home screen. */
export function dailyCard() {
  const day = today(), { cells, done } = attemptOn(day);
  return h("a", { class: "daily-card card", href: host.address("daily") },
    h("span", { class: "words" }, h("strong", {}, TITLE), h("span", { class: "quiet" }, tellStreak(day) || "One fleet for everybody")),
    h("span", { class: "chip", "data-tone": done ? "won" : "act" }, done ? count(cells.length, "shot") : cells.length > 0 ? "Go on" : "New today"),
  );
}

/** @param {Visit} visit */
export async function daily({ signal }) {
  setTitle(TITLE);
  // A reload keeps to a challenge that was begun before midnight.
  const begun = history.state?.day, day = begun === today() - 1 && !attemptOn(begun).done ? begun : today();
  return new Challenge(day, await ask({ type: "daily", day, cells: attemptOn(day).cells }, signal), signal).element;
}

class Challenge {
  #banner = new Banner();
  #result = h("section", { class: "result card", "aria-label": "Your score", hidden: true });
  #toToday = h("a", { class: "button", href: host.address("daily") }, "Today’s challenge");
  #shots = new Queue();
  /** @type {Set<string>} Cells fired at and not yet answered. */
  #flying = new Set();
  #day;
  #position;
  #signal;
  #waters;
  #aim;

  /**
   * @param {number} day
   * @param {Daily} position
   * @param {AbortSignal} signal
   */
  constructor(day, position, signal) {
    this.#day = day;
    this.#position = position;
    this.#signal = signal;
    this.#waters = new Waters(position.rules, "Enemy waters", (cell, means) => this.#aim.pick(cell, means));
    this.#aim = new Aim("aim.daily", false, { fire: ([cell = ""]) => this.#fire(cell), redraw: () => this.#draw(), focus: () => this.#waters.board.focus() });
    this.element = h("div", { class: "game", "data-phase": "daily" },
      h("div", { class: "play" }, this.#banner.element, this.#result, h("div", { class: "stage" }, this.#waters.element)),
      h("aside", { class: "sidebar card", "aria-label": "About the challenge" },
        h("div", {}, h("h2", {}, dateOf(day)), h("p", { class: "quiet" },
          "Everybody has the same fleet today, and nobody shoots back. Sink it in as few shots as you can. ",
          "Par is what best play takes on average. Shots lost are what your choices added to that, whatever your luck.")),
        soundSwitch(),
      ),
    );
    this.#draw();
    keepFresh(() => this.#draw(), signal);
  }

  /** @param {string} cell */
  #fire(cell) {
    if (history.state?.day !== this.#day) rewrite(location.href, { day: this.#day });
    this.#flying.add(cell);
    this.#draw();
    void this.#shots.run(async () => {
      // Another tab may have fired meanwhile.
      const { cells: earlier, done } = attemptOn(this.#day), cells = done ? earlier : [...new Set([...earlier, cell])];
      const wasOver = this.#position.record !== null;
      this.#position = await ask({ type: "daily", day: this.#day, cells });
      const isOver = this.#position.record !== null, isKept = keepAttempt(this.#day, { cells, done: isOver });
      if (!isKept && cells.length === 1) toast("This browser will not store your shots, so keep this page open.");
      if (isOver && !wasOver) enact(this.#banner.element, "won");
    }).catch(toast).then(() => {
      this.#flying.delete(cell);
      if (!this.#signal.aborted) this.#draw();
    });
  }

  #draw() {
    const { shots, wrecks, record } = this.#position, isOver = record !== null;
    // Yesterday's can still be finished, and none before it.
    const age = today() - this.#day, isOpen = !isOver && age <= 1;
    this.#aim.draw({ number: this.#day, wanted: Number(isOpen), spent: [...shots.map((shot) => shot.at), ...this.#flying] });
    this.#waters.draw(
      { title: age <= 0 ? "Today’s fleet" : age === 1 ? "Yesterday’s fleet" : "An earlier fleet", fleet: null, wrecks, sunk: wrecks.map((ship) => ship.name), shots, latest: shots.slice(-1), place: "far", isUnderFire: isOpen },
      { aimed: [...this.#aim.cells, ...this.#flying], active: isOpen },
    );
    this.#banner.say(this.#status());
    set(this.#banner.element, { "data-over": isOver });
    fill(this.#banner.actions, age > 0 && this.#toToday, isOpen && this.#aim.trigger);
    if (isOver && this.#result.hidden) void this.#score(record);
  }

  /** @returns {Status} */
  #status() {
    const { shots, record } = this.#position, last = shots.at(-1);
    if (record !== null) return { headline: `Sunk in ${count(shots.length, "shot")}`, latest: `${tellStreak(this.#day)}.${today() > this.#day ? "" : " A new fleet comes at midnight."}`, tone: "won" };
    return { headline: TITLE, latest: last ? `${tellShot("You", last)}.` : `Sink the fleet in as few shots as you can. ${howToFire(1)}`, tone: "act" };
  }

  /** @param {string} record */
  async #score(record) {
    fill(set(this.#result, { hidden: false }), h("p", { class: "quiet" }, "Working out your score…"));
    scrollTo(0, 0);
    const review = await ask({ type: "review-record", record }, this.#signal).catch((refusal) => refusal);
    /** @type {Performance | undefined} */
    const performance = review.performance?.one;
    settle(this.#result);
    if (!performance) return void fill(this.#result, h("p", { class: "warning" }, review.message), button("Try again", () => this.#score(record)));
    const { shots, par, shots_lost, luck } = performance;
    const line = `Battleship ${dateOf(this.#day)}: ${count(shots, "shot")}, par ${par}, ${shots_lost} lost. ${tellStreak(this.#day)}.`;
    fill(this.#result,
      h("dl", {}, figure("Shots", String(shots)), figure("Par", par), figure("Shots lost", shots_lost), figure("Luck", signed(luck))),
      copyField("Your score, to share", `${line} ${new URL(host.address("daily"), location.href)}`),
      button("Review the shots", () => go(host.address("record"), "pushState", { record })),
    );
  }
}

/** @param {number} day */
function tellStreak(day) {
  const days = streak(day);
  return days > 0 ? `Streak: ${count(days, "day")}` : "";
}

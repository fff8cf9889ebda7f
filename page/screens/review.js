// A finished game, shot by shot, against the odds.

/** @import { JudgedShot, Performance, Review, Seat, Side, Summary } from "../types.js" */
/** @import { Visit } from "../lib/navigation.js" */
import { ask } from "../lib/api.js";
import { SIDES, other } from "../lib/cells.js";
import { button, fill, h, reveal, set, setTitle, toast } from "../lib/dom.js";
import { LiveGame } from "../lib/live-game.js";
import { seatAt } from "../lib/memory.js";
import { capital, count, nameOf, outcomeOf, rulesTitle, tellEnding } from "../lib/words.js";
import { Board, withWrecks } from "../parts/board.js";
import { Chart } from "../parts/chart.js";
import { segments } from "../parts/fields.js";
import { notice, trouble, waiting } from "../parts/notice.js";
import { Rematch } from "../parts/rematch.js";
import { Stepper } from "../parts/stepper.js";

/** @param {Visit} visit */
export function review({ id, signal }) {
  setTitle("Review");
  const root = h("div", {}, waiting("Working out the odds of every shot…"));
  const asked = Promise.all([ask(`games/${id}/review`, { signal }), ask(`games/${id}`, { signal })]);
  void asked.then(([game, summary]) => present(id, game, summary, signal), trouble).then((screen) => fill(root, screen));
  return root;
}

/**
 * @param {string} id
 * @param {Review} game
 * @param {Summary} summary
 * @param {AbortSignal} signal
 */
function present(id, game, { shared }, signal) {
  const seat = seatAt(id), you = seat && !shared ? seat.side : null;
  const shotsOf = (/** @type {Side} */ side) => game.shots.filter((shot) => shot.by === side);
  const sides = SIDES.filter((side) => game.performance[side]);
  const opening = sides.find((side) => side === you) ?? sides[0];
  if (!opening || !game.ending) return notice("Nothing to review", "This game ended before the first shot.");
  let shooter = opening;

  const board = new Board(game.rules, "The odds before the shot");
  const verdict = h("div", { class: "verdict", role: "status" });
  const stepper = new Stepper("shot", draw, signal);
  const whose = segments("Shots by", "shooter", sides.map((side) => [side, nameOf(game.players[side])]), shooter);
  const charts = makeCharts(sides.map((side) => ({ side, shots: shotsOf(side) })), (index) => stepper.seek(index));
  const workbench = h("div", { class: "study-board" }, whose, board.element, h("div", { class: "readout" }, stepper.element, verdict));
  whose.addEventListener("change", () => show(other(shooter), 0));

  /**
   * @param {Side} side
   * @param {number} index
   */
  function show(side, index) {
    shooter = side;
    for (const radio of whose.querySelectorAll("input")) radio.checked = radio.value === side;
    stepper.seek(index, shotsOf(side).length);
  }

  /** @param {number} index */
  function draw(index) {
    const shots = shotsOf(shooter), judged = shots[index];
    if (!judged) return;
    const { shot, odds, percent, best, best_odds, best_percent, heat, labels, wrecks, event, fault } = judged;
    // A volley is judged by the odds before all of it.
    const earlier = shots.filter((old) => old.event < event).map((old) => old.shot);
    const fleet = game.fleets[other(shooter)]?.map((ship) => ({ ...ship, look: "revealed" })) ?? null;
    const better = best_percent === percent ? `${best} had a shade more.` : `The best was ${best}, at ${best_percent}.`;
    board.draw({ ships: withWrecks(fleet, wrecks), shots: earlier, odds: heat, labels, best, aimed: [shot.at] });
    fill(set(verdict, { "data-fault": fault }),
      h("p", {}, h("strong", {}, `${index + 1}. ${shot.at}: ${outcomeOf(shot)}`), " ", h("span", { class: "chip", "data-tone": fault ? "warn" : "won" }, capital(judged.verdict))),
      h("p", { class: "quiet" }, `Its chance was ${percent}. `, best_odds > odds ? better : "Nothing had more."),
    );
    for (const chart of charts) chart.point(index);
  }

  /**
   * @param {Side} side
   * @param {Performance} performance
   */
  function card(side, { shots, hits, expected_hits, skill_percent, luck_in_hits, costliest }) {
    const { hints } = game.players[side];
    const jumps = shotsOf(side).flatMap(({ number, shot }, index) => !costliest.includes(number) ? [] : button(`${index + 1}. ${shot.at}`, () => {
      show(side, index);
      reveal(workbench);
    }, { class: "button small" }));
    return h("section", { class: "performance card" },
      h("h2", { class: `series-${side}` }, nameOf(game.players[side])),
      h("dl", {}, figure("Skill", skill_percent), figure("Luck", luck_in_hits.replace("-", "−"))),
      h("p", { class: "quiet" }, `${count(hits, "hit")} in ${count(shots, "shot")}, ${expected_hits.toFixed(1)} expected.`, hints > 0 && ` Took ${count(hints, "hint")}.`),
      jumps.length > 0 && h("div", {}, h("p", { class: "label" }, "Costliest shots"), h("div", { class: "actions" }, ...jumps)),
    );
  }

  show(shooter, 0);
  const { headline, detail } = tellEnding(game.ending, game.players, you);
  return h("div", {}, seat && rematchBar(seat, signal), h("div", { class: "study" },
    h("header", {},
      h("div", {}, h("h1", {}, "Review"), h("p", { class: "lead" }, `${rulesTitle(game.rules)}. ${headline}. ${detail}`)),
      h("div", { class: "actions" },
        h("a", { class: "button", href: `/game/${id}` }, "Back to the game"),
        h("a", { class: "button", href: `/api/games/${id}/record`, download: true, "aria-label": "Download the record" }, "Download"),
      ),
    ),
    workbench,
    h("div", { class: "study-side" },
      game.warning && h("p", { class: "warning" }, game.warning),
      h("div", { class: "pair" }, ...sides.map((side) => game.performance[side] && card(side, game.performance[side]))),
      h("div", { class: "card" }, ...charts.map((chart) => chart.element)),
      h("p", { class: "note" },
        "Each square shows its chance of a hit, in percent, if every layout is as likely. The sight marks the shot and the frame the best one. ",
        "Skill is the odds taken as a share of the best on offer. Luck is the hits got less the hits expected."),
    ),
  ));
}

/**
 * A player who is reading the review is still at the game, and can be offered a rematch.
 * @param {Seat} seat
 * @param {AbortSignal} signal
 */
function rematchBar(seat, signal) {
  if (signal.aborted) return null;
  const bar = h("div", { class: "rematch-bar", hidden: true });
  const live = new LiveGame(seat.id, seat, {
    changed(state) {
      const { rematch_offer, rematch_declined, rematch: agreed } = state.update;
      set(bar, { hidden: !(rematch_offer || rematch_declined || agreed), "data-urgent": rematch_offer === other(seat.side) });
      rematch.draw(state);
    },
    refused: toast,
  }, signal);
  const rematch = new Rematch(seat, live);
  return fill(bar, rematch.note, h("div", { class: "actions" }, ...rematch.buttons));
}

/**
 * @param {string} name
 * @param {string} value
 */
function figure(name, value) {
  return h("div", {}, h("dt", { class: "label" }, name), h("dd", {}, value));
}

/**
 * @param {{side: Side, shots: JudgedShot[]}[]} players
 * @param {(index: number) => void} seek
 */
function makeCharts(players, seek) {
  const lines = (/** @type {"skill" | "luck"} */ measure) => players.map(({ side, shots }) => ({ side, values: shots.map((shot) => shot[measure]) }));
  const reach = Math.ceil(Math.max(1, ...lines("luck").flatMap(({ values }) => values.map(Math.abs))));
  return [
    new Chart("Skill so far", lines("skill"), { low: 0, high: 1, label: (share) => `${share * 100}%` }, seek),
    new Chart("Luck so far, in hits", lines("luck"), { low: -reach, high: reach, label: (hits) => `${hits > 0 ? "+" : hits < 0 ? "−" : ""}${Math.abs(hits)}` }, seek),
  ];
}

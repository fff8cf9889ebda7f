// A game, shot by shot, against the odds.

/** @import { JudgedShot, Opened, Performance, Retried, Retry, Review, Rules, Seat, Ship, Side, Summary } from "../types.js" */
/** @import { Visit } from "../lib/navigation.js" */
import { host } from "../host.js";
import { ask, options } from "../lib/api.js";
import { SIDES, other } from "../lib/cells.js";
import { button, fill, h, reveal, set, setTitle, toast } from "../lib/dom.js";
import { bytesOf, decode, filePicker } from "../lib/files.js";
import { LiveGame } from "../lib/live-game.js";
import { seatAt } from "../lib/memory.js";
import { go } from "../lib/navigation.js";
import { settle } from "../lib/presses.js";
import { capital, count, outcomeOf, rulesTitle, signed, tellEnding } from "../lib/words.js";
import { Board, withWrecks } from "../parts/board.js";
import { Chart } from "../parts/chart.js";
import { segments } from "../parts/fields.js";
import { figure } from "../parts/figure.js";
import { notice, trouble, waiting } from "../parts/notice.js";
import { Practice } from "../parts/practice.js";
import { Rematch } from "../parts/rematch.js";
import { Stepper } from "../parts/stepper.js";

/**
 * Where a review comes from.
 * @typedef {object} Origin
 * @property {Seat | null} seat
 * @property {Side | null} you
 * @property {(retry: Retry) => Promise<Retried>} retry
 * @property {HTMLElement[]} actions
 */

/** @param {Visit} visit */
export function review({ id, signal }) {
  return whenReady(async () => {
    const [game, { shared }] = await Promise.all([ask({ type: "review", id }, signal), ask({ type: "summary", id }, signal)]);
    const seat = seatAt(id);
    const actions = [
      h("a", { class: "button", href: host.address(`game/${id}`) }, "Back to the game"),
      h("a", { class: "button", ...host.recordLink(id), "aria-label": "Download the record" }, "Download"),
    ];
    return present(game, { seat, you: seat && !shared ? seat.side : null, retry: (retry) => ask({ type: "retry", id, retry }), actions }, signal);
  });
}

/**
 * The review of a file, which the browser keeps with the address.
 * @param {Visit} visit
 */
export function record({ signal }) {
  /** @type {Opened | null} */
  const opened = history.state;
  return whenReady(async () => {
    const opener = recordOpener((await options()).limits.upload, "button");
    if (opened?.record === undefined) return notice("Open a record", "Choose the file of a game, to see its review.", opener);
    const retry = (/** @type {Retry} */ retry) => ask({ type: "retry-record", ...opened, ...retry });
    return ask({ type: "review-record", ...opened }, signal).then(
      (game) => present(game, { seat: null, you: null, retry, actions: [opener] }, signal),
      (refusal) => notice("That record was not opened", refusal.message, opener),
    );
  });
}

/**
 * @param {number} limit In bytes.
 * @param {string} look
 */
export function recordOpener(limit, look = "quiet") {
  const picker = filePicker(([file]) => file && bytesOf(file, limit).then(decode).then((record) => go(host.address("record"), "pushState", { record }), toast));
  return h("label", { class: `opener ${look}` }, picker, "Open a record");
}

/** @param {() => Promise<HTMLElement>} make */
function whenReady(make) {
  setTitle("Review");
  const root = h("div", {}, waiting("Working out the odds of every shot…"));
  void make().catch(trouble).then((screen) => fill(root, screen));
  return root;
}

/**
 * @param {Review} game
 * @param {Origin} origin
 * @param {AbortSignal} signal
 */
function present(game, { seat, you, retry, actions }, signal) {
  const shotsOf = (/** @type {Side} */ side) => game.shots.filter((shot) => shot.by === side);
  const sides = SIDES.filter((side) => game.performance[side]);
  const opening = sides.find((side) => side === you) ?? sides[0];
  if (!opening) return notice("Nothing to review", "No shot was fired in this game.");
  let shooter = opening;
  const titleOf = (/** @type {Side} */ side) => side === you ? "You" : game.players[side].title;

  const board = new Board(game.rules, "The odds before the shot", (cell) => practice.attempt(cell));
  const verdict = h("div", { class: "verdict", role: "status" });
  const practice = new Practice(retry, board, verdict, (number) => jump(number), () => stepper.seek(at));
  let at = 0;
  const stepper = new Stepper("shot", draw, signal);
  const whose = segments("Shots by", "shooter", sides.map((side) => [side, titleOf(side)]), shooter);
  const charts = makeCharts(sides.map((side) => ({ side, shots: shotsOf(side) })), (index) => stepper.seek(index));
  const workbench = h("div", { class: "study-board" }, sides.length > 1 && whose, board.element, h("div", { class: "readout" }, stepper.element, verdict, practice.actions));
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
    const { shot, percent, advised, heat, labels, wrecks, event, fault, why, squares } = judged;
    // A volley is judged by the odds before all of it.
    const earlier = shots.filter((old) => old.event < event).map((old) => old.shot);
    const volley = shots.filter((old) => old.event === event && old !== judged).map((old) => old.shot.at);
    const fleet = game.fleets[other(shooter)]?.map((ship) => ({ ...ship, look: "revealed" })) ?? null;
    const known = { ships: withWrecks(null, wrecks), shots: earlier, volley };
    board.draw({ ...known, ships: withWrecks(fleet, wrecks), odds: heat, labels, best: [advised], spoken: squares, aimed: [shot.at] });
    fill(set(verdict, { "data-fault": fault }),
      h("p", {}, h("strong", {}, `${index + 1}. ${shot.at}: ${outcomeOf(shot)}`), " ", h("span", { class: "chip", "data-tone": fault ? "warn" : "won" }, capital(judged.verdict))),
      h("p", { class: "quiet" }, `Its chance was ${percent}. ${why}`),
    );
    at = index;
    practice.offer(judged, known);
    for (const chart of charts) chart.point(index);
  }

  /** @param {number} number That of a shot in the whole game. */
  function jump(number) {
    const side = game.shots[number - 1]?.by ?? shooter;
    show(side, shotsOf(side).findIndex((shot) => shot.number === number));
    reveal(workbench);
  }

  /**
   * @param {Side} side
   * @param {Performance} performance
   */
  function card(side, { shots_lost, luck, account, costliest }) {
    const { hints } = game.players[side];
    const jumps = costliest.flatMap((number) => {
      const judged = game.shots[number - 1];
      return judged ? button(`${judged.shot.at} · ${judged.shots_lost.toFixed(2)}`, () => jump(number), { class: "button small" }) : [];
    });
    const ships = game.fleets[side];
    return h("section", { class: "performance card" },
      h("h2", { class: `series-${side}` }, titleOf(side)),
      h("dl", {}, figure("Shots lost", shots_lost), figure("Luck", signed(luck))),
      h("p", { class: "quiet" }, account, hints > 0 && ` Took ${count(hints, "hint")}.`),
      jumps.length > 0 && h("div", {}, h("p", { class: "label" }, "Costliest shots"),
        h("div", { class: "actions" }, ...jumps, button("Practise these", () => practice.begin(costliest), { class: "button small primary" }))),
      ships && fleetRating(game.rules, ships, signal),
    );
  }

  // The address may name a shot.
  const named = Number(location.hash.slice(1));
  if (game.shots[named - 1]) jump(named);
  else show(shooter, 0);
  const { headline, detail } = game.ending ? tellEnding(game.ending, you) : { headline: "Unfinished", detail: "" };
  return h("div", {}, seat && rematchBar(seat, signal), h("div", { class: "study review" },
    h("header", {},
      h("div", {}, h("h1", {}, "Review"), h("p", { class: "lead" }, `${rulesTitle(game.rules)}. ${headline}. ${detail}`)),
      h("div", { class: "actions" }, ...actions),
    ),
    workbench,
    h("div", { class: "study-side" },
      game.warning && h("p", { class: "warning" }, game.warning),
      h("div", { class: "pair" }, ...sides.map((side) => game.performance[side] && card(side, game.performance[side]))),
      h("div", { class: "card" }, ...charts.map((chart) => chart.element)),
      h("p", { class: "note" },
        "Each square shows its chance of a hit, in percent, if every layout is as likely. The sight marks the shot, the frame the best one, ",
        "and dashes the squares that are spoken of. ", game.measures, " ", seat && h("a", { href: host.address("progress") }, "See your progress")),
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
      const { rematch_offer, rematch_declined, rematch_cancelled, rematch: agreed } = state.update;
      const hidden = !(rematch_offer || rematch_declined || rematch_cancelled || agreed);
      if (bar.hidden && !hidden) settle(bar);
      set(bar, { hidden, "data-urgent": rematch_offer === other(seat.side) });
      rematch.draw(state);
    },
    refused: toast,
  }, signal);
  const rematch = new Rematch(seat, live);
  return fill(bar, rematch.note, rematch.yes);
}

/**
 * It takes seconds, so it waits to be asked for.
 * @param {Rules} rules
 * @param {Ship[]} ships
 * @param {AbortSignal} signal
 */
function fleetRating(rules, ships, signal) {
  const said = h("p", { class: "quiet", role: "status" });
  const rate = button("Rate this fleet", async () => {
    fill(said, "Searching for it, many times over…");
    fill(said, await ask({ type: "rate-fleet", rules: rules.choice, ships }, signal).catch((refusal) => refusal.message));
  }, { class: "button small" });
  return h("div", {}, h("div", { class: "actions" }, rate), said);
}

/**
 * @param {{side: Side, shots: JudgedShot[]}[]} players
 * @param {(index: number) => void} seek
 */
function makeCharts(players, seek) {
  const lost = players.map(({ side, shots }) => {
    let sum = 0;
    return { side, values: shots.map((shot) => (sum += shot.shots_lost)) };
  });
  const luck = players.map(({ side, shots }) => ({ side, values: shots.map((shot) => shot.luck_in_shots) }));
  const reach = (/** @type {{values: number[]}[]} */ lines) => Math.ceil(Math.max(1, ...lines.flatMap(({ values }) => values.map(Math.abs))));
  return [
    new Chart("Shots lost so far", lost, { low: 0, high: reach(lost), label: String }, seek),
    new Chart("Luck so far, in shots", luck, { low: -reach(luck), high: reach(luck), label: (shots) => `${shots > 0 ? "+" : shots < 0 ? "−" : ""}${Math.abs(shots)}` }, seek),
  ];
}

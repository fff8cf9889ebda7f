// A finished game at a glance. The review has the rest.

/** @import { Review, Side } from "../types.js" */
/** @import { GameState } from "../lib/live-game.js" */
import { host } from "../host.js";
import { ask } from "../lib/api.js";
import { SIDES, other } from "../lib/cells.js";
import { button, fill, h } from "../lib/dom.js";
import { shotsBy } from "../lib/live-game.js";
import { recall } from "../lib/memory.js";
import { nameOf, signed, tellShot } from "../lib/words.js";

/**
 * The shots show at once, and the rest when the engine has worked it out.
 * @param {string} id
 * @param {GameState} state
 * @param {AbortSignal} signal
 */
export function story(id, { welcome: { you }, update: { players, ending }, events }, signal) {
  const rows = h("tbody"), turning = h("p"), known = h("p");

  /**
   * @param {Review | null} review
   * @param {string} missing What stands for a figure that there is not.
   */
  function draw(review, missing) {
    fill(rows, ...(you ? [you, other(you)] : SIDES).map((side) => {
      const shots = shotsBy(events, side), performance = review?.performance[side];
      const figures = [shots.length, shots.filter((shot) => shot.outcome !== "miss").length, performance?.shots_lost, performance && signed(performance.luck)];
      return h("tr", {}, h("th", { scope: "row" }, nameOf(side, players, you)), ...figures.map((figure) => h("td", {}, String(figure ?? missing))));
    }));
    if (review) fill(turning, ...turningPoint(id, review, you));
  }

  function load() {
    draw(null, "…");
    fill(turning);
    ask({ type: "review", id }, signal).then((review) => draw(review, "–"), (refusal) => {
      draw(null, "–");
      fill(turning, refusal.message, " ", refusal.isPassing && button("Try again", load, { class: "button small" }));
    });
  }

  load();
  const player = recall("player");
  if (player && you && ending?.winner === other(you) && players[other(you)].learns) {
    // The story is whole without it.
    ask({ type: "known-before", id, player }, signal).then((said) => {
      if (said) fill(known, h("strong", {}, "What Master knew. "), said, " ", h("a", { href: host.address("habits") }, "See all it knows"));
    }, () => {});
  }
  const heads = ["Shots", "Hits", "Shots lost", "Luck"].map((head) => h("th", { scope: "col" }, head));
  return h("section", { class: "story card", "aria-label": "The game at a glance" },
    h("table", {}, h("thead", {}, h("tr", {}, h("td"), ...heads)), rows),
    h("div", { class: "tale" }, turning, known,
      h("p", { class: "quiet" }, "Shots lost are what poorer choices cost. Luck is the shots that chance saved.")),
  );
}

/**
 * @param {string} id
 * @param {Review} review
 * @param {Side | null} you
 */
function turningPoint(id, { shots, players, turning_point }, you) {
  const turning = shots.find(({ number }) => number === turning_point);
  if (!turning) return [];
  const own = shots.filter(({ by }) => by === turning.by), told = tellShot(nameOf(turning.by, players, you), turning.shot);
  return [
    h("strong", {}, "Turning point. "), `${told} with shot ${own.indexOf(turning) + 1} of ${own.length}, and led from then on. `,
    h("a", { href: `${host.address(`review/${id}`)}#${turning.number}` }, "See it"),
  ];
}

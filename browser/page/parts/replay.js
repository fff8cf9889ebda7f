// A game, move by move, with both fleets on show.

/** @import { Replay, Side } from "../types.js" */
import { SIDES, other } from "../lib/cells.js";
import { fill, h } from "../lib/dom.js";
import { outcomeOf, sentence } from "../lib/words.js";
import { Board, withWrecks } from "./board.js";
import { roster } from "./hull.js";
import { Stepper } from "./stepper.js";

/** @param {Side} side */
export function playerName(side) {
  return `Player ${SIDES.indexOf(side) + 1}`;
}

/**
 * @param {Replay} game
 * @param {AbortSignal} signal
 * @param {number} first How many steps have been taken when it appears.
 * @param {(side: Side) => string} nameOf
 */
export function replay({ rules, fleets, steps }, signal, first = 0, nameOf = playerName) {
  const sides = SIDES.map((side) => {
    const label = `${nameOf(side)}’s board`;
    const board = new Board(rules, label), ships = h("ul", { class: "roster", "aria-label": "Ships" });
    const element = h("div", { class: "waters" }, h("header", {}, h("h2", {}, label)), board.element, h("footer", {}, ships));
    return { side, board, ships, element };
  });
  const caption = h("div", { class: "verdict", role: "status" });

  const stepper = new Stepper("move", (taken) => {
    const step = steps[taken - 1];
    for (const { side, board, ships, element } of sides) {
      const incoming = steps.slice(0, taken).filter(({ by }) => by === other(side));
      const shots = incoming.flatMap(({ shot }) => shot ?? []), aimedHere = step?.by === other(side);
      const latest = aimedHere && step.shot ? [step.shot.at] : [];
      const wrecks = incoming.flatMap((shot) => shot.wrecks);
      board.draw({ ships: withWrecks(fleets[side], wrecks), shots, latest });
      fill(ships, ...roster({ ...rules, names_sinkings: true }, wrecks.map(({ name }) => name)));
      element.classList.toggle("under-fire", aimedHere);
    }
    fill(caption,
      h("p", {}, h("strong", {}, step ? `Round ${step.round}, ${nameOf(step.by)}: ${step.typed}` : "Before the first move")),
      h("p", { class: step?.error ? "bad-move" : "quiet" },
        step ? sentence(step.shot ? outcomeOf(step.shot) : step.error ?? "") : "Step through with the buttons or the arrow keys."),
    );
  }, signal);
  stepper.seek(first, steps.length + 1);

  return h("section", { class: "replay card", "aria-label": "The game" },
    h("div", { class: "controls" }, stepper.element, caption),
    h("div", { class: "stage" }, ...sides.map(({ element }) => element)),
  );
}

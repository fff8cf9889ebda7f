// What Master has noticed of this browser's player.

/** @import { Tendencies, Noticed } from "../types.js" */
/** @import { Visit } from "../lib/navigation.js" */
import { ask } from "../lib/api.js";
import { button, fill, h, setTitle, toast } from "../lib/dom.js";
import { player } from "../lib/memory.js";
import { sentence } from "../lib/words.js";
import { Board } from "../parts/board.js";
import { notice } from "../parts/notice.js";
import { Question } from "../parts/question.js";

const TITLE = "What Master knows";

/** @param {Visit} visit */
export async function tendencies({ signal }) {
  const root = h("div", { class: "tendencies" }), body = { player: player() };
  const question = new Question("Keep it", () => ask({ type: "forget-tendencies", ...body }).then(draw, toast));

  /** @param {Noticed} noticed */
  function draw({ tendencies, if_none }) {
    if (tendencies.length === 0) return void fill(root, notice(TITLE, if_none));
    fill(root,
      h("header", {},
        h("div", {}, h("h1", {}, TITLE), h("p", { class: "lead" }, "It learns from the games that you finish against it in this browser.")),
        button("Make it forget", () => question.ask("Make Master forget you? Your games stay.", "Forget")),
      ),
      ...tendencies.map(card),
      question.dialog,
    );
  }

  setTitle(TITLE);
  draw(await ask({ type: "tendencies", ...body }, signal));
  return root;
}

/** @param {Tendencies} tendencies */
function card({ rules, title, sentences, maps }) {
  const figures = maps.map(({ title, odds, labels }) => {
    const board = new Board(rules, title);
    board.draw({ odds, labels });
    return h("figure", {}, h("figcaption", {}, `${title}, %`), board.element);
  });
  return h("section", { class: "card" }, h("h2", {}, sentence(title).slice(0, -1)), h("p", {}, sentences.join(" ")), h("div", { class: "maps" }, ...figures));
}

// Resigning, or cancelling a game whose battle has not begun. Each asks first.

/** @import { TicketedCommand } from "../types.js" */
/** @import { GameState, LiveGame } from "../lib/live-game.js" */
import { button, fill, set, toast } from "../lib/dom.js";
import { Question } from "./question.js";

export class GiveUp {
  /** @type {{label: string, question: string, command: TicketedCommand} | null} What the button offers. */
  #offer = null;
  /** @type {TicketedCommand | undefined} What the open dialog asks about, which must not change under it. */
  #asked;
  #question;
  dialog;
  button = button("Resign", () => this.#ask());

  /** @param {LiveGame} live */
  constructor(live) {
    this.#question = new Question("Keep playing", () => this.#asked && live.command(this.#asked));
    this.dialog = this.#question.dialog;
  }

  /** @param {GameState} state */
  draw({ welcome: { you }, update: { players, ending, may_cancel }, actor }) {
    if (!actor || ending) this.#offer = null;
    else if (may_cancel) this.#offer = { label: "Cancel the game", question: "Cancel this game?", command: { type: "cancel" } };
    else this.#offer = { label: "Resign", question: `Resign ${you ? "this game" : `for ${players[actor].name}`}?`, command: { type: "resign", side: actor } };
    fill(set(this.button, { hidden: !this.#offer }), this.#offer?.label);
    if (this.dialog.open && this.#offer?.command.type !== this.#asked?.type) {
      this.dialog.close();
      if (!ending) toast("The battle has begun, so the game goes on.");
    }
  }

  #ask() {
    this.#asked = this.#offer?.command;
    if (this.#offer) this.#question.ask(this.#offer.question, this.#offer.label);
  }
}

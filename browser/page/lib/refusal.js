// Why something was not done, in a sentence for the visitor.

import { sentence } from "./words.js";

export class Refusal extends Error {
  /** @param {{code: string, message: string, shot?: number}} explanation */
  constructor({ code, message, shot }) {
    super(sentence(message));
    this.code = code;
    this.shot = shot;
  }

  /** Whether the same request may well succeed in a moment. */
  get isPassing() {
    return ["unreachable", "busy", "too-many"].includes(this.code);
  }
}

// Requests to the server.

/** @import { Options } from "../types.js" */
import { sentence } from "./words.js";

export class Refusal extends Error {
  /** @param {{code: string, message: string, shot?: number}} explanation */
  constructor({ code, message, shot }) {
    super(sentence(message));
    this.code = code;
    this.shot = shot;
  }
}

/**
 * Gets `path`, or posts `body` to it. Whatever goes wrong is thrown as a refusal.
 * @param {string} path
 * @param {{body?: object, signal?: AbortSignal}} request
 * @returns {Promise<any>}
 */
export async function ask(path, { body, signal } = {}) {
  const post = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  let response, answer;
  try {
    response = await fetch(`/api/${path}`, { ...post, signal });
    answer = await response.json();
  } catch {
    throw new Refusal({ code: "unreachable", message: "the server cannot be reached" });
  }
  if (!response.ok) throw new Refusal(answer);
  return answer;
}

/** @type {Options | undefined} */
let known;

/** @returns {Promise<Options>} */
export async function options() {
  return (known ??= await ask("options"));
}

// Questions for the engine, wherever it is. Only `host.js` knows that.

/** @import { Message, Options, Request } from "../types.js" */
/** @import { Attributes } from "./dom.js" */
import { host } from "../host.js";

/**
 * @typedef {object} Host
 * @property {(path: string, request?: {body?: object, signal?: AbortSignal}) => Promise<any>} ask Whatever goes wrong is thrown as a refusal.
 * @property {(id: string, listener: Listener, signal: AbortSignal) => Line} connect Opens a game, until the signal aborts.
 * @property {(id: string) => Attributes} recordLink Those of a link that downloads a game's record.
 * @property {(route: string) => string} address That of a screen such as `game/ID`.
 * @property {() => string} route The screen that the address names.
 * @property {boolean} isShared Whether other devices can come to its games.
 * @property {((signal: AbortSignal) => Marking) | null} marking Null where it cannot run a student's program.
 */

/**
 * @typedef {object} Listener
 * @property {() => Request} hello What to say first on each new line.
 * @property {(message: Message) => void} heard
 * @property {() => void} lost
 */

/** @typedef {{send: (request: Request) => boolean}} Line `send` says whether it was open. */
/** @typedef {{card: HTMLElement, results: HTMLElement, mark: (files: File[]) => void}} Marking */

export const { ask } = host;

/** @type {Options | undefined} */
let known;

/** @returns {Promise<Options>} */
export async function options() {
  return (known ??= await ask("options"));
}

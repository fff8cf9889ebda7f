// Requests for the engine, wherever it is. Only `host.js` knows that.

/** @import { FileReport, Message, Options, Request, Response, Submission, TicketedCommand } from "../types.js" */
/** @import { Attributes } from "./dom.js" */
/** @import { Visit } from "./navigation.js" */
import { host } from "../host.js";

/**
 * Among `Responses`, the answer to a request whose type is `Type`.
 * @template {{type: string, answer: unknown}} Responses
 * @template {string} Type
 * @typedef {Extract<Responses, {type: Type}>["answer"]} Answer
 */

/**
 * Whatever goes wrong in a request is thrown as a refusal.
 * @typedef {object} Host
 * @property {<R extends Request>(request: R, signal?: AbortSignal) => Promise<Answer<Response, R["type"]>>} ask
 * @property {(files: Submission) => Promise<FileReport>} checkFiles
 * @property {(id: string, listener: Listener, signal: AbortSignal) => GameConnection} connect Opens a game, until the signal aborts.
 * @property {(id: string) => Attributes} recordLink Those of a link that downloads a game's record.
 * @property {(route: string) => string} address That of a screen such as `game/ID`.
 * @property {() => string} route The screen that the address names.
 * @property {boolean} isShared Whether other devices can come to its games.
 * @property {Workbench | null} workbench Null where it cannot run a student's program.
 */

/**
 * @typedef {object} Listener
 * @property {() => TicketedCommand} hello What to say first on each new connection.
 * @property {(message: Message) => void} heard
 * @property {() => void} lost
 */

/** @typedef {{send: (request: TicketedCommand) => boolean}} GameConnection `send` says whether it was open. */

/**
 * @typedef {object} Workbench
 * @property {(visit: Visit) => Promise<HTMLElement>} screen A student's.
 * @property {(visit: Visit) => Promise<HTMLElement>} teacher The screen for a whole class.
 * @property {(files: File[]) => void} open Goes to the student's screen with these files.
 */

export const { ask } = host;

/** @type {Options | undefined} */
let known;

/** @returns {Promise<Options>} */
export async function options() {
  return (known ??= await ask({ type: "options" }));
}

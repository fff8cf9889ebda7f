// Asking a marker about a class.

/** @import { Answer } from "../../page/lib/api.js" */
/** @import { ClassRequest, ClassResponse } from "../../page/types.js" */
/** @import { newMarker } from "../engine/engine.js" */

/**
 * @template {ClassRequest} R
 * @param {ReturnType<typeof newMarker>} engine
 * @param {R} request
 * @param {AbortSignal} signal Once it has aborted, nothing is asked and no answer is given.
 * @returns {Promise<Answer<ClassResponse, R["type"]>>}
 */
export async function ask(engine, request, signal) {
  /** @type {Blob[]} */
  const blobs = [];
  const text = JSON.stringify(request, (_, value) => value instanceof Blob ? blobs.push(value) - 1 : value);
  signal.throwIfAborted();
  const response = await engine.call("ask_as_teacher", [text, blobs]);
  signal.throwIfAborted();
  return JSON.parse(response).answer;
}

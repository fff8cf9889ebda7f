// What every interpreter starts from: Python's files, and a snapshot of its memory from before any program has run.

import { APP } from "../folder.js";
import { Sandbox } from "./sandbox.js";

/**
 * @typedef {object} Runtime
 * @property {string} script The worker's.
 * @property {Record<string, Blob>} files Pyodide's, by their names.
 * @property {Blob} [snapshot] Starting from it is several times quicker.
 */

/** @type {Promise<Runtime> | undefined} */
let loaded;

/**
 * @param {(share: number) => void} loading Is told how much of it has come.
 * @returns {Promise<Runtime>}
 */
export function runtime(loading) {
  return loaded ??= load(loading).catch((/** @type {Error} */ error) => {
    loaded = undefined;
    throw new Error(`Python could not be started: ${error.message}. Try again.`);
  });
}

/** @param {(share: number) => void} loading */
async function load(loading) {
  let bytes = 0;
  const names = Object.keys(PYODIDE.sizes), total = Object.values(PYODIDE.sizes).reduce((sum, size) => sum + size);
  const fetchFile = async (/** @type {string} */ name) => {
    const blob = await download(`../${PYODIDE.folder}${name}`, (size) => loading((bytes += size) / total));
    if (blob.size !== PYODIDE.sizes[name]) throw new Error("a file was cut short");
    return [name, blob];
  };
  loading(0);
  const [script, files] = await Promise.all([
    download("marking/worker.js", () => {}).then((blob) => blob.text()),
    Promise.all(names.map(fetchFile)).then(Object.fromEntries),
  ]);
  const sandbox = new Sandbox(script), { snapshot, failure } = await sandbox.ask({ files }) ?? {};
  sandbox.end();
  if (!snapshot) throw new Error(failure ?? "its worker did not start");
  return { script, files, snapshot: new Blob([snapshot]) };
}

/**
 * @param {string} path
 * @param {(size: number) => void} came Is told of each part.
 */
async function download(path, came) {
  try {
    const response = await fetch(new URL(path, APP));
    if (!response.ok) throw new Error(response.statusText);
    const counter = new TransformStream({
      transform(part, onward) {
        came(part.length);
        onward.enqueue(part);
      },
    });
    return await new Response(response.body?.pipeThrough(counter)).blob();
  } catch {
    throw new Error("a file did not arrive, and the first marking needs the network");
  }
}

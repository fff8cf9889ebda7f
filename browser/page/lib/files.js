// Files that a visitor chooses, and files that they are given.

import { h } from "./dom.js";

/**
 * @param {File} file
 * @param {number} limit In bytes.
 */
export async function bytesOf(file, limit) {
  if (file.size > limit) throw new Error(`${file.name} is too large: a file may be at most ${limit / 2 ** 20} MiB.`);
  return new Uint8Array(await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read. If it is a folder, take the files inside it.`);
  }));
}

/**
 * Reads UTF-8, or UTF-16 after a byte-order mark, as the command does.
 * @param {Uint8Array} bytes
 */
export function decode(bytes) {
  const mark = String(bytes.subarray(0, 2));
  return new TextDecoder(mark === "255,254" ? "utf-16le" : mark === "254,255" ? "utf-16be" : "utf-8").decode(bytes);
}

/** @param {Uint8Array} bytes */
export function base64(bytes) {
  // A call takes only so many arguments.
  const CHUNK = 1 << 14, parts = [];
  for (let at = 0; at < bytes.length; at += CHUNK) parts.push(Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + CHUNK)));
  return btoa(parts.join(""));
}

/** @param {string} text */
export function fromBase64(text) {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

/**
 * Takes the files that are dropped anywhere, since one that missed its zone would otherwise replace the page.
 * @param {(files: File[], transfer: DataTransfer) => unknown} take
 * @param {AbortSignal} signal
 */
export function takeDrops(take, signal) {
  /** @type {(type: "dragover" | "dragleave" | "drop", then?: typeof take) => void} */
  const on = (type, then) => addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dragging", type === "dragover");
    then?.([...event.dataTransfer.files], event.dataTransfer);
  }, { signal, capture: true });
  on("dragover");
  on("dragleave");
  on("drop", take);
}

/**
 * An unseen control for choosing files, to be put in a label.
 * @param {(files: File[]) => unknown} take
 * @param {import("./dom.js").Attributes} attributes
 */
export function filePicker(take, attributes = {}) {
  const picker = h("input", { type: "file", class: "unseen", ...attributes });
  picker.addEventListener("change", () => {
    if (picker.files?.length) take([...picker.files]);
    // So that the same file, once mended, can be chosen again.
    picker.value = "";
  });
  return picker;
}

/**
 * An address from which `contents` can be downloaded, until the signal aborts.
 * @param {BlobPart} contents
 * @param {AbortSignal} signal
 */
export function downloadOf(contents, signal) {
  // Told that this is text, some browsers would add `.txt` to its name.
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  signal.addEventListener("abort", () => URL.revokeObjectURL(href));
  return href;
}

/**
 * Downloads a file at once.
 * @param {{name: string, contents: Blob | Uint8Array | string}} file A string is in Base64.
 */
export function save({ name, contents }) {
  const bytes = typeof contents === "string" ? fromBase64(contents) : contents instanceof Blob ? contents : new Uint8Array(contents);
  h("a", { href: downloadOf(bytes, AbortSignal.timeout(60_000)), download: name }).click();
}

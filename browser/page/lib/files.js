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
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Promise<string>}
 */
export function decode(bytes) {
  const reader = new FileReader();
  reader.readAsText(new Blob([bytes]));
  return new Promise((resolve) => { reader.onloadend = () => resolve(String(reader.result)); });
}

/** @param {Uint8Array} bytes */
export function base64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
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
 * An address from which `text` can be downloaded, until the signal aborts.
 * @param {string} text
 * @param {AbortSignal} signal
 */
export function downloadOf(text, signal) {
  // Told that this is text, some browsers would add `.txt` to its name.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  signal.addEventListener("abort", () => URL.revokeObjectURL(href));
  return href;
}

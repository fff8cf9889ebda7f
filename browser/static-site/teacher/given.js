// The files and folders that a teacher drops or chooses.

/** @import { Bundle } from "../../page/types.js" */

/** @typedef {[path: string, file: File][]} Given */

const MOST_FILES = 100_000, MOST_GIB = 2;

/**
 * @param {File[]} files
 * @returns {Given}
 */
export function chosen(files) {
  return files.map((file) => [file.webkitRelativePath || file.name, file]);
}

/**
 * It must be called while the drop's event is being handled.
 * @param {DataTransfer} transfer
 * @returns {Promise<Given>}
 */
export async function dropped(transfer) {
  const unread = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (unread.length === 0) return chosen([...transfer.files]);
  /** @type {Given} */
  const given = [];
  for (let entry; given.length <= MOST_FILES && (entry = unread.pop()); ) {
    if (entry.isFile) {
      const file = /** @type {FileSystemFileEntry} */ (entry);
      given.push([entry.fullPath.slice(1), await new Promise((done, fail) => file.file(done, fail))]);
      continue;
    }
    // A folder is listed a part at a time.
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    for (let part; (part = await new Promise((done, fail) => reader.readEntries(done, fail))).length > 0; ) unread.push(...part);
  }
  return given;
}

/**
 * @param {Given} given
 * @returns {Bundle}
 */
export function bundle(given) {
  if (given.length > MOST_FILES) throw new Error(`At most ${MOST_FILES.toLocaleString("en")} files may be given at once.`);
  const blob = new Blob(given.map(([, file]) => file));
  if (blob.size > MOST_GIB * 2 ** 30) throw new Error(`At most ${MOST_GIB} GiB may be given at once.`);
  return { files: given.map(([path, file]) => [path, file.size]), blob };
}

/**
 * The name of the file or folder that was given, for a path in it.
 * @param {string} path
 */
export function topOf(path) {
  return path.replace(/\/.*/s, "");
}

// The games, in IndexedDB. Later releases must go on reading this database.

/** @import { Kept } from "../types.js" */
import { announcer } from "../announce.js";
import { Refusal } from "../lib/refusal.js";

const GAMES = "games", REMEMBERED = "remembered";
const FULL = "This browser’s storage is full, so your latest moves will be lost if you close this page. Free some space, and the next move saves them.";
const BLOCKED = "This browser lets the site store nothing, so a game lasts only until you close this page. You can download its record when it ends.";

/** @type {Map<string, Kept>} Stands in where storage is blocked or full, until the page is closed. */
const unsaved = new Map();
const announce = announcer();

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

function database() {
  return opened ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("battleship", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(GAMES, { keyPath: "id" }).createIndex(REMEMBERED, REMEMBERED);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      // A later release, in another tab, must be able to migrate it.
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
  });
}

/**
 * Does `work` in one transaction, and gives the result of the request that it returns.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(games: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  try {
    const transaction = (await database()).transaction(GAMES, mode), request = work(transaction.objectStore(GAMES));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (error) {
    // A phone may close the database of a page that sleeps.
    opened = undefined;
    throw error;
  }
}

/**
 * @param {string} id
 * @returns {Promise<Kept>}
 */
export async function load(id) {
  const read = () => transact("readonly", (games) => games.get(id));
  const game = unsaved.get(id) ?? await read().catch(read).catch(() => null);
  if (game) return game;
  if (game === null) throw new Refusal({ code: "unreadable", message: "this browser does not let the site read its stored games" });
  throw new Refusal({ code: "no-such-game", message: "there is no such game in this browser" });
}

/**
 * Stores `changed`, unless the first of them is no longer as it was `before`.
 * @param {Kept | undefined} before
 * @param {Kept[]} changed
 * @returns {Promise<boolean>} False if something else has changed the game first.
 */
export async function replace(before, changed) {
  const id = changed[0]?.id ?? "";
  const isCurrent = (/** @type {Kept | undefined} */ stored) => JSON.stringify(unsaved.get(id) ?? stored) === JSON.stringify(before);
  try {
    const stored = await transact("readwrite", (games) => {
      const reading = games.get(id);
      reading.onsuccess = () => isCurrent(reading.result) && changed.forEach((game) => games.put(game));
      return reading;
    });
    if (!isCurrent(stored)) return false;
    changed.forEach((game) => unsaved.delete(game.id));
    if (unsaved.size === 0) announce();
  } catch (error) {
    if (!isCurrent(before)) return false;
    changed.forEach((game) => unsaved.set(game.id, game));
    announce(error instanceof DOMException && error.name === "QuotaExceededError" ? FULL : BLOCKED);
  }
  return true;
}

/**
 * The games that Master remembers, the earliest first.
 * @returns {Promise<Kept[]>}
 */
export async function memories() {
  const stored = await transact("readonly", (games) => games.index(REMEMBERED).getAll()).catch(() => []);
  return [...stored.filter(({ id }) => !unsaved.has(id)), ...[...unsaved.values()].filter((game) => game.remembered)];
}

export async function forgetMemories() {
  for (const game of await memories()) await replace(game, [{ ...game, remembered: null }]);
}

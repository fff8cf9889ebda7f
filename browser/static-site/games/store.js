// The games, in IndexedDB. Later releases must go on reading this database.

/** @import { StoredGame } from "../../page/types.js" */
import { Queue } from "../../page/lib/queue.js";
import { Refusal } from "../../page/lib/refusal.js";
import { announcer } from "../announce.js";

const GAMES = "games", REMEMBERED = "remembered";
const FULL = "This browser’s storage is full, so your latest moves will be lost if you close this page. Free some space, and the next move saves them.";
const BLOCKED = "This browser lets the site store nothing, so a game lasts only until you close this page. You can download its record when it ends.";

/**
 * Stands in where storage is blocked or full, until the page is closed. Each game has what was `stored` when it was last read.
 * @type {Map<string, {game: StoredGame, stored: StoredGame | undefined}>}
 */
let unsaved = new Map();
const writes = new Queue();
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
 * @returns {Promise<StoredGame>}
 */
export async function load(id) {
  const read = () => transact("readonly", (games) => games.get(id));
  const game = unsaved.get(id)?.game ?? await read().catch(read).catch(() => null);
  if (game) return game;
  if (game === null) throw new Refusal({ code: "unreadable", message: "this browser does not let the site read its stored games" });
  throw new Refusal({ code: "no-such-game", message: "there is no such game in this browser" });
}

/**
 * Stores `changed`, unless the first of them is no longer as it was `before`.
 * @param {StoredGame | undefined} before
 * @param {StoredGame[]} changed
 * @returns {Promise<boolean>} False if something else has changed the game first.
 */
export function replace(before, changed) {
  return writes.run(() => write(before, changed));
}

/**
 * Whatever could not be stored before is tried again. Where another tab has stored a game meanwhile, that one counts.
 * @param {StoredGame | undefined} before
 * @param {StoredGame[]} changed
 */
async function write(before, changed) {
  const id = changed[0]?.id ?? "", held = unsaved.get(id), pending = new Map(unsaved), beaten = new Set();
  const isSame = (/** @type {unknown} */ one, /** @type {unknown} */ other) => JSON.stringify(one) === JSON.stringify(other);
  if (held && !isSame(held.game, before)) return false;
  for (const game of changed) pending.set(game.id, { game, stored: game.id !== id ? undefined : held ? held.stored : before });
  try {
    await transact("readwrite", (games) => {
      for (const { game, stored } of pending.values()) {
        const reading = games.get(game.id);
        reading.onsuccess = () => isSame(reading.result, stored) && !(beaten.has(id) && changed.includes(game)) ? games.put(game) : beaten.add(game.id);
      }
      return games.count(id);
    });
    unsaved = new Map();
    announce();
  } catch (error) {
    unsaved = new Map([...pending].filter(([id]) => !beaten.has(id)));
    announce(error instanceof DOMException && error.name === "QuotaExceededError" ? FULL : BLOCKED);
  }
  return !beaten.has(id);
}

/** Whether loading the page again would lose no move. */
export function isAllStored() {
  return unsaved.size === 0;
}

/**
 * The games that Master remembers, the earliest first.
 * @returns {Promise<StoredGame[]>}
 */
export async function memories() {
  const stored = await transact("readonly", (games) => games.index(REMEMBERED).getAll()).catch(() => []);
  return [...stored.filter(({ id }) => !unsaved.has(id)), ...[...unsaved.values()].flatMap(({ game }) => game.remembered ? game : [])];
}

export async function forgetMemories() {
  for (const game of await memories()) await replace(game, [{ ...game, remembered: null }]);
}

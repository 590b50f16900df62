/**
 * Keeps Python's mirror (mirror.py) and the browser's IndexedDB the same.
 *
 * Format 1 has one object store, "items", of {key, version, savedAt, contents}. Its primary key is
 * [key, version], so that listing the keys tells what has changed without reading any contents. Tabs take no
 * lock, since a frozen tab would hold it: a game, a deck or a fit is replaced only if it is still the version
 * that was read.
 */

/** @import {Bridge, Change} from "./python.js" */

const FORMAT = 1;
const SITE = new URL("../../../", import.meta.url).pathname; // other sites may share the origin

/** Another tab has changed the item. */
export class StaleError extends Error {}

/** @type {IDBDatabase | null} */
let connection = null;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const opening = indexedDB.open(`gourdian ${SITE}`, FORMAT);
  opening.onupgradeneeded = () => opening.result.createObjectStore("items", { keyPath: ["key", "version"] });
  const database = await resultOf(opening);
  database.onversionchange = database.onclose = disconnect;
  return database;
}

function disconnect() {
  connection?.close();
  connection = null;
}

/**
 * All of the work is stored, or none of it.
 * @param {IDBTransactionMode} mode
 * @param {(items: IDBObjectStore) => Promise<unknown>} work
 */
async function transact(mode, work) {
  try {
    connection ??= await connect();
    const transaction = connection.transaction("items", mode, { durability: "strict" });
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = work(transaction.objectStore("items")).catch((fault) => {
      if (!transaction.error) transaction.abort();
      throw transaction.error ?? fault;
    });
    await Promise.all([working, ended]);
  } catch (fault) {
    disconnect(); // browsers can lose a connection without a word, so the next try makes a new one
    throw fault;
  }
}

/** @param {string} key */
const isNote = (key) => key.startsWith("notes/");

/** @param {string} key */
const versionsOf = (key) => IDBKeyRange.bound([key], [key, []]);

/**
 * Takes in what other tabs have stored, and takes back what could not be stored.
 * @param {Bridge} python
 */
export function load(python) {
  return transact("readonly", async (items) => {
    /** @type {string[]} */
    const outdated = JSON.parse(python.compare(JSON.stringify(await resultOf(items.getAllKeys()))));
    for (const item of await Promise.all(outdated.map((key) => resultOf(items.get(versionsOf(key)))))) {
      python.load(item.key, item.version, item.savedAt, item.contents);
    }
  });
}

/**
 * Notes can be made again, so they never stand in the way of a game: a full store drops them.
 * @param {Bridge} python
 * @returns {Promise<boolean>} whether anything but notes had changed
 */
export async function save(python) {
  const changed = python.changes();
  const changes = changed.toJs();
  changed.destroy();
  if (!changes.length) return false;
  const needed = changes.filter(({ key }) => !isNote(key));
  try {
    await write(changes);
  } catch (fault) {
    if (!(fault instanceof DOMException && fault.name === "QuotaExceededError")) throw fault;
    await transact("readwrite", async (items) => items.delete(IDBKeyRange.bound(["notes/"], ["notes0"])));
    if (needed.length) await write(needed);
  }
  return needed.length > 0;
}

/** @param {Change[]} changes */
function write(changes) {
  return transact("readwrite", async (items) => {
    for (const { key, replaces, version, savedAt, contents } of changes) {
      const stored = /** @type {[string, string] | undefined} */ (
        await resultOf(items.getKey(versionsOf(key)))
      );
      if (!isNote(key) && stored?.[1] !== replaces) throw new StaleError(key);
      if (stored) items.delete(stored);
      if (version) items.put({ key, version, savedAt, contents });
    }
  });
}

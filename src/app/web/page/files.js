// Files of many games, which are too large for the store of the desks, and never change.

import { newId } from "./desk.js";
import * as store from "./store.js";

/** @import { Study } from "./api.js" */

const FILES = "files";

/** @type {Map<string, Study[]>} Those that this page has used. */
const held = new Map();

/**
 * Runs one transaction to its end.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T | undefined>} Nothing if the browser refuses.
 */
function transact(mode, work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("merels", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(FILES, mode);
      const request = work(transaction.objectStore(FILES));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  }).catch(() => undefined);
}

/**
 * Keeps `studies`, and drops the files that no desk has any more.
 * @param {Study[]} studies
 */
export async function keepFile(studies) {
  const id = newId();
  held.set(id, studies);
  await transact("readwrite", (files) => {
    const used = new Set([id, ...store.all().map(({ desk }) => desk.file?.id)]);
    const keys = files.getAllKeys();
    keys.onsuccess = () => keys.result.forEach((key) => used.has(String(key)) || files.delete(key));
    // A browser copies one string far faster than many small objects.
    return files.put(JSON.stringify(studies), id);
  });
  return id;
}

/** @param {string} id @returns {Promise<Study[] | undefined>} */
export async function findFile(id) {
  const text = held.has(id) ? undefined : await transact("readonly", (files) => files.get(id));
  if (text) held.set(id, JSON.parse(text));
  return held.get(id);
}

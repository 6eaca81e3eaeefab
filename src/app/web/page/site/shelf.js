// What the browser keeps of a site's games from one visit to the next.

/** Its keys are `[id, "range", start, end]` for bytes and `[id, "piece", number]` for a blob. */
const STORE = "bytes";

export class Shelf {
  /** @type {Promise<IDBDatabase>} */
  #database;

  /** @param {string} site Its address, as sites on one host share the browser's store. */
  constructor(site) {
    this.#database = new Promise((resolve, reject) => {
      const opening = indexedDB.open(`merels ${site}`, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
      opening.onsuccess = () => resolve(opening.result);
      opening.onerror = () => reject(opening.error);
    });
  }

  /** @param {IDBValidKey[]} keys @returns {Promise<any[]>} Nothing for a key that it lacks, or if the store fails. */
  async get(keys) {
    const requests = await this.#transact("readonly", (store) => keys.map((key) => store.get(key))).catch(() => []);
    return keys.map((_, i) => requests[i]?.result);
  }

  /** Fails if the store is full or refused. @param {[IDBValidKey, Uint8Array | Blob][]} entries */
  async put(entries) {
    await this.#transact("readwrite", (store) => entries.forEach(([key, value]) => store.put(value, key)));
  }

  /** @param {(IDBValidKey | IDBKeyRange)[]} keys */
  async remove(keys) {
    await this.#transact("readwrite", (store) => keys.forEach((key) => store.delete(key))).catch(() => {});
  }

  /** Frees the room of all volumes but those with these `ids`. @param {string[]} ids */
  keepOnly(ids) {
    const sorted = ids.toSorted();
    const ends = [...sorted.map((id) => [id]), [[]]];
    return this.remove(ends.map((end, i) => IDBKeyRange.bound(i === 0 ? [] : [sorted[i - 1], []], end)));
  }

  /**
   * Runs one transaction to its end.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => T} work
   * @returns {Promise<T>}
   */
  async #transact(mode, work) {
    const transaction = (await this.#database).transaction(STORE, mode, { durability: "relaxed" });
    const result = work(transaction.objectStore(STORE));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(result);
      transaction.onabort = () => reject(transaction.error);
    });
  }
}

/** All keys that begin with `start`. An array sorts after every number and string. @param {string[]} start */
export function keysFrom(...start) {
  return IDBKeyRange.bound(start, [...start, []]);
}

// Files in IndexedDB, which all of the site's tabs share.
import { sameBytes, withSuffix } from "./folder.js";

/**
 * @typedef {object} StoredFile
 * @property {string} name
 * @property {import("./folder.js").Bytes} bytes As the desktop's demo would write them.
 * @property {string} writer The tab that wrote it last.
 * @property {boolean} draft Whether it is a copy of work that was not saved.
 */

/**
 * A write, or with no `file` a removal.
 * @typedef {object} Change
 * @property {StoredFile} [file]
 * @property {StoredFile} [base] What the writer last saw under that name.
 */

const version = 1;

export class Store {
  #database;

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
    database.onversionchange = () => database.close();
  }

  /** Rejects if the browser refuses, or if a newer page has written it. */
  static async open() {
    const request = indexedDB.open("hangtime", version);
    request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "name" });
    return new Store(await answerTo(request));
  }

  /** @returns {Promise<StoredFile[]>} */
  all() {
    return answerTo(this.#database.transaction("files").objectStore("files").getAll());
  }

  /**
   * Resolves to another tab's file, if that had to move.
   * @param {Change} change
   */
  async apply({ file, base }) {
    if (file) return this.#put(file, base);
    if (base) await this.#remove(base);
    return undefined;
  }

  /**
   * What another tab has put under that name since `base` moves to a name of that tab's own, in the
   * same transaction. Only that tab's later versions ever replace it there.
   * @param {StoredFile} file
   * @param {StoredFile | undefined} base
   */
  #put(file, base) {
    return this.#change(async (files) => {
      /** @type {StoredFile | undefined} */
      const present = await answerTo(files.get(file.name));
      files.put(file);
      if (!present || present.writer === file.writer || sameBytes(present.bytes, file.bytes)) return undefined;
      if (base && sameBytes(present.bytes, base.bytes)) return undefined;

      const moved = { ...present };
      /** @type {StoredFile | undefined} */
      let taken;
      do {
        moved.name = withSuffix(moved.name, `-tab-${moved.writer}`);
        taken = await answerTo(files.get(moved.name));
      } while (taken && taken.writer !== moved.writer);
      files.put(moved);
      return moved;
    });
  }

  /**
   * It stays if another tab has changed it.
   * @param {StoredFile} base
   */
  #remove(base) {
    return this.#change(async (files) => {
      /** @type {StoredFile | undefined} */
      const present = await answerTo(files.get(base.name));
      if (present && sameBytes(present.bytes, base.bytes)) files.delete(base.name);
    });
  }

  /**
   * Resolves once the change is committed, as only then is a full disk known.
   * @template T
   * @param {(files: IDBObjectStore) => Promise<T>} change
   */
  async #change(change) {
    const transaction = this.#database.transaction("files", "readwrite");
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const changed = change(transaction.objectStore("files")).catch((error) => {
      if (!transaction.error) transaction.abort();
      throw error;
    });
    return (await Promise.all([changed, committed]))[0];
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

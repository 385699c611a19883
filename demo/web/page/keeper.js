// Keeps the user's folder, and drafts of unsaved work, in the store.
import { Folder, sameBytes } from "./folder.js";
import { Store } from "./store.js";
import { carryOutWills, leaveWill } from "./wills.js";

/** @typedef {import("./store.js").StoredFile} StoredFile */
/** @typedef {import("./folder.js").Bytes} Bytes */

/**
 * @typedef {object} News
 * @property {(trouble: string) => void} trouble Why work is not being kept; empty once it is again.
 * @property {(name: string, other: string) => void} conflict
 * @property {(name: string) => void} created The demo has written a new file.
 */

/** A tab writes only the files that it has changed, and from other tabs takes only new ones. */
export class Keeper {
  /** Why work is not being kept, or an empty text. */
  trouble = "";

  #folder;
  #news;
  #tab = Math.random().toString(36).slice(2, 8);
  /** @type {Store | undefined} */
  #store;
  #otherTabs = new BroadcastChannel("hangtime");
  /** @type {Map<string, string>} The folder's stamps, when it was last looked at. */
  #seen = new Map();
  /** @type {Map<string, Bytes>} They stay out of the folder, where they would pile up. */
  #drafts = new Map();
  /** @type {Map<string, StoredFile>} What this tab last read from the store or wrote to it. */
  #bases = new Map();
  /** @type {Set<string>} The names that the store is behind with. */
  #owed = new Set();
  /** @type {string[]} Those that are on their way. */
  #writing = [];
  #hasWill = false;

  /**
   * @param {Folder} folder
   * @param {News} news
   */
  constructor(folder, news) {
    this.#folder = folder;
    this.#news = news;
  }

  /** Fills the folder. Returns the names of the drafts that closed tabs left, now plain files. */
  async load() {
    try {
      this.#store = await Store.open();
      const open = await this.#openTabs();
      await carryOutWills(this.#store, open).catch((error) => this.#fail(error));
      const left = (await this.#takeNewFiles(open)).filter((file) => file.draft);
      for (const file of left) this.#owed.add(file.name);
      this.#otherTabs.onmessage = () => this.#takeNewFiles().catch((error) => this.#fail(error));
      return left.map((file) => file.name);
    } catch (error) {
      this.#fail(error);
      return [];
    }
  }

  /** The names of all files and drafts. */
  names() {
    return [...new Set([...this.#folder.stamps().keys(), ...this.#drafts.keys()])].sort();
  }

  /** @param {string} name */
  read(name) {
    return this.#folder.has(name) ? this.#folder.read(name) : this.#drafts.get(name);
  }

  /**
   * Moves these files out of the folder, in place of the last drafts.
   * @param {string[]} paths
   */
  takeDrafts(paths) {
    const before = this.#drafts;
    this.#drafts = new Map();
    for (const name of paths.map(Folder.nameOf)) {
      const bytes = this.#folder.read(name);
      this.#folder.remove(name);
      this.#drafts.set(name, bytes);
      const old = before.get(name);
      if (!old || !sameBytes(old, bytes)) this.#owed.add(name);
      before.delete(name);
    }
    for (const name of before.keys()) this.#owed.add(name);
  }

  /**
   * Stores what has changed, and tries again what failed.
   * @param {{quietly?: boolean}} how Quietly, a new file is no news.
   */
  async sync({ quietly = false } = {}) {
    const before = this.#seen;
    this.#seen = this.#folder.stamps();
    for (const name of new Set([...before.keys(), ...this.#seen.keys()])) {
      if (before.get(name) !== this.#seen.get(name)) this.#owed.add(name);
      if (!before.has(name) && !quietly) this.#news.created(name);
    }
    if (!this.#store || this.#writing.length > 0 || this.#owed.size === 0) return;

    const store = this.#store;
    const names = [...this.#owed];
    this.#writing = names;
    this.#owed.clear();
    // A transaction each, so that a file too large for the space left holds up no other.
    const outcomes = await Promise.allSettled(names.map((name) => this.#write(store, name)));
    this.#writing = [];
    outcomes.forEach((outcome, index) => {
      if (outcome.status === "fulfilled") return;
      this.#owed.add(names[index]);
      this.#fail(outcome.reason);
    });
    if (outcomes.every((outcome) => outcome.status === "fulfilled")) this.#setTrouble("");
    // The page has lived on, so its will is out of date.
    if (this.#hasWill) this.leaveWill();
  }

  /** Call it after `sync`, when the page may be about to close. False if work would be lost. */
  leaveWill() {
    const changes = [...this.#owed, ...this.#writing].flatMap((name) => this.#changeOf(name) ?? []);
    this.#hasWill = changes.length > 0;
    if (!this.#store) return !this.#hasWill;
    return leaveWill(this.#tab, changes) && !this.trouble;
  }

  /**
   * A file that was only written again is no change, or it would displace another tab's.
   * @param {string} name
   * @returns {import("./store.js").Change | undefined}
   */
  #changeOf(name) {
    const base = this.#bases.get(name);
    const bytes = this.read(name);
    if (!bytes) return { base };
    const file = { name, bytes, writer: this.#tab, draft: !this.#folder.has(name) };
    return base?.draft === file.draft && sameBytes(base.bytes, bytes) ? undefined : { file, base };
  }

  /**
   * @param {Store} store
   * @param {string} name
   */
  async #write(store, name) {
    const change = this.#changeOf(name);
    if (!change) return;
    const moved = await store.apply(change);
    const { file, base } = change;
    if (file) this.#bases.set(name, file);
    else this.#bases.delete(name);
    if (file && !file.draft && (!base || base.draft)) this.#otherTabs.postMessage("new file");
    if (!moved || moved.draft) return;
    this.#adopt(moved);
    this.#news.conflict(name, moved.name);
  }

  /**
   * Returns those that it took.
   * @param {Set<string>} [openTabs] Without it, every draft is left to its tab.
   */
  async #takeNewFiles(openTabs) {
    const files = ((await this.#store?.all()) ?? []).filter(({ name, draft, writer }) => {
      if (this.#bases.has(name) || this.#owed.has(name) || this.#folder.has(name)) return false;
      return !draft || (openTabs !== undefined && !openTabs.has(writer));
    });
    for (const file of files) this.#adopt(file);
    return files;
  }

  /** @param {StoredFile} file */
  #adopt(file) {
    this.#folder.write(file.name, file.bytes);
    this.#bases.set(file.name, file);
    this.#seen.set(file.name, this.#folder.stamp(file.name));
  }

  /** Each holds a lock while it lives. A page from plain HTTP has no locks, and so knows of none. */
  async #openTabs() {
    try {
      void navigator.locks.request(this.#tab, () => new Promise(() => {}));
      const { held = [] } = await navigator.locks.query();
      return new Set(held.map((lock) => lock.name ?? ""));
    } catch {
      return new Set([this.#tab]);
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    this.#setTrouble(full ? "This browser's storage is full." : "This browser refuses to store files.");
  }

  /** @param {string} trouble */
  #setTrouble(trouble) {
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.#news.trouble(trouble);
  }
}

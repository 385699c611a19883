// IndexedDB drops what a closing page writes. So such a page leaves its last changes in
// localStorage, which is small but immediate, for the next page to make.

/** @typedef {import("./store.js").Change} Change */

const prefix = "hangtime-will-1:";

/**
 * With no changes, it revokes the tab's will. False if there is no room for it.
 * @param {string} tab
 * @param {Change[]} changes
 */
export function leaveWill(tab, changes) {
  try {
    localStorage.removeItem(prefix + tab);
    if (changes.length > 0) localStorage.setItem(prefix + tab, JSON.stringify(changes, bytesAsText));
    return true;
  } catch {
    return changes.length === 0;
  }
}

/**
 * @param {import("./store.js").Store} store
 * @param {Set<string>} openTabs Theirs are left alone.
 */
export async function carryOutWills(store, openTabs) {
  for (const [key, text] of Object.entries(localStorage)) {
    if (!key.startsWith(prefix) || openTabs.has(key.slice(prefix.length))) continue;
    for (const change of JSON.parse(text, textAsBytes)) await store.apply(change);
    localStorage.removeItem(key);
  }
}

/** @type {(key: string, value: unknown) => unknown} */
const bytesAsText = (_, value) =>
  value instanceof Uint8Array ? Array.from(value, (byte) => String.fromCharCode(byte)).join("") : value;

/** @type {(key: string, value: string) => unknown} */
const textAsBytes = (key, value) =>
  key === "bytes" ? Uint8Array.from(value, (letter) => letter.charCodeAt(0)) : value;

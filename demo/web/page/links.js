// The page's address as a link that holds a level, and the clipboard.
import { showField } from "./widgets.js";

const linkInAddress = () => (location.hash.length > 1 ? location.href : "");

let waiting = linkInAddress();
addEventListener("hashchange", () => (waiting = linkInAddress()));

export function site() {
  return location.origin + location.pathname;
}

/** Each link once, and otherwise an empty text. */
export function takeLink() {
  const link = waiting;
  waiting = "";
  return link;
}

/** Browsers differ on who may read the clipboard, but all let the user paste. */
export async function askForLink() {
  waiting = (await showField("Paste a link", "")).trim();
}

let pasted = "";
addEventListener("paste", (event) => (pasted = event.clipboardData?.getData("text/plain") ?? ""));

/** What the user pasted last. The browser tells the page before the demo's next frame sees the keys. */
export function pastedText() {
  return pasted;
}

/** @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    await showField("This browser would not copy it. Copy it from here", text);
  }
}

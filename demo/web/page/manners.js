// Keeps the page and the game from fighting over keys, focus and sound. SDL takes the input itself.
import { canvas } from "./widgets.js";

/** Keys that would scroll this page, or one that frames it, and that SDL lets through. */
const scrollKeys = new Set(["PageUp", "PageDown", "Home", "End"]);
/** With Ctrl or Command, these stay the browser's: reload, the address bar and zoom. */
const browserChords = new Set(["r", "l", "+", "=", "-", "0"]);

/** Call it before SDL starts, so that it hears of each key first. */
export function shareKeys() {
  canvas.addEventListener("keydown", (event) => {
    const chord = event.ctrlKey || event.metaKey;
    if ((chord && browserChords.has(event.key.toLowerCase())) || /^F1[12]$/.test(event.key)) {
      event.stopImmediatePropagation();
    } else if (scrollKeys.has(event.key) || (event.metaKey && /^[adsoyz]$/i.test(event.key))) {
      event.preventDefault();
    } else if (chord && event.key.toLowerCase() === "v") {
      // SDL must see the keys, but would cancel the paste that they bring.
      event.preventDefault = () => {};
    }
  });
  releaseKeysUnderCommand();
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  const focus = () => canvas.focus({ preventScroll: true });
  canvas.addEventListener("pointerdown", focus);
  for (const dialog of document.querySelectorAll("dialog")) dialog.addEventListener("close", focus);
  // In a frame it waits for a click, as the visitor may be typing elsewhere.
  if (window === top) focus();

  // SDL lets go of held keys when the window loses focus, so it is told that in these cases too.
  const tell = () => {
    const focused = !document.hidden && document.activeElement === canvas;
    dispatchEvent(new FocusEvent(focused ? "focus" : "blur"));
  };
  canvas.addEventListener("blur", tell);
  canvas.addEventListener("focus", tell);
  document.addEventListener("visibilitychange", tell);
}

/** A Mac sends no release of another key while Command is down, so SDL is sent one at once. */
function releaseKeysUnderCommand() {
  /** @type {Map<string, KeyboardEvent>} */
  const held = new Map();
  const release = () => {
    for (const { code, key, keyCode } of held.values()) {
      canvas.dispatchEvent(new KeyboardEvent("keyup", { code, key, keyCode }));
    }
  };
  canvas.addEventListener("keyup", (event) => held.delete(event.code));
  canvas.addEventListener("keydown", (event) => {
    if (!/^(Meta|Shift|Control|Alt)/.test(event.key)) held.set(event.code, event);
    if (event.metaKey) setTimeout(release);
  });
}

/**
 * A browser allows sound only after a key, a click or a touch. A hidden page makes none.
 * @param {import("./program.js").Program} program
 */
export function shareSound(program) {
  const audio = program.audio;
  if (!audio) return;
  const follow = () => program.setAudible(audio.state === "running" && !document.hidden);
  const wake = () => {
    follow();
    void (document.hidden ? audio.suspend() : audio.resume());
  };
  follow();
  audio.addEventListener("statechange", follow);
  for (const type of ["keydown", "pointerup", "touchend", "visibilitychange"]) {
    document.addEventListener(type, wake, true);
  }
}

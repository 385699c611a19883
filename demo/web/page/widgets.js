// The page's own parts, over the game. What users wrote only ever goes in as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

export const canvas = element("canvas", HTMLCanvasElement);

/**
 * A text, with buttons after it.
 * @param {"li" | "div"} tag
 * @param {string} text
 * @param {Record<string, () => void>} buttons By label.
 */
export function row(tag, text, buttons) {
  const whole = document.createElement(tag);
  whole.append(Object.assign(document.createElement("span"), { textContent: text }));
  for (const [textContent, onclick] of Object.entries(buttons)) {
    whole.append(Object.assign(document.createElement("button"), { textContent, onclick }));
  }
  return whole;
}

/** @type {Map<string, HTMLElement>} */
const notices = new Map();

/**
 * It takes the place of the last on its topic, and stays until it is closed or `seconds` have passed.
 * @param {string} topic
 * @param {string} text Empty for none.
 * @param {{buttons?: Record<string, () => void>, seconds?: number}} more
 */
export function notify(topic, text, { buttons = {}, seconds } = {}) {
  notices.get(topic)?.remove();
  if (!text) return;
  const notice = row("div", text, { ...buttons, Close: () => {} });
  notice.className = "notice";
  notice.onclick = () => {
    notice.remove();
    canvas.focus({ preventScroll: true });
  };
  notices.set(topic, notice);
  element("notices", HTMLElement).append(notice);
  if (seconds) setTimeout(() => notice.remove(), 1000 * seconds);
}

/**
 * Hides the game for good.
 * @param {string} text
 */
export function showEnd(text) {
  element("status", HTMLElement).textContent = text;
  element("progress", HTMLElement).hidden = true;
  element("way-on", HTMLElement).hidden = false;
  element("cover", HTMLElement).hidden = false;
}

/**
 * Shows a text field. Resolves to its text, which is empty if the user cancels.
 * @param {string} title
 * @param {string} text
 * @returns {Promise<string>}
 */
export function showField(title, text) {
  const dialog = element("link", HTMLDialogElement);
  const field = element("link-text", HTMLInputElement);
  element("link-title", HTMLElement).textContent = title;
  field.value = text;
  dialog.returnValue = "";
  dialog.showModal();
  field.select();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue ? field.value : "");
  });
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

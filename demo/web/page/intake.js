// Files that are dropped or picked: where they go in the folder, and which of them to open.
import { withSuffix } from "./folder.js";

/** @typedef {{name: string, file: File}} Offered `name` has the folders that it came in. */

const maxFiles = 2000;
const maxMebibytes = 128;
const tooMany = `That is more than ${maxFiles} files. Add only the level and the files that it uses.`;

/** The likeliest to be meant comes first. */
const levelKinds = [/\.world$/i, /\.ldtk$/i, /\.tm[xj]$/i, /\.txt$/i, /\.json$/i];
const run = /\.(replay|playtest)$/i;
const tuning = /\.toml$/i;
const notATuning = /\.hangtime\.toml$|^(settings|workspace)(-tab-\w+)*\.toml$/i;

/**
 * Whether the demo opens such a file by itself.
 * @param {string} name
 */
export function canOpen(name) {
  return [...levelKinds, run, tuning].some((kind) => kind.test(name)) && !notATuning.test(name);
}

/**
 * One tuning, and then every run or else one level.
 * @param {string[]} names
 */
export function chooseToOpen(names) {
  const depth = (/** @type {string} */ name) => name.split("/").length;
  const sorted = names.filter(canOpen).sort((a, b) => depth(a) - depth(b) || a.localeCompare(b));
  const of = (/** @type {RegExp} */ kind) => sorted.filter((name) => kind.test(name));
  const played = of(run).length > 0 ? of(run) : levelKinds.flatMap(of).slice(0, 1);
  return [...of(tuning).slice(0, 1), ...played];
}

/**
 * Call it during the event, after which a drop is empty.
 * @param {DataTransfer} drop
 */
export async function filesDropped(drop) {
  const items = [...drop.items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  /** @type {Offered[]} */
  const found = [];
  for (const item of items) {
    if (item instanceof File) found.push({ name: item.name, file: item });
    else if (item) await gather(item, found);
  }
  return found;
}

/** @param {HTMLInputElement} picker */
export function filesPicked(picker) {
  const files = [...(picker.files ?? [])];
  picker.value = "";
  return files.map((file) => ({ name: file.webkitRelativePath || file.name, file }));
}

/**
 * Writes over nothing. One file goes in by its name, and several into a folder of their own, where
 * their paths to each other still hold. Returns their names, or rejects with a message for the user.
 * @param {import("./folder.js").Folder} folder
 * @param {Offered[]} offered
 */
export async function addFiles(folder, offered) {
  const wanted = offered.filter(({ name }) => !/(^|\/)\./.test(name));
  if (wanted.length === 0) throw new Error("There are no files in that.");
  if (wanted.length > maxFiles) throw new Error(tooMany);
  if (wanted.reduce((sum, { file }) => sum + file.size, 0) > maxMebibytes * 2 ** 20) {
    throw new Error(`That is more than ${maxMebibytes} MiB, which is the most for one go.`);
  }
  const contents = await Promise.all(
    wanted.map(async ({ file }) => new Uint8Array(await file.arrayBuffer())));

  // A Mac keeps an accent apart from its letter in a file's name, but not in a map that names it.
  const names = underOneTop(wanted.map(({ name }) => name.normalize()));
  const top = names[0].split("/")[0];
  for (let number = 1; ; ++number) {
    const place = number === 1 ? top : withSuffix(top, `-${number}`);
    const placed = names.map((name) => place + name.slice(top.length));
    if (placed.every((name, index) => folder.holds(name, contents[index]))) return placed;
    if (folder.has(place)) continue;
    placed.forEach((name, index) => folder.write(name, contents[index]));
    return placed;
  }
}

/**
 * Puts them in a folder named for the chief one, unless they are one file or one folder already.
 * @param {string[]} names
 */
function underOneTop(names) {
  if (new Set(names.map((name) => name.split("/")[0])).size === 1) return names;
  const stem = (chooseToOpen(names).at(-1) ?? names[0]).replace(/^.*\/|\.[^./]*$/g, "");
  return names.map((name) => `${stem}/${name}`);
}

/**
 * @param {FileSystemEntry} entry
 * @param {Offered[]} found
 */
async function gather(entry, found) {
  if (entry.name.startsWith(".")) return;
  if (found.length > maxFiles) throw new Error(tooMany);
  if (entry.isFile) {
    const source = /** @type {FileSystemFileEntry} */ (entry);
    found.push({ name: entry.fullPath.slice(1), file: await new Promise(source.file.bind(source)) });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise(reader.readEntries.bind(reader));
    if (batch.length === 0) return;
    for (const child of batch) await gather(child, found);
  }
}

// The compiled demo: its download, and the calls that ../entry.cpp offers.

/**
 * What the demo calls, by way of ../page.cpp.
 * @typedef {object} Page
 * @property {() => boolean} hasGpu
 * @property {(rgba: Uint8ClampedArray<ArrayBuffer>, width: number) => void} showPixels
 * @property {() => void} showFiles
 * @property {() => string} site
 * @property {() => string} takeLink Empty if there is none.
 * @property {() => void} askForLink
 * @property {(text: string) => void} copyText
 * @property {() => string} pastedText
 */

/**
 * @typedef {object} Compiled
 * @property {import("./folder.js").FileSystem} FS
 * @property {(name: string, result: string | null, types: string[], values: unknown[]) => unknown} ccall
 * @property {{audioContext?: AudioContext}} [SDL2]
 */

export class Program {
  #compiled;

  /** @param {Compiled} compiled */
  constructor(compiled) {
    this.#compiled = compiled;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLProgressElement} progress Its `max` is the program's size, and it names the build.
   * @param {Page} page
   */
  static async load(canvas, progress, page) {
    const build = `?${progress.dataset.build}`;
    const [script, wasmBinary] = await Promise.all([
      import(`./hangtime-demo.js${build}`),
      download(`hangtime-demo.wasm${build}`, progress),
    ]);
    return new Program(await script.default({ canvas, page, wasmBinary }));
  }

  get fileSystem() {
    return this.#compiled.FS;
  }

  /** There is none before `start`, or without Web Audio. */
  get audio() {
    return this.#compiled.SDL2?.audioContext;
  }

  /**
   * Returns the problem, or an empty text.
   * @param {URLSearchParams} query
   */
  start(query) {
    const names = ["room", "lesson", "preset"].map((name) => query.get(name) ?? "");
    return this.#call("demo_start", "string", ...names, Number(query.get("rate")),
      query.has("route"), query.has("log"));
  }

  /**
   * False once the player has quit.
   * @param {number} seconds
   */
  frame(seconds) {
    return this.#call("demo_frame", "boolean", seconds);
  }

  /** @param {boolean} audible */
  setAudible(audible) {
    this.#call("demo_set_audible", null, audible);
  }

  /** @param {string} path */
  open(path) {
    this.#call("demo_open", null, path);
  }

  /**
   * Takes a line of an action script, without its frame. Returns the problem, or an empty text.
   * @param {string} line
   */
  act(line) {
    return this.#call("demo_act", "string", line);
  }

  /** Copies all unsaved work to new files, and returns their paths. */
  writeDrafts() {
    return this.#call("demo_write_drafts", "string").split("\n").filter(Boolean);
  }

  /**
   * Takes up a tuning's draft as unsaved edits. Returns the problem, or an empty text.
   * @param {string} path
   */
  restoreEdits(path) {
    return this.#call("demo_restore_edits", "string", path);
  }

  /**
   * @template {"string" | "boolean" | null} Kind
   * @param {string} name
   * @param {Kind} result
   * @param {(string | number | boolean)[]} values
   */
  #call(name, result, ...values) {
    const answer = this.#compiled.ccall(name, result, values.map((value) => typeof value), values);
    return /** @type {Kind extends "string" ? string : boolean} */ (answer);
  }
}

/**
 * @param {string} address
 * @param {HTMLProgressElement} progress
 */
async function download(address, progress) {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
  const counter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, next) {
      progress.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

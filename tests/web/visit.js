// Drives the built site in Chromium, and reads the demo's `?log` from the console.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { serve } from "./serve.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").BrowserContext} Context */
/** @typedef {import("../../demo/web/page/program.js").Program} Program */

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const site = join(root, "build/web/site");
const programs = process.env.HANGTIME_BIN ?? join(root, "build/release/bin");
const patience = Number(process.env.HANGTIME_PATIENCE ?? 90_000); // ms

/** Holding right wins it. */
export const corridor = "##########\n#........#\n#........#\n#P......G#\n##########\n";

/**
 * Runs one of the desktop's programs, and returns what it printed.
 * @param {"hangtime" | "hangtime-demo"} program
 * @param {string[]} args
 */
export function native(program, ...args) {
  return execFileSync(join(programs, program), args, { encoding: "utf8" });
}

/**
 * Resolves to the first answer that is not empty, false or 0.
 * @template T
 * @param {() => T | Promise<T>} ask
 * @param {() => string} wanted
 */
export async function until(ask, wanted = () => String(ask)) {
  for (const end = Date.now() + patience; Date.now() < end; ) {
    const answer = await ask();
    if (answer) return /** @type {NonNullable<T>} */ (answer);
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
  throw new Error(`waited in vain for ${wanted()}`);
}

/** The site on a plain host, a browser, and a folder for files. */
export async function openRig() {
  const { address, server } = await serve(site, 0);
  const browser = await chromium.launch({
    executablePath: execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-quic", "--autoplay-policy=document-user-activation-required", "--enable-unsafe-swiftshader"],
  });
  const scratch = mkdtempSync(join(tmpdir(), "hangtime-web-"));
  return {
    address,
    browser,
    scratch,
    /**
     * A visitor of its own, with no files yet. The test fails if one of its pages throws.
     * @param {{after: (end: () => Promise<void>) => void}} test
     * @param {import("playwright-core").BrowserContextOptions} options
     */
    async visitor(test, options = {}) {
      const context = await browser.newContext({ baseURL: address, viewport: { width: 1000, height: 620 }, ...options });
      context.setDefaultTimeout(patience);
      /** @type {Error[]} */
      const thrown = [];
      context.on("weberror", (error) => thrown.push(error.error()));
      test.after(async () => {
        await context.close();
        assert.deepEqual(thrown, []);
      });
      return context;
    },
    async close() {
      await browser.close();
      server.close();
      rmSync(scratch, { recursive: true });
    },
  };
}

export class Tab {
  /** @type {string[]} Since the page was last loaded. */
  log = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    /** The frame that has the game. */
    this.game = page.mainFrame();
    page.on("console", (message) => this.log.push(message.text()));
  }

  /**
   * @param {Context} visitor
   * @param {string} rest What follows `?log&` in the address.
   */
  static async open(visitor, rest = "room=playground") {
    const tab = new Tab(await visitor.newPage());
    await tab.page.goto(`?log&${rest}`);
    await tab.started();
    return tab;
  }

  async started() {
    await this.game.locator("#cover").waitFor({ state: "hidden" });
    await this.frames(3);
  }

  async reload() {
    await this.page.reload();
    this.log = [];
    await this.started();
  }

  /** @param {number} count */
  frames(count) {
    return this.game.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** @param {string} line Of an action script, without its frame. */
  async act(line) {
    const problem = await this.game.evaluate(
      (action) => /** @type {Program} */ (Reflect.get(window, "hangtime")).act(action), line);
    assert.equal(problem, "");
  }

  /**
   * Waits for a line that starts so, and returns the numbers in the last such.
   * @param {string} start
   */
  async logged(start) {
    const line = await until(() => this.log.findLast((text) => text.startsWith(start)),
      () => `"${start}" after:\n${this.log.slice(-12).join("\n")}`);
    return line.slice(start.length).trim().split(" ").map(Number);
  }

  /**
   * The middle of one of the demo's controls, once it is in view.
   * @param {string} name
   */
  async locate(name) {
    await this.act(`locate ${name}`);
    return until(async () => {
      await this.frames(2);
      const [left, top, right, bottom] = await this.logged(`control ${name} `);
      return right > left ? { x: (left + right) / 2, y: (top + bottom) / 2 } : undefined;
    }, () => `the control ${name}`);
  }

  /** @param {string[]} names Of controls, which the real mouse clicks in turn. */
  async click(...names) {
    for (const name of names) {
      const { x, y } = await this.locate(name);
      await this.drag(x, y, x, y);
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} toX
   * @param {number} toY
   */
  async drag(x, y, toX, toY) {
    const mouse = this.page.mouse;
    for (const step of [() => mouse.move(x, y), () => mouse.down(), () => mouse.move(toX, toY), () => mouse.up()]) {
      await step();
      await this.frames(2);
    }
  }

  /** What the slider shows. */
  async jumpHeight() {
    await this.frames(2);
    return (await this.logged("height_slider "))[0];
  }

  /** @param {Record<string, string | Buffer>} files By name. */
  async drop(files) {
    const named = Object.entries(files).map(([name, body]) => ({ name, bytes: [...Buffer.from(body)] }));
    await this.game.evaluate((all) => {
      const dataTransfer = new DataTransfer();
      for (const { name, bytes } of all) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, named);
  }

  /** Holds right until the goal, and returns its tick. */
  async runToGoal() {
    await this.page.keyboard.down("ArrowRight");
    const [tick] = await this.logged("goal ");
    await this.page.keyboard.up("ArrowRight");
    return tick;
  }

  /**
   * From the list of files, which must be open.
   * @param {string} name
   */
  async download(name) {
    const row = this.game.getByRole("listitem").filter({ hasText: name });
    const [file] = await Promise.all([this.page.waitForEvent("download"), row.getByText("Download").click()]);
    return readFileSync(await file.path());
  }

  /**
   * What IndexedDB holds, as text by name.
   * @returns {Promise<Record<string, string>>}
   */
  stored() {
    return this.game.evaluate(async (module) => {
      const { Store } = /** @type {import("../../demo/web/page/store.js")} */ (await import(module));
      const files = await (await Store.open()).all();
      return Object.fromEntries(files.map(({ name, bytes }) => [name, new TextDecoder().decode(bytes)]));
    }, "./store.js");
  }
}

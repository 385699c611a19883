// Loads the demo, runs its frames, and keeps its work.
import { Files } from "./files.js";
import { Folder } from "./folder.js";
import { askForLink, copyText, pastedText, site, takeLink } from "./links.js";
import { shareKeys, shareSound } from "./manners.js";
import { Program } from "./program.js";
import { followDensity, hasGpu, showPixels } from "./screen.js";
import { canvas, element, messageOf, showEnd } from "./widgets.js";

const query = new URLSearchParams(location.search);
let running = false;

/** @param {string} why */
function end(why) {
  running = false;
  showEnd(why);
}

/**
 * The time for which the page was hidden never reaches the game.
 * @param {Program} program
 * @param {() => void} onQuit
 */
function runFrames(program, onQuit) {
  /** @type {number | undefined} */
  let last;
  document.addEventListener("visibilitychange", () => (last = undefined));
  requestAnimationFrame(function frame(now) {
    if (!running) return;
    requestAnimationFrame(frame);
    if (document.hidden) return;
    try {
      if (!program.frame((now - (last ?? now)) / 1000)) onQuit();
    } catch (error) {
      end(`The demo has crashed: ${messageOf(error)}. Your files are kept.`);
      throw error;
    }
    last = now;
  });
}

/**
 * Unsaved work is stored as it goes, since a page may end with no warning.
 * @param {Program} program
 * @param {import("./keeper.js").Keeper} keeper
 */
function keepWork(program, keeper) {
  const keep = () => {
    if (running) keeper.takeDrafts(program.writeDrafts());
    void keeper.sync();
  };
  (function again() {
    const began = performance.now();
    keep();
    // A huge level takes long to write, and so is written less often.
    setTimeout(again, Math.max(500, 50 * (performance.now() - began)));
  })();
  const keepAtOnce = () => {
    keep();
    return keeper.leaveWill();
  };
  // A phone ends a hidden page without a word.
  document.addEventListener("visibilitychange", keepAtOnce);
  addEventListener("beforeunload", (event) => {
    if (!keepAtOnce()) event.preventDefault();
  });
}

/**
 * Puts the sliders back where they were left, unless the address asks for another tuning.
 * Returns the drafts that remain.
 * @param {Program} program
 * @param {Folder} folder
 * @param {string[]} drafts
 */
function restoreSliders(program, folder, drafts) {
  const own = drafts.find((name) => /^tuning\.recovered(-\d+)?\.toml$/.test(name));
  if (!own || query.has("preset") || program.restoreEdits(Folder.pathOf(own))) return drafts;
  folder.remove(own);
  return drafts.filter((name) => name !== own);
}

async function start() {
  element("status", HTMLElement).textContent = "Loading…";
  element("again", HTMLElement).onclick = () => location.reload();
  const showFiles = () => files.show();
  const program = await Program.load(canvas, element("progress", HTMLProgressElement),
    { hasGpu, showPixels, showFiles, site, takeLink, askForLink, copyText, pastedText });
  const folder = new Folder(program.fileSystem);
  const files = new Files(folder, (path) => running && program.open(path));
  const drafts = await files.keeper.load();

  shareKeys();
  const problem = program.start(query);
  running = !problem;
  if (running) files.offerDrafts(restoreSliders(program, folder, drafts));
  keepWork(program, files.keeper);
  if (problem) throw new Error(problem);

  shareSound(program);
  followDensity();
  canvas.addEventListener("webglcontextlost", () => {
    files.keeper.takeDrafts(program.writeDrafts());
    end("The browser has taken the GPU away. Your work is kept.");
  });
  runFrames(program, () => {
    // The demo has asked about unsaved work already.
    files.keeper.takeDrafts([]);
    void files.keeper.sync();
    end("Thank you for playing.");
  });
  element("cover", HTMLElement).hidden = true;
  // For the browser's console, as in `hangtime.act("set jump.height 4")`.
  Object.assign(window, { hangtime: program });
}

start().catch((error) => end(`The demo cannot start: ${messageOf(error)}`));

// What a release left in a browser is still there for today's page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { openRig, root, Tab } from "./visit.js";

/**
 * A browser's storage, with each file's bytes as a list.
 * @typedef {{files: {bytes: number[]}[], localStorage: Record<string, string>}} Dump
 */

const rig = await openRig();
after(() => rig.close());

/**
 * Runs in the page, and makes the database as version 1.1 did.
 * @param {Dump} dump
 */
function restore(dump) {
  Object.assign(localStorage, dump.localStorage);
  const request = indexedDB.open("hangtime", 1);
  request.onupgradeneeded = () => {
    const files = request.result.createObjectStore("files", { keyPath: "name" });
    for (const file of dump.files) files.put({ ...file, bytes: new Uint8Array(file.bytes) });
  };
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result.close());
    request.onerror = () => reject(request.error);
  });
}

test("the files that 1.1 stored open, with the last changes of a tab that closed", async (t) => {
  const page = await (await rig.visitor(t)).newPage();
  await page.goto("wills.js"); // The site's origin, with no game.
  const dump = JSON.parse(readFileSync(join(root, "tests/compat/1.1/files/browser.json"), "utf8"));
  await page.evaluate(restore, /** @type {Dump} */ (dump));
  await page.evaluate(async ([store, wills]) => {
    const { Store } = /** @type {import("../../demo/web/page/store.js")} */ (await import(store));
    const { carryOutWills } = /** @type {import("../../demo/web/page/wills.js")} */ (await import(wills));
    await carryOutWills(await Store.open(), new Set());
  }, ["./store.js", "./wills.js"]);

  // The tab had removed old.txt, and changed a height of 4.
  assert.deepEqual(await new Tab(page).stored(), {
    "level.txt": "P.G\n###\n",
    "tuning.toml": "jump.height = 4.5 # höher\n",
  });
});

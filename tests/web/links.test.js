import assert from "node:assert/strict";
import { after, test } from "node:test";
import { corridor, native, openRig, Tab, until } from "./visit.js";

const rig = await openRig();
after(() => rig.close());

/**
 * Presses a button that copies a link, and returns what the clipboard then holds.
 * @param {Tab} tab
 * @param {string} button
 */
async function copyLink(tab, button) {
  await tab.page.evaluate(() => navigator.clipboard.writeText(""));
  await tab.click(button);
  return until(() => tab.page.evaluate(() => navigator.clipboard.readText()));
}

const withClipboard = { permissions: ["clipboard-read", "clipboard-write"] };

test("a link carries a level and its tuning to a tester, and the run back, and replaces nothing", async (t) => {
  const designer = await Tab.open(await rig.visitor(t, withClipboard));
  await designer.drop({ "corridor.txt": corridor });
  await designer.logged("opened ");
  await designer.act("set jump.height 1.5");
  const link = await copyLink(designer, "Share");
  assert.ok(link.startsWith(`${rig.address}#`), link);
  const fragment = new URL(link).hash;

  const tester = await Tab.open(await rig.visitor(t, withClipboard));
  await tester.act("set jump.height 5");
  await tester.act("save_tuning");
  const own = await until(async () => (await tester.stored())["tuning.toml"]);
  await tester.page.goto(`?log${fragment}`);
  await tester.logged("link opened");
  await tester.page.keyboard.down("Space");
  const [, , height] = await tester.logged("flight ");
  await tester.page.keyboard.up("Space");
  assert.ok(Math.abs(height - 1.5) < 0.01, `${height}`);
  const tick = await tester.runToGoal();
  const back = await copyLink(tester, "Send run back");
  assert.equal((await tester.stored())["tuning.toml"], own);
  assert.match(native("hangtime", "playtest", back), /1 of 1 run/);

  // Only the fragment changes, so the page is not loaded again.
  await designer.page.evaluate((hash) => (location.hash = hash), new URL(back).hash);
  assert.equal((await designer.logged("goal "))[0], tick);
});

test("a link that is cut off says so, and where copying is refused the link is shown", async (t) => {
  const visitor = await rig.visitor(t);
  await visitor.addInitScript(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  const tab = await Tab.open(visitor);
  await tab.click("Share");
  await tab.page.getByText("Copy it from here").waitFor();
  const fragment = new URL(await tab.page.inputValue("#link-text")).hash;

  await tab.page.goto(`?log${fragment.slice(0, -20)}`);
  await until(() => tab.log.some((line) => /cut off/.test(line)));
  await tab.started();
  await tab.click("File", "Open link");
  await tab.page.locator("#link-text").pressSequentially(fragment.slice(0, 3));
  await tab.page.keyboard.insertText(fragment.slice(3));
  await tab.page.keyboard.press("Enter");
  await tab.logged("link opened");
});

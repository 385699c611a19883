import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openRig, Tab } from "./visit.js";

const rig = await openRig();
after(() => rig.close());

test("two play on one keyboard, from the title screen", async (t) => {
  const tab = await Tab.open(await rig.visitor(t));
  await tab.act("menu title");
  for (const key of ["ArrowDown", "ArrowRight", "Enter", "Enter", "Enter"]) {
    await tab.frames(5);
    await tab.page.keyboard.press(key);
  }
  await tab.frames(80);
  assert.ok(tab.log.some((line) => line.startsWith("menu two_players: On this machine")));
  tab.log = [];
  await tab.page.keyboard.press("Enter");
  await tab.logged("other_jump ");
  assert.ok(!tab.log.some((line) => line.startsWith("jump ")));
  await tab.page.keyboard.press("Space");
  await tab.logged("jump ");
});

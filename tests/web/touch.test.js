import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openRig, Tab } from "./visit.js";

const rig = await openRig();
after(() => rig.close());

test("a phone's first visit opens the title screen, with no tour", async (t) => {
  const tab = await Tab.open(await rig.visitor(t, { viewport: { width: 844, height: 390 }, hasTouch: true }), "");
  await tab.logged("menu title");
});

for (const [width, height] of [[390, 844], [844, 390]]) {
  test(`at ${width} by ${height}, two fingers run and jump together, and one moves a slider`, async (t) => {
    const visitor = await rig.visitor(t, { viewport: { width, height }, hasTouch: true, isMobile: true });
    const tab = await Tab.open(visitor);
    const devtools = await visitor.newCDPSession(tab.page);
    /** @type {(type: "touchStart" | "touchMove" | "touchEnd", ...fingers: {x: number, y: number}[]) => Promise<void>} */
    const touch = async (type, ...fingers) => {
      await devtools.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map((at, id) => ({ ...at, id })) });
      await tab.frames(3);
    };
    const [right, jump] = [await tab.locate("Stick right"), await tab.locate("Jump button")];
    await touch("touchStart", right);
    await touch("touchStart", right, jump);
    const [, across, up] = await tab.logged("flight ");
    await touch("touchEnd");
    assert.ok(across > 2 && up > 2.5, `${across} across and ${up} up`);

    await touch("touchStart", await tab.locate("Panels button"));
    await touch("touchEnd");
    const { x, y } = await tab.locate("jump.height");
    const before = await tab.jumpHeight();
    await touch("touchStart", { x, y });
    for (const moved of [20, 40]) await touch("touchMove", { x: x + moved, y });
    await touch("touchEnd");
    assert.ok((await tab.jumpHeight()) > before);
    assert.deepEqual(await tab.page.evaluate("[scrollX, scrollY, visualViewport.scale]"), [0, 0, 1]);
  });
}

// The page must not fight the game.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openRig, Tab, until } from "./visit.js";

const rig = await openRig();
after(() => rig.close());

/** Keeps the loudest sample of each block of sound in `peaks`, and the audio context in `audio`. */
function listen() {
  /** @type {number[]} */
  const peaks = [];
  const { createScriptProcessor } = AudioContext.prototype;
  AudioContext.prototype.createScriptProcessor = function (/** @type {[number, number, number]} */ ...sizes) {
    const node = createScriptProcessor.apply(this, sizes);
    queueMicrotask(() => node.addEventListener("audioprocess", (event) => {
      peaks.push(Math.max(...event.outputBuffer.getChannelData(0).map(Math.abs)));
    }));
    Object.assign(window, { peaks, audio: this });
    return node;
  };
}

/** @type {(tab: Tab) => Promise<number[]>} */
const peaksOf = (tab) => tab.page.evaluate("peaks");
/** @type {(tab: Tab) => Promise<string>} */
const audioState = (tab) => tab.page.evaluate("audio.state");

test("in a frame on a tall page, keys scroll nothing, and text fields still take them", async (t) => {
  const tab = new Tab(await (await rig.visitor(t)).newPage());
  const { page } = tab;
  await page.route("**/tall", (route) => route.fulfill({
    contentType: "text/html",
    body: `<body style="height: 3000px"><input id="name"><br>
           <iframe name="game" src="./?log&room=playground" width="900" height="500"></iframe>`,
  }));
  await page.goto("tall");
  tab.game = await until(() => page.frame("game"));
  await tab.started();
  await page.mouse.click(200, 200);
  for (const key of ["Space", "ArrowDown", "ArrowRight", "PageDown", "End"]) await page.keyboard.press(key);
  await tab.logged("jump ");
  await tab.frames(20);
  assert.equal(await page.evaluate("scrollY"), 0);

  await page.click("#name");
  for (const key of ["a", "Space", "c", "ArrowLeft", "b"]) await page.keyboard.press(key);
  assert.equal(await page.inputValue("#name"), "a bc");

  // The page does scroll once the game no longer has the keys.
  await page.mouse.click(980, 600);
  await page.keyboard.press("Space");
  await until(() => page.evaluate("scrollY"));
});

/** @type {Record<string, (tab: Tab) => Promise<void>>} */
const gestures = {
  key: (tab) => tab.page.keyboard.press("Alt+F7"),
  click: (tab) => tab.page.mouse.click(300, 100),
  touch: (tab) => tab.page.touchscreen.tap(300, 100),
};
for (const [name, gesture] of Object.entries(gestures)) {
  test(`sound starts with the first ${name}, with no backlog`, async (t) => {
    const visitor = await rig.visitor(t, { hasTouch: true });
    await visitor.addInitScript(listen);
    const tab = new Tab(await visitor.newPage());
    await tab.page.goto("?log&room=playground");
    // Any script that the test ran before this would count as a gesture.
    await tab.logged("height_slider ");
    await tab.act("key Space");
    await tab.logged("flight ");
    assert.equal(await audioState(tab), "suspended");

    await gesture(tab);
    await until(async () => (await peaksOf(tab)).length > 10);
    assert.equal(Math.max(...(await peaksOf(tab))), 0);
    await tab.act("key Space");
    await until(async () => Math.max(...(await peaksOf(tab))) > 0.01);
  });
}

test("hidden for 30 s with right held: silence, no ticks, no burst after, and right is let go", async (t) => {
  const visitor = await rig.visitor(t);
  await visitor.addInitScript(listen);
  const tab = await Tab.open(visitor);
  await tab.drop({ "long.txt": `${".".repeat(900)}\n`.repeat(6) + `P${".".repeat(898)}G\n${"#".repeat(900)}\n` });
  await tab.logged("opened ");
  await tab.page.keyboard.down("ArrowRight");
  await tab.logged("footstep ");
  await until(async () => (await audioState(tab)) === "running");

  // A headless page is never hidden, so it is told that it is, and its clock is put forward.
  const spy = await tab.page.evaluateHandle(() => {
    const state = { hidden: true, late: 0, frames: /** @type {number[]} */ ([]) };
    const program = Reflect.get(window, "hangtime");
    const [frame, ask] = [program.frame.bind(program), requestAnimationFrame];
    program.frame = (/** @type {number} */ seconds) => state.frames.push(seconds) && frame(seconds);
    window.requestAnimationFrame = (call) => ask((now) => call(now + state.late));
    Object.defineProperty(document, "hidden", { get: () => state.hidden });
    document.dispatchEvent(new Event("visibilitychange"));
    return state;
  });
  await until(async () => (await audioState(tab)) === "suspended");
  await tab.frames(5);
  assert.deepEqual(await spy.evaluate((state) => state.frames), []);

  await spy.evaluate((state) => {
    Object.assign(state, { hidden: false, late: 30_000 });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await tab.frames(5);
  assert.equal(await spy.evaluate((state) => state.frames[0]), 0);
  await until(async () => (await audioState(tab)) === "running");
  await tab.frames(20);
  await tab.act("key Space");
  const [, across] = await tab.logged("flight ");
  assert.equal(across, 0);
});

test("a key is let go under Command, where a Mac never says so", async (t) => {
  const tab = await Tab.open(await rig.visitor(t));
  await tab.drop({ "long.txt": `${".".repeat(900)}\n`.repeat(6) + `P${".".repeat(898)}G\n${"#".repeat(900)}\n` });
  await tab.logged("opened ");
  await tab.page.keyboard.down("ArrowRight");
  await tab.logged("footstep ");
  await tab.page.keyboard.press("Meta");
  await tab.frames(40);
  await tab.act("key Space");
  const [, across] = await tab.logged("flight ");
  assert.equal(across, 0);
});

test("the game's text fields paste from the system's clipboard, and copy to it", async (t) => {
  const tab = await Tab.open(await rig.visitor(t, { permissions: ["clipboard-read", "clipboard-write"] }));
  /** @param {string} keys */
  const press = async (keys) => {
    await tab.page.keyboard.press(keys);
    await tab.frames(3);
  };
  await tab.page.evaluate(() => navigator.clipboard.writeText("floaty"));
  await tab.click("Search");
  for (const keys of ["Control+v", "Control+v", "Meta+a", "Control+c"]) await press(keys);
  await until(async () => (await tab.page.evaluate(() => navigator.clipboard.readText())) === "floatyfloaty");
});

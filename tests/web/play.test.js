import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { corridor, native, openRig, root, site, Tab, until } from "./visit.js";

const rig = await openRig();
after(() => rig.close());

test("all that the page loads is under 4 MB compressed", (t) => {
  const files = readdirSync(site, { withFileTypes: true }).filter((entry) => entry.isFile());
  const sizes = files.map(({ name }) => gzipSync(readFileSync(join(site, name))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes`);
  assert.ok(total < 4e6);
});

test("the progress bar ends full, and a failed download says so", async (t) => {
  const { page } = await Tab.open(await rig.visitor(t));
  const share = await page.locator("#progress").evaluate((/** @type {HTMLProgressElement} */ bar) => bar.position);
  assert.equal(share, 1);
  await page.route("**/*.wasm*", (route) => route.fulfill({ status: 404 }));
  await page.reload();
  await page.getByText("cannot start: the host answered 404").waitFor();
});

test("a dropped level is played to its goal, and the replay verifies on the desktop", async (t) => {
  const tab = await Tab.open(await rig.visitor(t));
  await tab.drop({ "corridor.txt": corridor });
  await tab.logged("opened ");
  await tab.page.keyboard.press("Space");
  await tab.logged("jump ");
  await tab.runToGoal();
  await tab.page.keyboard.press("F5");
  await tab.click("File", "Add or download files...");
  const file = join(rig.scratch, "from-browser.replay");
  writeFileSync(file, await tab.download("run-1.replay"));
  assert.match(native("hangtime", "replay", file), /verif|match/i);
});

test("a replay from the desktop reaches the goal on the same tick, with no difference", async (t) => {
  const file = join(rig.scratch, "from-desktop.replay");
  const level = "4-hills-and-ferries";
  const log = native("hangtime-demo", "--room", level, "--input", join(root, `assets/routes/${level}.input`),
    "--frames", "3000", "--record", file, "--log");
  const tab = await Tab.open(await rig.visitor(t));
  await tab.drop({ "run.replay": readFileSync(file) });
  await tab.logged("opened ");
  // Long frames take it there faster than real time.
  await until(async () => {
    await tab.page.evaluate(() => Array.from({ length: 20 }, () => Reflect.get(window, "hangtime").frame(0.2)));
    return tab.log.some((line) => line.startsWith("goal "));
  });
  assert.equal(tab.log.find((line) => line.startsWith("goal ")), log.match(/^goal .*/m)?.[0]);
  assert.deepEqual(tab.log.filter((line) => line.includes("differs")), []);
});

test("the reach overlay finds the desktop's answer, and a rewind re-runs under a new tuning", async (t) => {
  const level = join(rig.scratch, "step.txt");
  const actions = join(rig.scratch, "reach.txt");
  writeFileSync(level, "#..........#\n#..........#\n#.........G#\n#......#####\n#P.....#####\n############\n");
  writeFileSync(actions, "1 reach\n");
  const log = native("hangtime-demo", level, "--actions", actions, "--frames", "3", "--log");
  const tab = await Tab.open(await rig.visitor(t));
  await tab.drop({ "step.txt": readFileSync(level) });
  await tab.logged("opened ");
  await tab.page.keyboard.press("b");
  await tab.logged("reach beatable ");
  assert.equal(tab.log.find((line) => line.startsWith("reach ")), log.match(/^reach .*/m)?.[0]);

  await tab.page.keyboard.down("ArrowRight");
  await tab.logged("footstep ");
  await tab.page.keyboard.up("ArrowRight");
  await tab.act("seek 1");
  const [, , reached] = await tab.logged("stretch ");
  tab.log = [];
  await tab.act("set run.max_speed 1");
  await until(async () => (await tab.logged("stretch "))[2] < reached);
  await tab.logged("reach ");
});

test("a pad runs and jumps", async (t) => {
  const tab = await Tab.open(await rig.visitor(t));
  await tab.drop({ "corridor.txt": corridor });
  await tab.logged("opened ");
  const pad = await tab.page.evaluateHandle(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    const gamepad = { id: "Pad", index: 0, connected: true, mapping: "standard", timestamp: 0, axes: [0, 0, 0, 0], buttons };
    Object.assign(navigator, { getGamepads: () => [{ ...gamepad, timestamp: performance.now() }] });
    dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad }));
    return gamepad;
  });
  await tab.frames(3);
  // SDL takes the first value that a stick gives for its rest.
  await pad.evaluate(({ axes }) => (axes[0] = 0.01));
  await tab.frames(3);
  await pad.evaluate(({ axes, buttons }) => {
    axes[0] = 1;
    buttons[0] = { pressed: true, value: 1 };
  });
  await tab.logged("jump ");
  await tab.logged("goal ");
});

for (const gpu of [false, true]) {
  test(`it fills the window pixel for pixel at any density, ${gpu ? "with" : "without"} a GPU`, async (t) => {
    const visitor = await rig.visitor(t, { viewport: { width: 400, height: 320 }, deviceScaleFactor: 2.625 });
    // Emulated WebGL passes for a GPU if it does not give its name.
    await visitor.addInitScript((pretend) => {
      const { getContext } = HTMLCanvasElement.prototype;
      Object.assign(HTMLCanvasElement.prototype, {
        getContext(/** @type {string} */ kind, /** @type {object} */ options) {
          if (kind !== "2d" && !pretend) return null;
          return getContext.call(this, kind, { ...options, failIfMajorPerformanceCaveat: false, preserveDrawingBuffer: true });
        },
      });
      const { getExtension } = WebGLRenderingContext.prototype;
      Object.assign(WebGLRenderingContext.prototype, {
        getExtension(/** @type {string} */ name) {
          return name === "WEBGL_debug_renderer_info" ? null : getExtension.call(this, name);
        },
      });
    }, gpu);
    const tab = await Tab.open(visitor);
    for (const [width, height] of [[400, 320], [320, 480]]) {
      await tab.page.setViewportSize({ width, height });
      await tab.frames(4);
      const seen = await tab.page.locator("#canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        copy?.drawImage(canvas, 0, 0);
        const corner = copy?.getImageData(canvas.width - 2, canvas.height - 2, 1, 1).data ?? [];
        return { size: [canvas.width, canvas.height], drawn: corner[2] > 0, gpu: canvas.getContext("2d") === null };
      });
      assert.deepEqual(seen, { size: [width * 2.625, height * 2.625], drawn: true, gpu });
    }
  });
}

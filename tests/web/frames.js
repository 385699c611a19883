// Times a frame's own work in Chromium with no GPU, against the desktop's in software.
import { join } from "node:path";
import { native, openRig, root, Tab } from "./visit.js";

const count = 600;
const rig = await openRig();
const visitor = await rig.browser.newContext({ baseURL: rig.address, viewport: { width: 1280, height: 720 } });
for (const room of ["1-stop-and-go", "4-hills-and-ferries", "7-paper-cuts", "world"]) {
  const summary = native("hangtime-demo", "--room", room, "--input", join(root, `assets/routes/${room}.input`),
    "--frames", `${count}`, "--time-frames");
  const desktop = Number(summary.match(/median ([\d.]+)/)?.[1]);

  const tab = await Tab.open(visitor, `room=${room}&route`);
  const browser = await tab.page.evaluate((wanted) => new Promise((resolve) => {
    const program = Reflect.get(window, "hangtime");
    const frame = program.frame.bind(program);
    /** @type {number[]} */
    const times = [];
    program.frame = () => {
      const began = performance.now();
      frame(1 / 60);
      if (times.push(performance.now() - began) === wanted) resolve(times.sort((a, b) => a - b)[wanted / 2]);
      return true;
    };
  }), count);
  await tab.page.close();
  console.log(`frame/${room.padEnd(22)}median ${browser.toFixed(2)} ms, desktop ${desktop.toFixed(2)} ms:`,
    `${(browser / desktop).toFixed(2)} times`);
}
await rig.close();

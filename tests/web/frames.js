// Takes the processor time of a frame's own work in Chromium with no GPU, against the desktop's in software.
import { join } from "node:path";
import { native, openRig, root, Tab } from "./visit.js";

const warmUp = 100;
const count = 400;
const rig = await openRig();
const visitor = await rig.browser.newContext({ baseURL: rig.address, viewport: { width: 1280, height: 720 } });
for (const room of ["1-stop-and-go", "4-hills-and-ferries", "7-paper-cuts", "world"]) {
  const summary = native("hangtime-demo", "--room", room, "--input", join(root, `assets/routes/${room}.input`),
    "--frames", `${warmUp + count}`, "--time-frames");
  const desktop = Number(summary.match(/median ([\d.]+)/)?.[1]);

  const tab = await Tab.open(visitor, `room=${room}&route`);
  const devtools = await visitor.newCDPSession(tab.page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const scriptSeconds = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "ScriptDuration")?.value ?? NaN;
  };
  // As on the desktop, each frame is one tick however slow the machine is.
  await tab.page.evaluate(() => {
    const program = Reflect.get(window, "hangtime");
    program.frame = program.frame.bind(program, 1 / 60);
  });
  await tab.frames(warmUp);
  const before = await scriptSeconds();
  await tab.frames(count);
  const browser = (1000 * ((await scriptSeconds()) - before)) / count;
  await tab.page.close();
  console.log(`frame/${room.padEnd(22)}mean ${browser.toFixed(2)} ms, desktop's median ${desktop.toFixed(2)} ms:`,
    `${(browser / desktop).toFixed(2)} times`);
}
await rig.close();

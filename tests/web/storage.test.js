import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { corridor, native, openRig, Tab, until } from "./visit.js";

const rig = await openRig();
after(() => rig.close());

/**
 * @param {Tab} tab
 * @param {number} height
 */
async function saveHeight(tab, height) {
  await tab.act(`set jump.height ${height}`);
  await tab.act("save_tuning");
}

/**
 * The jump heights in the stored tunings, in order.
 * @param {Tab} tab
 */
async function storedHeights(tab) {
  const tunings = Object.entries(await tab.stored()).filter(([name]) => name.startsWith("tuning"));
  return tunings.map(([, text]) => text.match(/^height = ([\d.]+)/m)?.[1]).map(Number).sort().join();
}

test("a dragged slider outlasts reloads, unsaved and then saved in the desktop's format", async (t) => {
  const tab = await Tab.open(await rig.visitor(t));
  const before = await tab.jumpHeight();
  const { x, y } = await tab.locate("jump.height");
  await tab.drag(x, y, x + 30, y);
  const dragged = await tab.jumpHeight();
  assert.notEqual(dragged, before);
  await until(async () => (await storedHeights(tab)) === `${dragged}`);
  for (let reloads = 0; reloads < 2; ++reloads) {
    await tab.reload();
    assert.equal(await tab.jumpHeight(), dragged);
    assert.equal(await tab.page.title(), "Hangtime *");
  }

  await tab.page.keyboard.press("Control+s");
  const stored = await until(async () => {
    const files = await tab.stored();
    return files["tuning.toml"] && !files["tuning.recovered.toml"] ? files["tuning.toml"] : "";
  });
  await tab.reload();
  assert.equal(await tab.jumpHeight(), dragged);
  assert.equal(await tab.page.title(), "Hangtime");
  const file = join(rig.scratch, "tuning.toml");
  writeFileSync(file, stored);
  assert.match(native("hangtime-demo", "--room", "playground", "--tuning", file, "--frames", "3", "--log"),
    new RegExp(`height_slider ${dragged} `));
});

test("a level that was never saved, and progress in the world, outlast the tab", async (t) => {
  const visitor = await rig.visitor(t);
  const first = await Tab.open(visitor, "room=world");
  await until(async () => "world.save" in (await first.stored()));
  await first.drop({ "corridor.txt": corridor });
  await first.logged("opened ");
  for (const line of ["tool Edit", "mouse_down 4.5 1.5", "mouse_up"]) {
    await first.act(line);
    await first.frames(2);
  }
  await until(async () => "corridor-edited.tmx" in (await first.stored()));
  await first.page.close();

  const second = await Tab.open(visitor);
  await second.page.getByText("Your unsaved work was kept as corridor-edited.tmx").waitFor();
  await second.page.getByRole("button", { name: "Open" }).click();
  await second.logged("opened ");
  assert.ok("world.save" in (await second.stored()));
});

test("two tabs that save one file keep both versions, and each other's new files", async (t) => {
  const visitor = await rig.visitor(t);
  const [one, two] = [await Tab.open(visitor), await Tab.open(visitor)];
  await one.drop({ "corridor.txt": corridor });
  // Both have saved before either hears of the other.
  await Promise.all([saveHeight(one, 4), saveHeight(two, 5)]);
  await until(async () => (await storedHeights(one)) === "4,5");
  await saveHeight(one, 6);
  await until(async () => (await storedHeights(one)).includes("6"));
  await saveHeight(two, 7);
  await until(async () => /6,7$/.test(await storedHeights(one)));
  await two.page.getByText("Another tab has changed tuning.toml too").waitFor();
  await two.click("File", "Add or download files...");
  assert.equal(String(await two.download("corridor.txt")), corridor);
});

test("a tab that saves nothing new leaves another's save under its name", async (t) => {
  const visitor = await rig.visitor(t);
  const idle = await Tab.open(visitor);
  await saveHeight(idle, 4);
  await until(async () => (await storedHeights(idle)) === "4");
  await saveHeight(await Tab.open(visitor), 5);
  await until(async () => (await storedHeights(idle)) === "5");
  await saveHeight(idle, 4);
  await idle.drop({ "corridor.txt": corridor });
  await until(async () => "corridor.txt" in (await idle.stored()));
  assert.equal(await storedHeights(idle), "5");
});

test("an edit made just before a reload is kept", async (t) => {
  const tab = await Tab.open(await rig.visitor(t));
  tab.page.on("dialog", (question) => question.accept());
  for (const height of [4, 5]) {
    await Promise.all([
      tab.page.waitForEvent("load"),
      tab.page.evaluate(`hangtime.act("set jump.height ${height}"); location.reload()`),
    ]);
    tab.log = [];
    await tab.started();
    assert.equal(await tab.jumpHeight(), height);
  }
});

test("if storage is refused it says so, and the work can be downloaded", async (t) => {
  const visitor = await rig.visitor(t);
  await visitor.addInitScript(() => Object.defineProperty(window, "indexedDB", {
    get() { throw new DOMException("denied", "SecurityError"); },
  }));
  const tab = await Tab.open(visitor);
  await tab.page.getByText("refuses to store files").waitFor();
  await saveHeight(tab, 4.25);
  await tab.page.getByRole("button", { name: "Download your files" }).click();
  assert.match(String(await tab.download("tuning.toml")), /height = 4.25/);
});

test("if storage is full it says so, and catches up once there is room", async (t) => {
  const visitor = await rig.visitor(t);
  const tab = new Tab(await visitor.newPage());
  const devtools = await visitor.newCDPSession(tab.page);
  const origin = new URL(rig.address).origin;
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await tab.page.goto("?log&room=playground");
  await tab.started();
  await saveHeight(tab, 4.25);
  const warning = tab.page.locator("#notices").getByText("storage is full");
  await warning.waitFor();
  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await warning.waitFor({ state: "detached" });
  assert.equal(await storedHeights(tab), "4.25");
});

test("a picked folder keeps its side files, and nothing added replaces a file", async (t) => {
  const folder = join(rig.scratch, "<b>höhle");
  mkdirSync(join(folder, "sets"), { recursive: true });
  writeFileSync(join(folder, "sets/rock.tsx"), '<tileset name="rock" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>');
  writeFileSync(join(folder, "cave.tmx"), `<map orientation="orthogonal" width="6" height="3" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="sets/rock.tsx"/>
    <layer name="Solid" width="6" height="3"><data encoding="csv">0,0,0,0,0,0,0,0,0,0,0,0,1,1,1,1,1,1</data></layer>
    <objectgroup name="Objects"><object class="spawn" x="8" y="16"><point/></object>
      <object class="goal" x="32" y="8" width="8" height="8"/></objectgroup></map>`);
  const tab = await Tab.open(await rig.visitor(t));
  await tab.page.locator("#folder-picker").setInputFiles(folder);
  await tab.logged("opened ");
  assert.deepEqual(tab.log.filter((line) => line.includes("rock.tsx")), []);
  await tab.runToGoal();

  for (const text of [corridor, corridor, corridor.replace(".G", "G.")]) {
    tab.log = [];
    await tab.drop({ "a.txt": text });
    await tab.logged("opened ");
  }
  await tab.drop({ "notes.pdf": "%PDF" });
  await tab.page.getByText("it is no level").waitFor();
  await tab.click("File", "Add or download files...");
  const names = await tab.page.locator("#file-list span").allTextContents();
  assert.deepEqual(names.filter((name) => !/ghost|toml/.test(name)),
    ["<b>höhle/cave.tmx", "<b>höhle/sets/rock.tsx", "a-2.txt", "a.txt", "notes.pdf"]);
});

test("a name that a Mac spells with a separate accent is stored as maps spell it", async (t) => {
  const tab = await Tab.open(await rig.visitor(t));
  await tab.drop({ "ho\u0308hle.txt": corridor });
  await until(async () => "h\u00f6hle.txt" in (await tab.stored()));
});

test("a stored tuning that stops the start can be downloaded and deleted", async (t) => {
  const tab = await Tab.open(await rig.visitor(t));
  await tab.drop({ "tuning.toml": "[jump\n" });
  await until(async () => "tuning.toml" in (await tab.stored()));
  await tab.page.reload();
  await tab.page.getByText(/cannot start: .*tuning\.toml/).waitFor();
  await tab.page.getByRole("button", { name: "Your files" }).click();
  assert.equal(String(await tab.download("tuning.toml")), "[jump\n");
  tab.page.on("dialog", (question) => question.accept());
  await tab.page.getByRole("listitem").filter({ hasText: "tuning.toml" }).getByText("Delete").click();
  await until(async () => !("tuning.toml" in (await tab.stored())));
  await tab.reload();
});

// The user's files as the page shows them: the list, drops, downloads and notices.
import { Folder } from "./folder.js";
import { addFiles, canOpen, chooseToOpen, filesDropped, filesPicked } from "./intake.js";
import { Keeper } from "./keeper.js";
import { element, messageOf, notify, row } from "./widgets.js";

export class Files {
  keeper;

  #folder;
  #openPath;
  #dialog = element("files", HTMLDialogElement);

  /**
   * @param {Folder} folder
   * @param {(path: string) => void} openPath Has the demo open a file.
   */
  constructor(folder, openPath) {
    this.#folder = folder;
    this.#openPath = openPath;
    this.keeper = new Keeper(folder, {
      trouble: (trouble) => this.#sayTrouble(trouble),
      conflict: (name, other) => notify("conflict",
        `Another tab has changed ${name} too. Its version is kept as ${other}.`,
        { buttons: { "Your files": () => this.show() } }),
      created: (name) => {
        if (!canOpen(name)) return;
        notify("created", `${name} is among your files.`,
          { buttons: { Download: () => this.#download(name) }, seconds: 8 });
      },
    });

    element("cover-files", HTMLElement).onclick = () => this.show();
    for (const [button, input] of [["add-files", "file-picker"], ["add-folder", "folder-picker"]]) {
      const picker = element(input, HTMLInputElement);
      element(button, HTMLElement).onclick = () => picker.click();
      picker.onchange = () => this.#add(filesPicked(picker));
    }
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      void this.#add(filesDropped(event.dataTransfer));
    });
  }

  show() {
    const names = this.keeper.names();
    element("files-state", HTMLElement).textContent = this.keeper.trouble
      ? `${this.keeper.trouble} Download what you want to keep.`
      : names.length > 0 ? "They are kept in this browser only." : "There are none yet.";
    element("file-list", HTMLElement).replaceChildren(...names.map((name) => this.#row(name)));
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  /** @param {string[]} names Drafts of work that an earlier visit did not save. */
  offerDrafts(names) {
    if (names.length === 0) return;
    notify("drafts", `Your unsaved work was kept as ${names.join(", ")}.`,
      { buttons: { Open: () => this.#open(chooseToOpen(names)) } });
  }

  /** @param {string} trouble */
  #sayTrouble(trouble) {
    notify("trouble", trouble && `${trouble} Your work will be lost when this page closes.`,
      { buttons: { "Download your files": () => this.show() } });
  }

  /** @param {string} name */
  #row(name) {
    const Download = () => this.#download(name);
    if (!this.#folder.has(name)) return row("li", `${name} (not saved yet)`, { Download });
    const Delete = () => {
      if (!confirm(`Delete ${name} for good?`)) return;
      this.#folder.remove(name);
      this.show();
    };
    const Open = () => this.#open([name]);
    return row("li", name, canOpen(name) ? { Open, Download, Delete } : { Download, Delete });
  }

  /** @param {string[]} names */
  #open(names) {
    this.#dialog.close();
    for (const name of names) this.#openPath(Folder.pathOf(name));
  }

  /** @param {import("./intake.js").Offered[] | Promise<import("./intake.js").Offered[]>} offered */
  async #add(offered) {
    try {
      const names = await addFiles(this.#folder, await offered);
      void this.keeper.sync({ quietly: true });
      const chosen = chooseToOpen(names);
      this.#open(chosen);
      notify("added", chosen.length > 0 ? ""
        : "That is among your files now, but it is no level, tuning, playtest or replay.");
    } catch (error) {
      this.#dialog.close();
      notify("added", `Nothing was added. ${messageOf(error)}`);
    }
  }

  /** @param {string} name */
  #download(name) {
    const bytes = this.keeper.read(name);
    if (!bytes) return;
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name.split("/").at(-1) }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}

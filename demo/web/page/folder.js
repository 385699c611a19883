// The user's folder, in the demo's own file system, which is memory.

/**
 * The part of Emscripten's `FS` that is used.
 * @typedef {object} FileSystem
 * @property {(path: string) => string[]} readdir
 * @property {(path: string) => {mode: number, ino: number, size: number, mtime: Date}} stat
 * @property {(mode: number) => boolean} isDir
 * @property {(path: string) => {exists: boolean}} analyzePath
 * @property {(path: string) => Bytes} readFile
 * @property {(path: string, bytes: Bytes) => void} writeFile
 * @property {(path: string) => void} mkdirTree
 * @property {(path: string) => void} unlink
 * @property {(path: string) => void} chdir
 * @property {(path: string, mode: number) => void} chmod
 */

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const root = "/files";

/** A file's name here is its path within the folder, such as `caves/one.tmx`. */
export class Folder {
  #fs;

  /**
   * Makes it the working folder, and all else read-only, as nothing else outlasts the page.
   * @param {FileSystem} fs
   */
  constructor(fs) {
    this.#fs = fs;
    fs.mkdirTree(root);
    fs.chdir(root);
    for (const top of ["/assets", "/fonts", "/home", "/tmp"]) {
      for (const path of [top, ...this.#walk(top)]) fs.chmod(path, 0o555);
    }
    fs.chmod("/", 0o555);
  }

  /** @param {string} name */
  static pathOf(name) {
    return `${root}/${name}`;
  }

  /** @param {string} path */
  static nameOf(path) {
    return path.slice(root.length + 1);
  }

  /** For each file's name its `stamp`, a text that changes when the file does. */
  stamps() {
    const files = [...this.#walk(root)].filter((path) => !this.#fs.isDir(this.#fs.stat(path).mode));
    return new Map(files.map(Folder.nameOf).map((name) => [name, this.stamp(name)]));
  }

  /** @param {string} name */
  stamp(name) {
    const { ino, size, mtime } = this.#fs.stat(Folder.pathOf(name));
    return `${ino} ${size} ${mtime.getTime()}`;
  }

  /** @param {string} name */
  has(name) {
    return this.#fs.analyzePath(Folder.pathOf(name)).exists;
  }

  /**
   * Whether it is a file of just those bytes.
   * @param {string} name
   * @param {Bytes} bytes
   */
  holds(name, bytes) {
    if (!this.has(name) || this.#fs.isDir(this.#fs.stat(Folder.pathOf(name)).mode)) return false;
    return sameBytes(this.read(name), bytes);
  }

  /** @param {string} name */
  read(name) {
    return this.#fs.readFile(Folder.pathOf(name));
  }

  /**
   * @param {string} name
   * @param {Bytes} bytes
   */
  write(name, bytes) {
    const path = Folder.pathOf(name);
    this.#fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.#fs.writeFile(path, bytes);
  }

  /** @param {string} name */
  remove(name) {
    this.#fs.unlink(Folder.pathOf(name));
  }

  /**
   * @param {string} folder
   * @returns {Generator<string>}
   */
  *#walk(folder) {
    for (const entry of this.#fs.readdir(folder)) {
      if (entry === "." || entry === "..") continue;
      const path = `${folder}/${entry}`;
      yield path;
      if (this.#fs.isDir(this.#fs.stat(path).mode)) yield* this.#walk(path);
    }
  }
}

/**
 * @param {Bytes} a
 * @param {Bytes} b
 */
export function sameBytes(a, b) {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

/**
 * `caves/one.tmx` and `-2` give `caves/one-2.tmx`.
 * @param {string} name
 * @param {string} suffix
 */
export function withSuffix(name, suffix) {
  return name.replace(/(\.[^./]*)?$/, (extension) => suffix + extension);
}

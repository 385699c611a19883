// A plain static host, for this machine alone. `node serve.js FOLDER PORT` runs it.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @type {Record<string, string>} */
const types = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
  ".wasm": "application/wasm",
};

/**
 * Serves the files that are directly in the folder.
 * @param {string} folder
 * @param {number} port 0 for any that is free.
 * @returns {Promise<{address: string, server: import("node:http").Server}>}
 */
export function serve(folder, port) {
  const server = createServer(async (request, response) => {
    const name = basename((request.url ?? "").split("?")[0]) || "index.html";
    try {
      const body = await readFile(join(folder, name));
      response.writeHead(200, { "Content-Type": types[extname(name)] ?? "application/octet-stream" });
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => {
      const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ address: `http://127.0.0.1:${bound.port}/`, server });
    });
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  serve(process.argv[2], Number(process.argv[3])).then(
    ({ address }) => console.log(`Open ${address} in a browser. Ctrl+C ends this.`),
    (error) => {
      console.error(`serve: ${error.message}. Name another port, as in: ./dev web serve 8001`);
      process.exitCode = 2;
    });
}

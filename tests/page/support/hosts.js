// Where the page comes from. PAGE_HOST is `program`, `site` for dist/ on a plain file server, or `file` for the disk.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { startServer } from "./program.js";

export const HOST = process.env.PAGE_HOST ?? "program";
export const IS_STANDALONE = HOST !== "program";
assert.ok(["program", "site", "file"].includes(HOST), "PAGE_HOST must be program, site or file");
assert.ok(!IS_STANDALONE || existsSync("dist"), "these tests need `npm run build` first");

const FOLDER = "/courses/life%20lab/";
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

/** Serves files from a sub-folder, with no header but their type. */
export async function startSite(root = "dist") {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = decodeURIComponent(pathname.slice(FOLDER.length)) || "index.html";
    const body = pathname.startsWith(FOLDER) && (await readFile(join(root, name)).catch(() => null));
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "text/plain" }).end(body || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${FOLDER}`,
    stop: () => server.close().closeAllConnections(),
  };
}

export function startHost() {
  if (HOST === "file") return { url: pathToFileURL("dist/gliderlab.html").href, stop() {} };
  return HOST === "site" ? startSite() : startServer();
}

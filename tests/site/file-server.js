// A plain file server with a copy of the site under a path. It knows only the types that every host does.

import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";

import { ROOT } from "../browser/server.js";

export const SITE = join(ROOT, "dist/site");
const PATH = "/~ada/ships/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Waits until the browser keeps the site for use offline. */
export const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

export class FileServer {
  folder = mkdtempSync(join(tmpdir(), "battleship-"));
  site = join(this.folder, "site");
  /** Only under HTTPS or such a name does a browser keep a site for use offline. */
  host = "localhost";
  port = 0;
  caching = "no-store";
  /** Every request's method and path. */
  requests = [];
  #server = createServer(async ({ method, url }, response) => {
    const path = new URL(url, "http://any").pathname.replace(/\/$/, "/index.html");
    this.requests.push(`${method} ${path}`);
    const body = path.startsWith(PATH) && await readFile(join(this.site, path.slice(PATH.length))).catch(() => null);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream", "cache-control": this.caching }).end(body || "");
  });

  constructor() {
    cpSync(SITE, this.site, { recursive: true });
  }

  /** The requests for anything but the site's own files. */
  get strays() {
    return this.requests.filter((request) => !request.startsWith(`GET ${PATH}`) || !existsSync(join(this.site, request.slice(`GET ${PATH}`.length))));
  }

  /** `path` is as it would be for `battleship serve`. */
  url(path) {
    return new URL(path.replace(/^\/(\w?)/, (_, first) => first && `?${first}`), `http://${this.host}:${this.port}${PATH}`).href;
  }

  async start() {
    if (!this.#server.listening) await once(this.#server.listen(this.port, "127.0.0.1"), "listening");
    this.port = this.#server.address().port;
  }

  async kill() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }
}

// The real server, on a free port and a database of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

export const ROOT = resolve(import.meta.dirname, "../..");
export const BINARY = process.env.BATTLESHIP ?? resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/battleship");

export class Server {
  folder = mkdtempSync(join(tmpdir(), "battleship-"));
  host = "battleship.test";
  port = 0;
  #process;

  url(path) {
    return new URL(path, `http://${this.host}:${this.port}`).href;
  }

  /** A second start has the same port and games. */
  async start() {
    const options = ["--listen", `127.0.0.1:${this.port}`, "--db", join(this.folder, "games.sqlite")];
    this.#process = spawn(BINARY, ["serve", ...options], { stdio: ["ignore", "pipe", "ignore"] });
    const [line] = await once(createInterface(this.#process.stdout), "line");
    this.port = Number(line.split(":").at(-1));
  }

  async kill() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }
}

// The site's engine, called directly.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { SITE } from "./file-server.js";

export const APP = readdirSync(SITE).find((name) => name.startsWith("app-"));
const { default: load, Engine } = await import(`data:text/javascript,${encodeURIComponent(readFileSync(join(SITE, APP, "engine/games.js")))}`);
await load({ module_or_path: readFileSync(join(SITE, APP, "engine/games_bg.wasm")) });
const engine = Engine.start();

export const call = (call, seed = 0) => JSON.parse(engine.ask(JSON.stringify(call), BigInt(seed))).answer;
export const ask = (request, seed) => call({ type: "page", request }, seed).answer;

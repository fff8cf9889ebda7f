// The site's engine, called directly.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { SITE } from "./file-server.js";

export const APP = readdirSync(SITE).find((name) => name.startsWith("app-"));
const { default: load, Engine } = await import(`data:text/javascript,${encodeURIComponent(readFileSync(join(SITE, APP, "engine/module.js")))}`);
await load({ module_or_path: readFileSync(join(SITE, APP, "engine/module_bg.wasm")) });
const engine = Engine.start();

export const ask = (route, body = null, seed = 0) => JSON.parse(engine.ask(route, JSON.stringify(body), BigInt(seed)));

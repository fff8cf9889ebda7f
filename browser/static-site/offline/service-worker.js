// Keeps a version of the site: what a player needs at once, and the marker and Python when they are first used.
// The bundler defines `BUILD`.

/* global BUILD */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Other sites on this host have caches too.
const APP = `${scope} ${BUILD.app}`, PYODIDE = `${scope} ${BUILD.pyodide}`;

/** @type {Promise<void> | undefined} */
let keeping;

/** All of the marker is kept together, so that either course then works offline. */
function keepMarker() {
  return keeping ??= caches.open(APP).then((cache) => cache.addAll(BUILD.marker)).finally(() => { keeping = undefined; });
}

/** It fails, to be tried again later, while the host has only a part of this version. */
async function install() {
  const page = await (await fetch("index.html", { cache: "reload" })).text();
  if (!page.includes(BUILD.app)) throw new Error("index.html is of another version");
  const cache = await caches.open(APP);
  await cache.addAll(BUILD.files);
  // Whoever has marked a program must still be able to offline.
  if ((await caches.keys()).some((name) => name.startsWith(`${scope} pyodide/`))) await keepMarker();
  await cache.put(scope, new Response(page, { headers: { "content-type": "text/html; charset=utf-8" } }));
}

async function activate() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && name !== APP && name !== PYODIDE);
  // Other tabs may still run the version before.
  const previous = stale.filter((name) => name.startsWith(`${scope} app-`)).at(-1);
  await Promise.all(stale.filter((name) => name !== previous).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {FetchEvent} event */
async function answer(event) {
  const { request } = event, url = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  const isPython = url.startsWith(scope + BUILD.pyodide), folder = /^app-\w+\//.exec(url.slice(scope.length));
  const find = () => caches.match(url, { cacheName: isPython ? PYODIDE : folder ? `${scope} ${folder[0]}` : APP, ignoreVary: true });
  const kept = await find() ?? (BUILD.marker.includes(url.slice(scope.length)) && await keepMarker().then(find, () => null));
  if (kept) return kept;
  const response = await fetch(request, isPython ? { cache: "no-cache" } : undefined);
  if (response.ok && isPython) {
    const copy = response.clone();
    event.waitUntil(caches.open(PYODIDE).then((cache) => cache.put(url, copy)));
  }
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event)));
// A new version waits until a visitor asks for it, or has closed every tab.
worker.addEventListener("message", () => worker.skipWaiting());

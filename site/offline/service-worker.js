// Keeps one whole version of the site, and Python once that has been needed. scripts/site puts `BUILD` above this.

/* global BUILD */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Other sites on this host have caches too.
const APP = `${scope} ${BUILD.app}`, PYODIDE = `${scope} ${BUILD.pyodide}`;

/** It fails, to be tried again later, while the host has only a part of this version. */
async function install() {
  const page = await (await fetch("index.html", { cache: "reload" })).text();
  if (!page.includes(BUILD.app)) throw new Error("index.html is of another version");
  const cache = await caches.open(APP);
  await cache.addAll(BUILD.files);
  await cache.put(scope, new Response(page, { headers: { "content-type": "text/html; charset=utf-8" } }));
}

async function activate() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && name !== APP && name !== PYODIDE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {FetchEvent} event */
async function answer(event) {
  const { request } = event, url = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  const cacheName = url.startsWith(scope + BUILD.pyodide) ? PYODIDE : APP;
  const kept = await caches.match(url, { cacheName, ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok && cacheName === PYODIDE) {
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

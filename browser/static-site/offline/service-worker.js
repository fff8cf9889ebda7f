// Keeps a version of the site: what a player needs at once, and the marker and Python when they are first used.
// A file may be fetched while the host has only a part of it, so code and data are checked against their hashes.
// Pages and pictures have none, since some hosts change those.
// The bundler defines `BUILD`.

/* global BUILD */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Other sites on this host have caches too.
const APP = `${scope} ${BUILD.app}`, PYODIDE = `${scope} ${BUILD.pyodide}`;

/** @type {Promise<void> | undefined} */
let keeping;

/**
 * Keeps all of these, or none.
 * @param {string[]} paths
 */
async function keep(paths) {
  const kept = await caches.open(APP);
  const add = (/** @type {RequestCache} */ cache) => kept.addAll(paths.map((path) => new Request(path, { integrity: BUILD.hashes[path], cache })));
  // The browser's own cache has what the page has just loaded, but may also have a damaged file.
  await add("default").catch(() => add("reload"));
}

/** All of the marker is kept together, so that either course then works offline. */
function keepMarker() {
  return keeping ??= keep(BUILD.marker).finally(() => { keeping = undefined; });
}

/** It fails, to be tried again later, while the host has only a part of this version. */
async function install() {
  const page = await (await fetch("index.html", { cache: "reload" })).text();
  if (!page.includes(BUILD.app) || !page.includes("</html>")) throw new Error("index.html is of another version, or cut short");
  await keep(BUILD.files);
  // Whoever has marked a program must still be able to offline.
  if ((await caches.keys()).some((name) => name.startsWith(`${scope} pyodide/`))) await keepMarker();
  await (await caches.open(APP)).put(scope, new Response(page, { headers: { "content-type": "text/html; charset=utf-8" } }));
}

async function activate() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && name !== APP && name !== PYODIDE);
  // Other tabs may still run the version before. One that failed to install has no page.
  const pages = await Promise.all(stale.map((cacheName) => caches.match(scope, { cacheName })));
  const previous = stale.filter((_, index) => pages[index]).at(-1);
  await Promise.all(stale.filter((name) => name !== previous).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {FetchEvent} event */
function answer(event) {
  const path = event.request.url.replace(/(index\.html)?([?#].*)?$/, "").slice(scope.length);
  return path.startsWith(BUILD.pyodide) ? answerWithPython(event, path) : answerWithApp(event.request, path);
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function answerWithApp(request, path) {
  // The handout has no hash, so its copy is used only when the host cannot give it.
  const fresh = path.endsWith(".html") ? await fetch(request).catch(() => null) : null;
  if (fresh?.ok) return fresh;
  const folder = /^app-\w+\//.exec(path);
  const find = () => caches.match(scope + path, { cacheName: folder ? `${scope} ${folder[0]}` : APP, ignoreVary: true });
  return await find() ?? (BUILD.marker.includes(path) ? await keepMarker().then(find, () => null) : null) ?? fetch(request);
}

/**
 * The browser's own check would hold a file back until all of it had come, and the page could show no progress.
 * So these files are kept as they come, and checked when they are next used.
 * @param {FetchEvent} event
 * @param {string} path
 */
async function answerWithPython(event, path) {
  const kept = await caches.match(path, { cacheName: PYODIDE, ignoreVary: true });
  if (kept && await hashOf(kept.clone()).catch(() => null) === BUILD.hashes[path]) return kept;
  const response = await fetch(event.request, { cache: "no-cache" }), copy = response.clone();
  if (response.ok) event.waitUntil(caches.open(PYODIDE).then((cache) => cache.put(path, copy)));
  return response;
}

/** @param {Response} response */
async function hashOf(response) {
  // eslint-disable-next-line no-restricted-properties -- Over plain HTTP there is no service worker either.
  const digest = await crypto.subtle.digest("SHA-256", await response.arrayBuffer());
  return `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}`;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.request.url.startsWith(scope) && event.respondWith(answer(event)));
// A new version waits until a visitor asks for it, or has closed every tab.
worker.addEventListener("message", () => worker.skipWaiting());

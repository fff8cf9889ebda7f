// Dropping cached files that do not work. They may have been fetched while the host had only a part of them.

/** @param {string} folder Each cached file whose address starts with this goes. */
export async function forgetCached(folder) {
  try {
    for (const name of await caches.keys()) {
      const cache = await caches.open(name);
      for (const request of await cache.keys()) if (request.url.startsWith(folder)) await cache.delete(request);
    }
  } catch {
    // Then none is kept.
  }
}

// Keeps one whole release of the site for use offline.
//
// A page names its assets by their content, so versions cannot mix. Pages come from the network while there is one,
// so a new release shows at the next load, and no open page is ever reloaded.
(() => {
  "use strict";

  const worker = /** @type {ServiceWorkerScope} */ (/** @type {unknown} */ (self));
  const root = worker.registration.scope;
  // Caches belong to the whole origin, which may hold other sites, and other copies of this one.
  const ours = `mimescope ${root} `;
  const cacheName = ours + release.version;
  /** How long a page may take to arrive before its kept copy is shown, in milliseconds. */
  const patience = 5000;

  /** @param {string} file */
  const isAsset = (file) => file.startsWith("assets/");

  /**
   * Fails if the server, halfway through an upload, gives a page of another release. The next visit tries again.
   * @param {Cache} cache
   * @param {string} file
   */
  async function keep(cache, file) {
    const response = await fetch(root + file, { cache: isAsset(file) ? "default" : "no-cache" });
    if (!response.ok) throw new Error(`${file}: the server answered ${response.status}`);
    if (isAsset(file)) {
      // Some hosts answer for a missing file with their front page.
      if (response.headers.get("Content-Type")?.startsWith("text/html")) throw new Error(`${file} is missing`);
    } else {
      const needs = (await response.clone().text()).match(/assets\/[\w-]+\.[0-9a-f]{12}\.\w+/g) ?? [];
      if (!needs.every((asset) => release.files.includes(asset))) throw new Error(`${file} is of another release`);
    }
    // A browser refuses a redirected response as a page.
    await cache.put(root + file, response.redirected ? new Response(response.body, response) : response);
  }

  async function install() {
    const cache = await caches.open(cacheName);
    await Promise.all(release.files.map((file) => keep(cache, file)));
    await worker.skipWaiting();
  }

  async function activate() {
    for (const name of await caches.keys()) {
      if (name.startsWith(ours) && name !== cacheName) await caches.delete(name);
    }
    await worker.clients.claim();
  }

  /**
   * @param {Request} request
   * @param {string} file
   * @returns {Promise<Response>}
   */
  async function answer(request, file) {
    const kept = await caches.match(root + file, { cacheName, ignoreVary: true }).catch(() => undefined);
    if (isAsset(file)) return kept ?? fetch(request);
    const fresh = fetch(request, { cache: "no-cache" });
    if (!kept) return fresh;
    return new Promise((reply) => {
      setTimeout(reply, patience, kept);
      fresh.then((response) => reply(response.status < 500 ? response : kept), () => reply(kept));
    });
  }

  worker.addEventListener("install", (event) => event.waitUntil(install()));
  worker.addEventListener("activate", (event) => event.waitUntil(activate()));
  worker.addEventListener("fetch", (event) => {
    const { url, method } = event.request;
    const file = url.slice(root.length).replace(/[?#].*/, "").replace(/(^|\/)index\.html$/, "$1");
    if (method === "GET" && url.startsWith(root) && release.files.includes(file)) event.respondWith(answer(event.request, file));
  });
})();

// The site's service worker, which keeps the page for when there is no network.
// Its VERSION is the page's hash, so a new page is a new worker and replaces the old one whole.

import VERSION from "generated:version";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Other sites on this host, and other copies of this one, have caches too.
const OWN = `rookwise ${scope} `;

worker.addEventListener("install", (event) => {
  const kept = caches
    .open(OWN + VERSION)
    .then((cache) => cache.add(new Request("index.html", { cache: "reload" })));
  event.waitUntil(kept.then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  const isOld = (/** @type {string} */ name) => name.startsWith(OWN) && name !== OWN + VERSION;
  const dropped = caches
    .keys()
    .then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(dropped.then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (![scope, `${scope}index.html`].includes(origin + pathname)) return;
  const kept = caches.match("index.html", { cacheName: OWN + VERSION });
  // A host may redirect index.html to its folder, and a browser refuses a redirected response for a page.
  event.respondWith(kept.then((page) => (page ? new Response(page.body, page) : fetch(event.request))));
});

// The site's service worker. It asks the network first, so a visit gets the newest page, and keeps the last whole page
// for when there is no network.

import VERSION from "generated:version";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Other sites on this host, and other copies of this one, have caches too.
const OWN = `rookwise ${scope} `;
const CACHE = `${OWN}page`;
/** A slower network gives way to the kept page, and its answer is kept for the next visit. */
const PATIENCE_MILLISECONDS = 4000;

/** Fetches the page and keeps it. A page that is still being uploaded is cut short, and is refused. */
async function fetchPage() {
  const response = await fetch("index.html", { cache: "no-cache" });
  const text = await response.text();
  if (!response.ok || !text.includes("</body>", text.lastIndexOf("</script>")))
    throw new Error("The page is not whole.");
  // A host may redirect index.html to its folder, and a browser refuses a redirected response for a page.
  const page = new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  await (await caches.open(CACHE)).put("index.html", page.clone());
  return page;
}

/**
 * Holds a picture that another app has shared, until the page takes it. It never goes to the host.
 * @param {Request} request
 */
async function receive(request) {
  const picture = (await request.formData()).get("picture");
  if (picture) await (await caches.open(CACHE)).put("shared", new Response(picture));
  return Response.redirect(scope, 303);
}

worker.addEventListener("install", (event) => event.waitUntil(fetchPage().then(() => worker.skipWaiting())));

worker.addEventListener("activate", (event) => {
  const activate = async () => {
    const old = (await caches.keys()).filter((name) => name.startsWith(OWN) && name !== CACHE);
    await Promise.all(old.map((name) => caches.delete(name)));
    await worker.clients.claim();
    for (const client of await worker.clients.matchAll()) client.postMessage({ version: VERSION });
  };
  event.waitUntil(activate());
});

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (origin + pathname === `${scope}share` && event.request.method === "POST")
    return event.respondWith(receive(event.request));
  if (![scope, `${scope}index.html`].includes(origin + pathname)) return;
  const fresh = fetchPage().catch(() => undefined);
  const respond = async () => {
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
    const page =
      (await Promise.race([fresh, late])) ?? (await caches.match("index.html", { cacheName: CACHE }));
    return page ?? (await fresh) ?? fetch(event.request);
  };
  event.waitUntil(fresh);
  event.respondWith(respond());
});

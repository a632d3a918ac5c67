// What the hosted site adds to the page: its service worker, a notice of a newer version, and shared pictures.

import VERSION from "generated:version";

const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);

// Where a browser keeps nothing, as in a private window, the page works all the same.
workers?.register("offline.js").then(
  (registration) => {
    // An installed site stays open for days, and is never loaded afresh.
    document.addEventListener("visibilitychange", () => registration.update().catch(() => {}));
  },
  () => {},
);

workers?.addEventListener("message", ({ data }) => {
  if (data.version === VERSION || document.querySelector(".update")) return;
  const notice = Object.assign(document.createElement("button"), {
    className: "update primary",
    textContent: "A new version is here. Reload",
    onclick: () => location.reload(),
  });
  document.body.append(notice);
});
workers?.startMessages();

/** Drops a picture that the service worker has received onto the page. */
async function takeSharedPicture() {
  const cache = await caches.open(`rookwise ${new URL(".", location.href)} page`);
  const picture = await (await cache.match("shared"))?.blob();
  if (!picture) return;
  await cache.delete("shared");
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([picture], "shared", { type: picture.type }));
  document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
}
if (workers?.controller) takeSharedPicture();

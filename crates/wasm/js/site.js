// What the hosted site adds to the page: its service worker, and a notice when a newer version has arrived.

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

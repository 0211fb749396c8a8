// Shows the offline page when a page cannot be fetched. `offline` comes from manita/pages/web_app.py.
// The network is always asked first and no answer is ever stored, so nothing here can be stale.

const { release, page, headers, files } = self.offline;

addEventListener("install", (event) => {
  self.skipWaiting();
  event.waitUntil(caches.open(release).then((cache) => cache.addAll(files)));
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  // With preload on, the browser requests a page without waiting for this worker to start.
  await self.registration.navigationPreload.enable();
  for (const name of await caches.keys()) {
    if (name !== release) await caches.delete(name);
  }
  await self.clients.claim();
}

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    event.respondWith(fetchPage(event).catch(() => new Response(page, { status: 503, headers })));
  } else if (files.includes(new URL(request.url).pathname)) {
    event.respondWith(fetch(request).catch(() => caches.match(request, { ignoreVary: true })));
  }
});

// A tap on the notification that a page showed through this worker leads back to that page.
addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(showPage(event.notification.data));
});

async function showPage(address) {
  const tab = (await self.clients.matchAll({ type: "window", includeUncontrolled: true })).find(({ url }) => url === address);
  return tab ? tab.focus() : self.clients.openWindow(address);
}

async function fetchPage({ preloadResponse, request }) {
  const response = (await preloadResponse) ?? (await fetch(request));
  if (response.type === "error") throw new TypeError("no connection"); // how Firefox's preload fails
  return response;
}

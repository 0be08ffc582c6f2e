// Keeps one build for use without a network. `cargo xtask` puts BUILD and FILES above this.
// A newer build's keeper waits until the older pages have closed, so they keep the workers that they know.
/* global BUILD, FILES */

const family = `gridloom ${self.registration.scope} `;
const shelf = family + BUILD;

self.addEventListener("install", (event) => {
  const page = new Request("./", { cache: "reload" });
  event.waitUntil(caches.open(shelf).then((cache) => cache.addAll([page, ...FILES])));
});

self.addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(family) && name !== shelf;
  const tidy = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(tidy.then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const kept = (what) => caches.match(what, { cacheName: shelf });
  // The page comes from the network if it can, so an update shows at once. Other files are named for their content.
  const isPage = request.mode === "navigate";
  event.respondWith(isPage ? fetch(request).catch(() => kept("./")) : kept(request).then((hit) => hit ?? fetch(request)));
});

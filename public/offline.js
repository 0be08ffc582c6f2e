// Keeps one build for use without a network. `cargo xtask` fills in BUILD and FILES.
// A newer build's keeper waits until the older pages have closed, so they keep the workers that they know.

/** @type {string} */
const BUILD = "";
/** @type {string[]} */
const FILES = [];

const keeper = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const family = `gridloom ${keeper.registration.scope} `;
const shelf = family + BUILD;

/** @type {(name: string) => boolean} */
const isOld = (name) => name.startsWith(family) && name !== shelf;
/** @type {(what: RequestInfo) => Promise<Response | undefined>} */
const kept = (what) => caches.match(what, { cacheName: shelf });

keeper.addEventListener("install", (event) => {
  const page = new Request("./", { cache: "reload" });
  event.waitUntil(caches.open(shelf).then((cache) => cache.addAll([page, ...FILES])));
});

keeper.addEventListener("activate", (event) => {
  const tidy = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(tidy.then(() => keeper.clients.claim()));
});

keeper.addEventListener("fetch", (event) => {
  const { request } = event;
  // The page comes from the network if it can, so an update shows at once. Other files are named for their content.
  const page = () => fetch(request).catch(async () => (await kept("./")) ?? Response.error());
  event.respondWith(request.mode === "navigate" ? page() : kept(request).then((hit) => hit ?? fetch(request)));
});

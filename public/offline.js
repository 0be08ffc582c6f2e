// The service worker, which keeps one build for use without a network. `cargo xtask` fills in BUILD and FILES.
// A newer build's service worker waits until the older pages have closed, so they keep the files that they know.

/** @type {string} */
const BUILD = "";
/** @type {string[]} */
const FILES = [];

/** This is how long the host may take to send the page before the kept copy is shown. */
const PATIENCE_MILLIS = 3000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const scope = worker.registration.scope;
const cachePrefix = `gridloom ${scope} `;
const ownCache = cachePrefix + BUILD;

/** Lists the caches of every build that is kept, from the newest to the oldest. */
async function cacheNames() {
  const names = await caches.keys();
  return names.filter((name) => name.startsWith(cachePrefix)).reverse();
}

/**
 * Looks in every build's cache, because a newer page runs under this service worker until its own takes over.
 * @param {string} address
 */
async function kept(address) {
  for (const cacheName of await cacheNames()) {
    const response = await caches.match(address, { cacheName, ignoreVary: true });
    if (response) return response;
  }
  return undefined;
}

/**
 * Returns the host's page, or nothing if the host is out of reach, failing or slow.
 * @param {string} address
 */
async function pageFromHost(address) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), PATIENCE_MILLIS);
  try {
    // The browser's own cache would go on showing an old build for as long as the host's `max-age` allows.
    const response = await fetch(address, { cache: "no-cache", redirect: "manual", signal: controller.signal });
    if (response.type === "opaqueredirect") return response;
    // A host can also hang after it has begun to answer.
    await response.clone().arrayBuffer();
    return response.ok ? response : undefined;
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * The page comes from the host if it can, so that an update shows at once. Other files are named for their content.
 * @param {Request} request
 */
async function answer(request) {
  const [path] = request.url.split(/[?#]/);
  const isPage = request.mode === "navigate" && [scope, `${scope}index.html`].includes(path);
  const response = isPage ? ((await pageFromHost(request.url)) ?? (await kept(scope))) : await kept(request.url);
  return response ?? fetch(request);
}

async function keepThisBuild() {
  const cache = await caches.open(ownCache);
  // Either every file is stored or none is, so a cache that has the page has all that the page needs.
  await cache.addAll([scope, ...FILES].map((address) => new Request(address, { cache: "no-cache" })));
}

async function forgetOtherBuilds() {
  const others = (await cacheNames()).filter((name) => name !== ownCache);
  await Promise.all(others.map((name) => caches.delete(name)));
}

worker.addEventListener("install", (event) => event.waitUntil(keepThisBuild()));
worker.addEventListener("activate", (event) => event.waitUntil(forgetOtherBuilds().then(() => worker.clients.claim())));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

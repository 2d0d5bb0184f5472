// Keeps a copy of the site for when its server cannot be reached.
//
// The site is one file, so a copy is never part old and part new. The server is always asked first, so the next visit
// after an update has it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PAGE = new URL("./", location.href);
const CACHE = `gliderlab ${PAGE.pathname}`;
/** A network that is there but gives no answer counts as none after this long. */
const PATIENCE_MS = 3000;

/** @param {Response} response It takes the place of the last copy only once the whole of it has come. */
async function keep(response) {
  if (response.ok) await (await caches.open(CACHE)).put(PAGE, response);
}

/** @param {FetchEvent} event */
async function respond(event) {
  const fetched = fetch(event.request, { cache: "no-cache" });
  event.waitUntil(fetched.then((response) => keep(response.clone())).catch(() => {}));
  /** @type {Promise<null>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const response = await Promise.race([fetched, timeout]).catch(() => null);
  if (response && response.status < 500) return response;
  return (await caches.match(PAGE, { cacheName: CACHE })) ?? fetched;
}

worker.addEventListener("install", (event) => {
  worker.skipWaiting();
  // Some hosts serve nothing for a folder's own address, and others redirect to it.
  const fetched = fetch(PAGE).then((response) => (response.ok ? response : fetch("index.html")));
  event.waitUntil(fetched.then(keep));
});
worker.addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  // Other pages in the same folder are none of its business.
  if (event.request.mode === "navigate" && pathname.replace(/index\.html$/, "") === PAGE.pathname)
    event.respondWith(respond(event));
});

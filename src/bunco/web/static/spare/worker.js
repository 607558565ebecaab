/** Shows the offline page when one of the host's pages can't be had. shared/spare_copy.py puts OFFLINE before this. */

const HOSTS_PAGE = /^\/($|host(\/|$)|go\/host\/|n\/\w+\/speaker(\/|$))/;
const DOWNLOAD = /\/(file|rules-file|calendar|everything|season\.xlsx)$/;
const SLOW = 6000; // ms before a page that has not come is doubted, and then for the server to show that it is there

/** @type {any} */
const worker = self;

worker.addEventListener("install", (/** @type {any} */ event) => {
  const addresses = [OFFLINE.page, ...OFFLINE.files].map((name) => OFFLINE.folder + name);
  const kept = caches.open(OFFLINE.folder).then((cache) => cache.addAll(addresses));
  event.waitUntil(kept.then(() => worker.skipWaiting()));
});

async function forgetOtherBuilds() {
  for (const name of await caches.keys())
    if (name.startsWith("/spare-copy/") && name !== OFFLINE.folder) await caches.delete(name);
}
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(forgetOtherBuilds()));

/** @param {string} address */
const fromTheCache = (address) => caches.match(address, { cacheName: OFFLINE.folder, ignoreVary: true });

/** Bunco's own 503 explains itself, and is known by the policy that all its answers carry. @param {Response} response */
const isTheProxys = ({ status, headers }) =>
  status === 502 || status === 504 || (status === 503 && !headers.has("Content-Security-Policy"));

const slowly = () => new Promise((resolve) => setTimeout(resolve, SLOW));

/** On a Wi-Fi with no internet behind it a request can hang for minutes. A page that is only slow is waited for. */
async function unlessCutOff(/** @type {Promise<Response>} */ coming) {
  const soon = await Promise.race([coming, slowly()]);
  if (soon || (await Promise.race([coming, fetch("/healthz", { cache: "no-store" }), slowly()]))) return coming;
  throw new Error("The server is not answering.");
}

/** @param {Request} request */
async function pageOrOfflinePage(request) {
  const coming = fetch(request);
  const response = await unlessCutOff(coming).catch(() => null);
  if (response && !isTheProxys(response)) return response;
  return (await fromTheCache(OFFLINE.folder + OFFLINE.page)) ?? coming;
}

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (pathname.startsWith(OFFLINE.folder))
    event.respondWith(fromTheCache(pathname).then((kept) => kept ?? fetch(request)));
  else if (request.mode === "navigate" && HOSTS_PAGE.test(pathname) && !DOWNLOAD.test(pathname))
    event.respondWith(pageOrOfflinePage(request));
});

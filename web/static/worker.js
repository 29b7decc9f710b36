// The service worker. Each version of the site has a cache of its own, which is whole once it holds the
// page. The page comes from the version that the player accepted, so an update waits for a yes even
// when every tab has been closed. The build puts VERSION and FILES (address to checksum) above this.
/* global VERSION, FILES */

// One owner's sites share an origin, and so its caches.
const PAGE = registration.scope;
const PREFIX = `scarsheet:${PAGE} `;
const ACCEPTED = `${PREFIX}accepted`;

/** @param {string} version */
const pageOf = (version) => caches.match(PAGE, { cacheName: PREFIX + version });

async function accepted() {
  const version = await (await caches.match(PAGE, { cacheName: ACCEPTED }))?.text();
  return version && (await pageOf(version)) ? version : VERSION;
}

/** @param {string} version */
async function accept(version) {
  await (await caches.open(ACCEPTED)).put(PAGE, new Response(version));
}

async function ourCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== ACCEPTED);
}

/**
 * An asset's name holds its hash, so a copy from any version is the right one.
 * @param {string} url
 */
async function keptAsset(url) {
  for (const cacheName of await ourCaches()) {
    const response = await caches.match(url, { cacheName });
    if (response) return response;
  }
}

/**
 * @param {string} url
 * @param {RequestInit} options
 */
async function fetchWhole(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${url}`);
  return response;
}

/** @param {string} url */
async function fetchFile(url) {
  const integrity = FILES[url];
  const fresh = () => fetchWhole(url, { integrity, cache: "reload" });
  if (!url.startsWith("assets/")) return fresh();
  return (await keptAsset(url)) ?? fetchWhole(url, { integrity }).catch(fresh);
}

// Some hosts add to a page, so it is checked by its version rather than by a checksum.
async function fetchPage() {
  const html = await (await fetchWhole(PAGE, { cache: "reload" })).text();
  if (!html.includes(VERSION) || !html.includes("</html>")) throw new Error("The page is from another version");
  return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

async function download() {
  if (await pageOf(VERSION)) return;
  const cache = await caches.open(PREFIX + VERSION);
  try {
    await Promise.all(Object.keys(FILES).map(async (url) => cache.put(url, await fetchFile(url))));
    await cache.put(PAGE, await fetchPage());
  } catch (error) {
    await caches.delete(PREFIX + VERSION);
    throw error;
  }
}

/** Drop the versions that nobody can be using. Another tab, or a newer worker, might be using any. */
async function tidy() {
  const names = await ourCaches();
  const needed = [PREFIX + VERSION, PREFIX + (await accepted())];
  const tabs = await clients.matchAll();
  if (tabs.length > 1 || registration.installing || registration.waiting) return;
  await Promise.all(names.filter((name) => !needed.includes(name)).map((name) => caches.delete(name)));
}

/**
 * Tell a page that runs `version` how it stands. The browser may have emptied the cache meanwhile.
 * @param {string} version
 */
async function report(version) {
  await download().catch(() => {});
  const [ready, newest] = await Promise.all([pageOf(version), pageOf(VERSION)]);
  if (version === VERSION) await accept(VERSION);
  if (version === (await accepted())) await tidy();
  return { ready: Boolean(ready), update: Boolean(ready && newest) && version !== VERSION };
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function respond(request, path) {
  if (path.startsWith("assets/")) return (await keptAsset(path)) ?? fetch(request);
  const url = path in FILES ? path : PAGE;
  return (await caches.match(url, { cacheName: PREFIX + (await accepted()) })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(download().then(() => skipWaiting())));

addEventListener("activate", (event) => event.waitUntil(accepted().then(accept).then(() => clients.claim())));

addEventListener("message", (event) => {
  const answer = event.data.accept ? accept(VERSION) : report(event.data.running);
  event.waitUntil(answer.catch(() => ({})).then((result) => event.ports[0].postMessage(result)));
});

addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  if (method !== "GET" || !url.startsWith(PAGE)) return;
  const path = url.slice(PAGE.length).replace(/[?#].*/, "");
  const ours = path === "" || path === "index.html" || path.startsWith("assets/") || Object.hasOwn(FILES, path);
  if (ours) event.respondWith(respond(event.request, path));
});

/**
 * Keeps one release's files, so that the site works with no network.
 *
 * A release has a folder of its own, and a file is kept under its hash and only if it has that hash. So two
 * releases are never mixed, and an update downloads only what has changed. A new release waits, as browsers
 * make it, until every tab of the old one is closed.
 *
 * It is a classic script, since not every browser runs a module here. The build puts RELEASE before it.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SITE = worker.registration.scope;
const CACHE = `gourdian ${new URL(SITE).pathname}`; // other sites may share the origin
const PATHS = Object.keys(RELEASE.files);

/** @param {string} path */
const keyOf = (path) => `${SITE}sha256/${RELEASE.files[path]}`;

/**
 * @param {string} path
 * @param {Response} response
 */
async function keep(path, response) {
  const contents = await response.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", contents));
  const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hash !== RELEASE.files[path]) throw new Error(`${path} is not this release's`);
  const headers = { "content-type": response.headers.get("content-type") ?? "application/octet-stream" };
  await (await caches.open(CACHE)).put(keyOf(path), new Response(contents, { headers }));
}

async function missingPaths() {
  const kept = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
  return PATHS.filter((path) => !kept.has(keyOf(path)));
}

/** @param {string[]} paths */
async function download(paths) {
  const queue = [...paths];
  const downloadInTurn = async () => {
    for (let path = queue.shift(); path; path = queue.shift()) {
      await keep(path, await fetch(SITE + path, { cache: "no-cache" }));
    }
  };
  await Promise.all([downloadInTurn(), downloadInTurn(), downloadInTurn()]);
}

async function deleteOtherReleases() {
  const cache = await caches.open(CACHE);
  const needed = new Set(PATHS.map(keyOf));
  for (const request of await cache.keys()) {
    const isNewerComing = worker.registration.installing ?? worker.registration.waiting;
    if (!needed.has(request.url) && !isNewerComing) await cache.delete(request);
  }
}

/** Until this release is whole, the site's own page comes first: the site may have moved on to another. */
async function frontPage() {
  const own = new Response(RELEASE.page, { headers: { "content-type": "text/html; charset=utf-8" } });
  const isWhole = (await missingPaths().catch(() => PATHS)).length === 0;
  if (isWhole) return own;
  const fresh = await fetch(`${SITE}index.html`, { signal: AbortSignal.timeout(3000) }).catch(() => null);
  return fresh?.ok ? new Response(await fresh.blob(), { headers: own.headers }) : own;
}

/**
 * @param {string} path
 * @param {FetchEvent} event
 */
async function file(path, event) {
  const kept = await caches.match(keyOf(path), { cacheName: CACHE }).catch(() => undefined);
  if (kept) return kept;
  const response = await fetch(event.request);
  event.waitUntil(keep(path, response.clone()).catch(console.warn));
  return response;
}

// The first release takes over at once, and keeps files as the page asks for them. An update must be whole.
worker.addEventListener("install", (event) => {
  if (worker.registration.active) event.waitUntil(missingPaths().then(download));
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(Promise.all([worker.clients.claim(), deleteOtherReleases()]));
});

worker.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/[?#].*/, "");
  if (event.request.method !== "GET" || !url.startsWith(SITE)) return;
  const path = url.slice(SITE.length);
  if (path === "" || path === "index.html") event.respondWith(frontPage());
  else if (Object.hasOwn(RELEASE.files, path)) event.respondWith(file(path, event));
});

// A page asks for the rest to be kept, with or without the weights, and is told whether nothing is missing.
worker.addEventListener("message", (event) => {
  const isWanted = (/** @type {string} */ path) => event.data.withWeights || !path.includes("/weights/");
  const complete = async () => {
    await download((await missingPaths()).filter(isWanted)).catch(console.warn);
    event.ports[0].postMessage((await missingPaths()).length === 0);
  };
  event.waitUntil(complete());
});

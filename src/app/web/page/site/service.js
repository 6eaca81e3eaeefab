// The service worker, which keeps the page for use without a network. It leaves the games' files alone.

/** `merels site` fills these in, so that this text changes whenever a file does. @type {[string, string[]]} */
const [VERSION, FILES] = ["", []];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Sites on one host share the caches. */
const PREFIX = `merels ${scope} `;
const CACHE = PREFIX + VERSION;

async function install() {
  // The other files never change under their names, so the browser's own cache may supply them.
  const front = await fetch(scope, { cache: "no-cache" });
  if (!(await front.clone().text()).includes(VERSION)) throw new Error("The host has another version by now.");
  const cache = await caches.open(CACHE);
  await cache.addAll(
    FILES.map((file) => new Request(file, { cache: file.includes(VERSION) ? "force-cache" : "no-cache" })),
  );
  // A response that came by a redirect may not answer a navigation.
  await cache.put(scope, new Response(front.body, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await worker.skipWaiting();
}

async function activate() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(earlier.map((name) => caches.delete(name)));
}

/** The host's front page, which may be a newer one, or the kept one if the host fails or is slow. @param {Request} request */
async function frontPage(request) {
  const PATIENCE = 3000;
  const [kept, fresh] = [await caches.match(scope, { cacheName: CACHE }), fetch(request, { cache: "no-cache" })];
  if (!kept) return fresh;
  const sound = fresh.then((response) => (response.ok || response.type === "opaqueredirect" ? response : kept));
  return Promise.race([sound.catch(() => kept), new Promise((resolve) => setTimeout(resolve, PATIENCE, kept))]);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address = ""] = request.url.split(/[?#]/);
  const name = address.startsWith(scope) ? address.slice(scope.length) : undefined;
  if (request.method !== "GET" || name === undefined) return;
  if (name === "" || name === "index.html") event.respondWith(frontPage(request));
  else if (FILES.includes(name))
    event.respondWith(
      caches.match(address, { cacheName: CACHE, ignoreVary: true }).then((kept) => kept ?? fetch(request)),
    );
});

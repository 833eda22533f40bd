// Keeps the site for playing offline. The export puts HN_SITE before this file, so each export has a new one.
import { isFile, shelfOf } from "./shelf.js";

const PATIENCE_MS = 1500; // for a newer page than the one that is kept

/** @type {{ page: string, game: string[], search: string[] }} The page itself, and the paths of its files. */
const site = Reflect.get(self, "HN_SITE");
/** @type {any} TypeScript cannot have both a page's and a service worker's globals in one project. */
const scope = self;
const base = new URL(".", self.location.href).href;
/** @param {string[]} paths */
const urls = (paths) => paths.map((path) => base + path);

/** It takes over only once it has all its files, so the kept page never lacks one. */
async function install() {
  const shelf = await shelfOf(base);
  if (!shelf) throw new Error("Nothing can be kept");
  const kept = (await shelf.keys()).map(({ url }) => url);
  const hadSearch = kept.some((url) => url.startsWith(`${base}files/kernels-`));
  const missing = urls([...site.game, ...(hadSearch ? site.search : [])]).filter((url) => !kept.includes(url));
  await Promise.all(
    missing.map(async (url) => {
      const response = await fetch(url);
      if (!isFile(response)) throw new Error(`${url} is missing`);
      await shelf.put(url, response);
    }),
  );
  await scope.skipWaiting();
}

async function forgetOlderFiles() {
  const [shelf, wanted] = [await shelfOf(base), urls([...site.game, ...site.search])];
  for (const request of (await shelf?.keys()) ?? []) if (!wanted.includes(request.url)) await shelf?.delete(request);
  await scope.clients.claim();
}

/** @param {string} url */
async function page(url) {
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fresh = await Promise.race([fetch(url, { cache: "no-cache", redirect: "manual" }).catch(() => null), late]);
  if (fresh instanceof Response && (fresh.ok || fresh.type === "opaqueredirect")) return fresh;
  return new Response(site.page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/** @param {Request} request */
const file = async (request) => (await (await shelfOf(base))?.match(request.url)) ?? fetch(request);

/** @typedef {{ request: Request, waitUntil(work: Promise<unknown>): void, respondWith(answer: Promise<Response>): void }} Occasion */
scope.addEventListener("install", (/** @type {Occasion} */ event) => event.waitUntil(install()));
scope.addEventListener("activate", (/** @type {Occasion} */ event) => event.waitUntil(forgetOlderFiles()));
scope.addEventListener("fetch", (/** @type {Occasion} */ event) => {
  const { url, mode } = event.request;
  if (mode === "navigate" && urls(["", "index.html"]).includes(url.split(/[?#]/)[0])) event.respondWith(page(url));
  else if (url.startsWith(`${base}files/`)) event.respondWith(file(event.request));
});

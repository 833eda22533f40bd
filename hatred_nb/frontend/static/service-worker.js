// Keeps the site for playing offline. The export puts HN_SITE before this file, so each export has a new one.
/** @import { Asset, Files } from "./types" */
import { fetchAll, openCache } from "./downloads.js";

const TIMEOUT_MS = 1500; // how long to wait for a fresh page before serving the cached one

/** @type {{ page: string } & Pick<Files, "game" | "search">} The page itself, and its files. */
const site = Reflect.get(self, "HN_SITE");
/** @type {any} TypeScript cannot have both a page's and a service worker's globals in one project. */
const scope = self;
const base = new URL(".", self.location.href).href;
/** @param {Record<string, Asset>} assets */
const urls = (assets) => Object.values(assets).map(({ path }) => base + path);

async function keptUrls() {
  const cache = await openCache(base);
  return ((await cache?.keys()) ?? []).map(({ url }) => url);
}

/** Caches the site's files, and only then activates this worker, so that the cached page never lacks one. */
async function install() {
  const hadSearch = (await keptUrls()).some((url) => url.startsWith(`${base}files/kernels-`));
  const needed = { ...site.game, ...(hadSearch && site.search) };
  await fetchAll(base, /** @type {Record<string, Asset>} */ (needed));
  const kept = await keptUrls();
  if (!urls(needed).every((url) => kept.includes(url))) throw new Error("The site's files cannot be kept");
  await scope.skipWaiting();
}

async function forgetOlderFiles() {
  const [cache, wanted] = [await openCache(base), urls({ ...site.game, ...site.search })];
  for (const url of await keptUrls()) if (!wanted.includes(url)) await cache?.delete(url);
  await scope.clients.claim();
}

/** @param {string} url */
async function page(url) {
  const late = new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS));
  const fresh = await Promise.race([fetch(url, { cache: "no-cache", redirect: "manual" }).catch(() => null), late]);
  if (fresh instanceof Response && (fresh.ok || fresh.type === "opaqueredirect")) return fresh;
  return new Response(site.page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/** @typedef {{ request: Request, waitUntil(work: Promise<unknown>): void, respondWith(answer: Promise<Response>): void }} Occasion */
scope.addEventListener("install", (/** @type {Occasion} */ event) => event.waitUntil(install()));
scope.addEventListener("activate", (/** @type {Occasion} */ event) => event.waitUntil(forgetOlderFiles()));
scope.addEventListener("fetch", (/** @type {Occasion} */ event) => {
  const { url, mode } = event.request;
  if (mode === "navigate" && [base, `${base}index.html`].includes(url.split(/[?#]/)[0])) event.respondWith(page(url));
});

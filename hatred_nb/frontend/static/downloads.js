// Downloads the site's files, checks them, and keeps them for playing offline. A file's name holds a digest of
// its content, so that what is kept never goes stale, and the files of two exports cannot be mistaken for each other.
/** @import { Asset } from "./types" */

const STALL_MS = 30000;

export class DownloadError extends Error {
  /**
   * @param {"download" | "missing" | "damaged"} trouble The host could not be reached; it lacks the file, as
   * after a newer export; or it sent other bytes, as during an upload.
   */
  constructor(trouble) {
    super(trouble);
    this.trouble = trouble;
  }
}

/**
 * Opens this site's own cache. Returns undefined over plain HTTP, or where storage is forbidden.
 * @param {string} base
 */
export async function openCache(base) {
  try {
    return await caches.open(`hatred-nb:${base}`);
  } catch {
    return undefined;
  }
}

/**
 * Returns whether a file has the right size and digest. Over plain HTTP a browser computes no digest, so only the
 * size is checked, and nothing is cached.
 * @param {Blob} blob
 * @param {Asset} asset
 */
async function isIntact(blob, { size, sha256 }) {
  if (blob.size !== size || !crypto.subtle) return blob.size === size;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return btoa(String.fromCharCode(...digest)) === sha256;
}

/**
 * @param {string} url
 * @param {RequestCache} cache
 * @param {(bytes: number) => void} onBytes
 */
async function download(url, cache, onBytes) {
  const stalling = new AbortController();
  const watch = () => setTimeout(() => stalling.abort(), STALL_MS);
  let timer = watch();
  try {
    const response = await fetch(url, { cache, signal: stalling.signal });
    if (!response.ok || !response.body) throw new DownloadError(response.status === 404 ? "missing" : "download");
    const reader = response.body.getReader();
    const chunks = [];
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      clearTimeout(timer);
      timer = watch();
      chunks.push(next.value);
      onBytes(next.value.length);
    }
    return new Blob(chunks);
  } catch (error) {
    throw error instanceof DownloadError ? error : new DownloadError("download");
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {string} base
 * @param {Asset} asset
 * @param {(bytes: number) => void} onBytes
 */
async function fetchOne(base, asset, onBytes) {
  const [cache, url] = [await openCache(base), base + asset.path];
  const kept = await cache
    ?.match(url)
    .then((response) => response?.blob())
    .catch(() => undefined);
  if (kept && (await isIntact(kept, asset))) {
    onBytes(asset.size);
    return kept;
  }
  if (kept) await cache?.delete(url);

  // The browser's own cache may hold a bad answer from an earlier visit, so the second try goes past it.
  /** @param {RequestCache} mode */
  async function attempt(mode) {
    const blob = await download(url, mode, onBytes);
    if (!(await isIntact(blob, asset))) throw new DownloadError("damaged");
    return blob;
  }
  const blob = await attempt("default").catch((error) => {
    if (error.trouble === "download") throw error;
    return attempt("reload");
  });
  await cache?.put(url, new Response(blob)).catch(() => undefined); // if the disk is full, only offline play is lost
  return blob;
}

/**
 * Returns these files, each checked, from the cache or else from the host.
 * @template {string} Name
 * @param {string} base
 * @param {Record<Name, Asset>} assets
 * @param {(share: number) => void} [onProgress]
 * @returns {Promise<Record<Name, Blob>>}
 */
export async function fetchAll(base, assets, onProgress) {
  const listed = /** @type {[Name, Asset][]} */ (Object.entries(assets));
  const total = listed.reduce((sum, [, { size }]) => sum + size, 0);
  let arrived = 0;
  /** @param {number} bytes */
  function count(bytes) {
    arrived += bytes;
    onProgress?.(Math.min(1, arrived / total));
  }

  const ends = await Promise.allSettled(
    listed.map(async ([name, asset]) => [name, await fetchOne(base, asset, count)]),
  );
  const entries = ends.map((end) => {
    if (end.status === "rejected") throw end.reason;
    return end.value;
  });
  return Object.fromEntries(entries);
}

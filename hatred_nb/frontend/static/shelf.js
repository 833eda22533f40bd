// The files that the browser keeps for playing offline. A file's name holds a digest of its content, so that
// what is kept never goes stale, and the files of two exports cannot be mistaken for each other.
/** @import { Asset } from "./types" */

const STALL_MS = 30000;

/** A download has failed. `renewed`: the host no longer has the file, since a newer export has replaced it. */
export class Unfetched extends Error {
  /** @param {"download" | "renewed"} trouble */
  constructor(trouble) {
    super(trouble);
    this.trouble = trouble;
  }
}

/**
 * Sites that share a host each have their own. There is none over plain HTTP, or where storage is forbidden.
 * @param {string} base
 */
export async function shelfOf(base) {
  try {
    return await caches.open(`hatred-nb:${base}`);
  } catch {
    return undefined;
  }
}

/**
 * Some hosts answer for a missing file with a page, and so does a Wi-Fi network that wants a login.
 * @param {Response} response
 */
export const isFile = (response) => response.ok && !response.headers.get("Content-Type")?.includes("text/html");

/**
 * @param {string} url
 * @param {(bytes: number) => void} onBytes
 */
async function download(url, onBytes) {
  const stalling = new AbortController();
  const watch = () => setTimeout(() => stalling.abort(), STALL_MS);
  let timer = watch();
  try {
    const response = await fetch(url, { signal: stalling.signal });
    if (!isFile(response) || !response.body) throw new Unfetched(response.status === 404 ? "renewed" : "download");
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
    throw error instanceof Unfetched ? error : new Unfetched("download");
  } finally {
    clearTimeout(timer);
  }
}

/**
 * These files, from the shelf or else from the host, and then put on the shelf.
 * @template {string} Name
 * @param {string} base
 * @param {Record<Name, Asset>} assets
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Record<Name, Blob>>}
 */
export async function fetchAll(base, assets, onProgress) {
  const shelf = await shelfOf(base);
  const listed = /** @type {[Name, Asset][]} */ (Object.entries(assets));
  const total = listed.reduce((sum, [, { size }]) => sum + size, 0);
  let arrived = 0;
  /** @param {number} bytes */
  function count(bytes) {
    arrived += bytes;
    onProgress(Math.min(1, arrived / total));
  }

  /** @param {[Name, Asset]} entry */
  async function one([name, { path, size }]) {
    const kept = await shelf
      ?.match(base + path)
      .then((response) => response?.blob())
      .catch(() => undefined);
    const blob = kept ?? (await download(base + path, count));
    if (kept) count(size);
    else if (!path.endsWith(".js") && blob.size !== size)
      throw new Unfetched("download"); // a host may minify scripts
    else await shelf?.put(base + path, new Response(blob)).catch(() => undefined); // a full disk only costs offline play
    return [name, blob];
  }

  const ends = await Promise.allSettled(listed.map(one));
  const entries = ends.map((end) => {
    if (end.status === "rejected") throw end.reason;
    return end.value;
  });
  return Object.fromEntries(entries);
}

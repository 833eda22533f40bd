// What the static site's page, worker and service worker share. static/page.py writes the Files.

/** A path from the site's folder, the file's length in bytes, and its digest in base 64. */
export type Asset = { path: string; size: number; sha256: string };

export interface Files {
  /** Pyodide's lock file, with no packages. */
  lock: object;
  game: Record<"loader" | "runtime" | "interpreter" | "library" | "code", Asset>;
  /** What the searching bots and the coach need, which is fetched only when one of them does. */
  search: Record<"numpy" | "kernels", Asset>;
}

export type Part = "game" | "search";
export type Trouble = "old" | "download" | "damaged" | "fault";

/** The worker's own messages. Python's own messages are JSON text. */
export type News = { fetching: Part; share: number } | { ready: Part } | { trouble: Trouble };

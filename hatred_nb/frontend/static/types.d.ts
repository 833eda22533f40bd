// What the static site's page, worker and service worker share. export/page.py writes the Files.

/** A path from the site's folder, and the file's length in bytes. Its name holds a digest of its content. */
export type Asset = { path: string; size: number };

export interface Files {
  worker: string;
  /** Pyodide's lock file, with no packages. */
  lock: object;
  game: Record<"loader" | "runtime" | "interpreter" | "library" | "code", Asset>;
  /** What the searching bots and the coach need, which is fetched only when one of them does. */
  search: Record<"numpy" | "kernels", Asset>;
}

export type Part = "game" | "search";
export type Trouble = "old" | "download" | "renewed" | "fault";

/** What the worker says for itself. Python's own messages are JSON text. */
export type News = { fetching: Part; share: number } | { ready: Part } | { trouble: Trouble };

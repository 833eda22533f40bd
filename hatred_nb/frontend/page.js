// One screen on the page, whichever host runs its Python.
/** @import { Link, Message, Mounted, Shown, State } from "./types" */
import { openStorage } from "./link/storage.js";
import { mountSection } from "./sections.js";
import { saveFile } from "./shared/files.js";
import { mountSite } from "./site/site.js";

/** @type {Partial<Record<State["kind"], RegExp>>} Which of the browser's items each kind of screen keeps. */
const KEPT = { site: /./, lesson: /^(step:|help:|moves:|setting:name$)/ };
KEPT.map = KEPT.lesson;

/**
 * @param {HTMLElement} host
 * @param {Link} link
 * @param {Shown<State>} first
 * @param {AbortSignal} signal
 */
export function openPage(host, link, first, signal) {
  const kept = KEPT[first.kind];
  const storage = kept && openStorage(link, (key) => kept.test(key), signal);
  const isSafe = () => storage?.isSafe ?? false;
  const screen = /** @type {Mounted<State>} */ (
    first.kind === "site" ? mountSite(host, link, isSafe, signal) : mountSection(first.kind, host, link)
  );
  signal.addEventListener("abort", () => screen.close?.());
  screen.receive(first);
  return {
    receive: screen.receive,
    /** @param {Message} message */
    hear({ keep, download }) {
      if (keep) storage?.keep(keep);
      if (download) saveFile(download);
    },
  };
}

// One screen on the page, whichever host runs its Python.
/** @import { Link, PageMessage, Mounted, Shown, State } from "./types" */
import { openStorage } from "./link/storage.js";
import { mountSection } from "./sections.js";
import { saveFile } from "./shared/files.js";
import { makeModal } from "./shared/modal.js";
import { mountSite } from "./site/site.js";

const KEPT_BY_LESSONS = ["step:", "help:", "tries:", "moves:", "setting:name"];

/**
 * @param {HTMLElement} host
 * @param {Link} link
 * @param {Shown<State>} first
 * @param {AbortSignal} signal
 */
export function openPage(host, link, first, signal) {
  const keeps = first.kind === "site" ? first.keeps : ["lesson", "map"].includes(first.kind) ? KEPT_BY_LESSONS : null;
  const storage = keeps && openStorage(link, (key) => keeps.some((start) => key.startsWith(start)), signal);
  const isSafe = () => storage?.isSafe ?? false;
  const screen = /** @type {Mounted<State>} */ (
    first.kind === "site"
      ? mountSite(host, link, isSafe, signal)
      : mountSection(first.kind, host, link, makeModal(host, link))
  );
  signal.addEventListener("abort", () => screen.close?.());
  screen.receive(first);
  return {
    receive: screen.receive,
    /** A new screen is at the other end, and knows nothing of this browser. */
    restore() {
      storage?.tellAll();
      screen.restore?.();
    },
    /** @param {PageMessage} message */
    hear({ keep, download }) {
      if (keep) storage?.keep(keep);
      if (download) saveFile(download);
    },
  };
}

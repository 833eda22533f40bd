// Mounts one screen on the page, for any host.
/** @import { Connection, PageMessage, Mounted, Shown, State } from "./types" */

import { saveFile } from "./common/files.js";
import { makeModal } from "./common/modal.js";
import { openStorage } from "./connection/storage.js";
import { mountSection } from "./sections.js";
import { mountSite } from "./site/site.js";

const LESSON_ITEMS = ["step:", "help:", "tries:", "moves:", "answer:", "setting:name"];

/**
 * @param {HTMLElement} host
 * @param {Connection} connection
 * @param {Shown<State>} first
 * @param {AbortSignal} signal
 */
export function openPage(host, connection, first, signal) {
  const keeps =
    first.kind === "site" ? first.keeps : ["lesson", "question", "map"].includes(first.kind) ? LESSON_ITEMS : null;
  const storage = keeps && openStorage(connection, (key) => keeps.some((start) => key.startsWith(start)), signal);
  const isSafe = () => storage?.isSafe ?? false;
  const screen = /** @type {Mounted<State>} */ (
    first.kind === "site"
      ? mountSite(host, connection, isSafe, signal)
      : mountSection(first.kind, host, connection, makeModal(host, connection))
  );
  signal.addEventListener("abort", () => screen.close?.());
  screen.receive(first);
  return {
    receive: screen.receive,
    /** After a reconnect, sends the new screen the storage and the requests that restore it. */
    restore() {
      storage?.sendAll();
      screen.restore?.();
    },
    /** @param {PageMessage} message */
    handleMessage({ keep, download }) {
      if (keep) storage?.keep(keep);
      if (download) saveFile(download);
    },
  };
}

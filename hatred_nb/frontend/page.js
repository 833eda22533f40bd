// Mounts one screen on the page, for any host.
/** @import { Connection, PageMessage, Mounted, Shown, State } from "./types" */
/** @import { BrowserStorage } from "./connection/storage.js" */
/** @import { Section } from "./sections.js" */

import { saveFile } from "./common/files.js";
import { makeModal } from "./common/modal.js";
import { watchTaps } from "./common/taps.js";
import { openStorage } from "./connection/storage.js";
import { mountSection } from "./sections.js";
import { mountSite } from "./site/site.js";

const LESSON_ITEMS = ["step:", "help:", "tries:", "moves:", "answer:", "setting:name"];

/**
 * Returns a connection that first sends Python any stored items that a request needs.
 * @param {Connection} connection
 * @param {BrowserStorage} storage
 * @returns {Connection}
 */
const sendingItems = (connection, storage) => ({
  async ask(request, revision) {
    storage.tell();
    const answer = await connection.ask(request, revision);
    if (!answer.needs) return answer;
    storage.sendWhole(answer.needs);
    return connection.ask(request, revision);
  },
  get status() {
    return connection.status;
  },
  watch: connection.watch,
});

/**
 * @param {HTMLElement} host
 * @param {Connection} connection
 * @param {Shown<State>} first
 * @param {AbortSignal} signal
 */
export function openPage(host, connection, first, signal) {
  watchTaps();
  const keeps =
    first.kind === "site" ? first.keeps : ["lesson", "question", "map"].includes(first.kind) ? LESSON_ITEMS : null;
  const storage = keeps && openStorage(connection, (key) => keeps.some((start) => key.startsWith(start)), signal);
  const screen = /** @type {Mounted<State>} */ (
    first.kind === "site" && storage
      ? mountSite(host, sendingItems(connection, storage), storage, signal)
      : mountSection(/** @type {Section} */ (first).kind, host, connection, makeModal(host, connection))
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
      if (keep) screen.stored?.();
      if (download) saveFile(download);
    },
  };
}

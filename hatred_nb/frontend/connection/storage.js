// Stores Python's items in the browser. Only Python knows what they mean. Each has its own key, so that
// tabs never write over each other's. Storage that is damaged, full or forbidden just stores nothing.
/** @import { Connection } from "../types" */

const PREFIX = "hatred-nb:1:"; // the number is the storage format's version
const SAME_PAGE = "hn-stored"; // an event for widgets on this page, since the browser tells only other tabs of a change

/** @param {string} key */
const areaOf = (key) => (key.startsWith("tab:") ? sessionStorage : localStorage);

/** @param {string | null} text */
function parsed(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/**
 * Returns the stored items. This tab's own are included only after a reload, since a tab that is opened from it
 * gets a copy of them.
 */
export function storedItems() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const isReloaded = navigation?.type !== "navigate" || Reflect.get(document, "wasDiscarded");
  try {
    return [...Object.entries(localStorage), ...(isReloaded ? Object.entries(sessionStorage) : [])]
      .filter(([key]) => key.startsWith(PREFIX))
      .map(([key, text]) => /** @type {const} */ ([key.slice(PREFIX.length), parsed(text)]));
  } catch {
    return [];
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function store(key, value) {
  try {
    // A write that fails must not leave an older position to come back after a reload.
    if (value === null || key.startsWith("tab:")) areaOf(key).removeItem(PREFIX + key);
    if (value !== null) areaOf(key).setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
export const forget = (key) => store(key, null);

/**
 * Tells Python of the items that it `wants`, now and whenever another tab or widget changes one.
 * @param {Connection} connection
 * @param {(key: string) => boolean} wants
 * @param {AbortSignal} signal
 */
export function openStorage(connection, wants, signal) {
  /** @type {Record<string, unknown>} */
  let changes = {};
  /** @type {Record<string, unknown>} The items that Python gave this page, including any that could not be stored. */
  const own = {};
  let isSafe = true;

  // Sends the changes to Python. A hidden tab waits, so that play in another tab does not keep its kernel alive.
  function tell() {
    if (document.hidden || !Object.keys(changes).length) return;
    connection.ask({ do: "stored", items: changes });
    changes = {};
  }

  /** @param {(readonly [string, unknown])[]} items */
  function note(items) {
    for (const [key] of items) delete own[key];
    Object.assign(changes, Object.fromEntries(items.filter(([key]) => wants(key))));
    tell();
  }

  /** @param {StorageEvent} event */
  const onOtherTab = ({ key, newValue }) =>
    key?.startsWith(PREFIX) && note([[key.slice(PREFIX.length), parsed(newValue)]]);
  /** @param {Event} event */
  const onOtherWidget = (event) =>
    event instanceof CustomEvent && event.detail.connection !== connection && note(event.detail.items);
  window.addEventListener("storage", onOtherTab, { signal });
  window.addEventListener(SAME_PAGE, onOtherWidget, { signal });
  document.addEventListener("visibilitychange", tell, { signal });
  const sendAll = () =>
    connection.ask({
      do: "stored",
      items: { ...Object.fromEntries(storedItems().filter(([key]) => wants(key))), ...own },
    });
  sendAll();

  return {
    sendAll,
    /** @param {Record<string, unknown>} given */
    keep(given) {
      const items = Object.entries(given).filter(([key]) => wants(key));
      Object.assign(own, Object.fromEntries(items));
      const written = items.filter(([key, value]) => store(key, value) && value !== null).map(([key]) => key);
      if ("tab:game" in given) isSafe = written.some((key) => /^(tab|game):/.test(key));
      window.dispatchEvent(new CustomEvent(SAME_PAGE, { detail: { connection, items } }));
    },
    /** Whether the game at the table would outlast a reload. */
    get isSafe() {
      return isSafe;
    },
  };
}

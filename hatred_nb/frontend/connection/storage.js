// Stores Python's items in the browser. Each has its own key, so that tabs never write over each other's. An item
// that the lasting storage has no room for is kept for this tab alone.
/** @import { Connection } from "../types" */

const PREFIX = "hatred-nb:1:"; // the number is the storage format's version
const SAME_PAGE = "hn-stored"; // an event for widgets on this page, since the browser tells only other tabs of a change
const BATCH_MS = 30; // another tab's changes come one by one, and may be a thousand

/** @typedef {readonly [string, unknown]} Item */
/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @param {string} key */
const isTabs = (key) => key.startsWith("tab:");

/** @param {string | null} text */
function parsed(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Area} area
 * @param {string} start What the keys begin with.
 * @returns {Item[]}
 */
function read(area, start = "") {
  try {
    const keys = Object.keys(window[area]).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => [key.slice(PREFIX.length), parsed(window[area].getItem(key))]);
  } catch {
    return []; // the storage is forbidden
  }
}

/**
 * Stores an item, or deletes it for a null. Returns false, and changes nothing, if the area is full or forbidden.
 * @param {Area} area
 * @param {Item} item
 */
function write(area, [key, value]) {
  try {
    if (value === null) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return value === null;
  }
}

/**
 * Returns the stored items, with this tab's own.
 * @param {string} start What the keys begin with.
 */
export function storedItems(start = "") {
  return new Map([...read("localStorage", start), ...read("sessionStorage", start)]);
}

/** @param {string} key */
export function forget(key) {
  write("localStorage", [key, null]);
  write("sessionStorage", [key, null]);
}

/**
 * Leaves out the text of an item that has a summary. Python asks for it when it needs it.
 * @param {Item} item
 * @returns {Item}
 */
const abridged = ([key, value]) => [
  key,
  value instanceof Object && "summary" in value ? { ...value, text: undefined } : value,
];

/** @typedef {ReturnType<typeof openStorage>} BrowserStorage */

/**
 * Tells Python of the items that it `wants`, now and whenever another tab or widget changes one.
 * @param {Connection} connection
 * @param {(key: string) => boolean} wants
 * @param {AbortSignal} signal
 */
export function openStorage(connection, wants, signal) {
  /** @type {Record<string, unknown>} */
  let changes = {};
  /** @type {Map<string, unknown>} The items that Python gave this page, including any that could not be stored. */
  const own = new Map();
  /** @type {Map<string, unknown>} The items that wait for room in the lasting storage. */
  const overflow = new Map(read("sessionStorage").filter(([key]) => !isTabs(key)));
  let isSafe = true;

  // Sends the changes to Python. A hidden tab waits, so that play in another tab does not keep its kernel alive.
  function tell() {
    if (document.hidden || !Object.keys(changes).length) return;
    connection.ask({ do: "stored", items: changes });
    changes = {};
  }

  /** @param {Item[]} items */
  function note(items) {
    for (const [key] of items) {
      own.delete(key);
      if (overflow.delete(key)) write("sessionStorage", [key, null]);
    }
    Object.assign(changes, Object.fromEntries(items.filter(([key]) => wants(key))));
    setTimeout(tell, BATCH_MS);
  }

  /** @param {Item} item */
  function store(item) {
    const [key, value] = item;
    write("sessionStorage", [key, null]); // so that an older value cannot come back after a reload
    overflow.delete(key);
    if (!isTabs(key) && write("localStorage", item)) return true;
    if (!isTabs(key)) overflow.set(key, value);
    return write("sessionStorage", item);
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

  /** @param {string} start */
  const current = (start = "") => new Map([...storedItems(start), ...own]);
  function sendAll() {
    const items = [...current()].filter(([key]) => wants(key));
    connection.ask({ do: "stored", items: Object.fromEntries(items.map(abridged)) });
  }
  sendAll();

  return {
    tell,
    sendAll,
    /** @param {string[]} keys */
    sendWhole(keys) {
      const items = keys.map((key) => [key, current(key).get(key) ?? null]);
      connection.ask({ do: "stored", items: Object.fromEntries(items) });
    },
    /** @param {Record<string, unknown>} given */
    keep(given) {
      const items = Object.entries(given);
      for (const item of items) {
        const [key, value] = item;
        own.set(key, value);
        const isStored = store(item);
        if (key.startsWith("game:") && value) isSafe = isStored;
      }
      if (items.some(([, value]) => value === null)) [...overflow].forEach(store); // there may be room now
      window.dispatchEvent(new CustomEvent(SAME_PAGE, { detail: { connection, items } }));
    },
    /** Returns all the items that are meant to outlast this tab. */
    lasting: () => new Map([...current()].filter(([key, value]) => !isTabs(key) && value !== null)),
    /**
     * Stores all these items, or none if they do not all fit.
     * @param {Item[]} items
     */
    addAll(items) {
      const before = new Map(read("localStorage"));
      if (items.every((item) => write("localStorage", item))) {
        note(items.map(abridged));
        return true;
      }
      for (const [key] of items) if (!before.has(key)) write("localStorage", [key, null]);
      for (const [key] of items) if (before.has(key)) write("localStorage", [key, before.get(key)]);
      return false;
    },
    clear() {
      for (const [key] of [...read("localStorage"), ...read("sessionStorage")]) forget(key);
    },
    /** Whether the game at the table would outlast a reload. */
    get isSafe() {
      return isSafe;
    },
    get isFull() {
      return overflow.size > 0;
    },
  };
}

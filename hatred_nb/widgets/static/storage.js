// What the browser keeps. Each item has a key of its own, so that tabs never write over each other's, and
// the keys carry the format's version. Storage that is damaged, full or forbidden just keeps nothing.

const KEY_PREFIX = "hatred-nb:1:";

export function storedItems(kind, area = "localStorage") {
  const prefix = `${KEY_PREFIX}${kind}:`;
  const items = {};
  try {
    for (const [key, text] of Object.entries(window[area])) {
      try {
        if (key.startsWith(prefix)) items[key.slice(prefix.length)] = JSON.parse(text);
      } catch {
        // A damaged item is passed over.
      }
    }
  } catch {
    // Storage is forbidden.
  }
  return items;
}

// Stores a value, or removes the item if there is none. Returns whether that worked.
export function storeItem(kind, name, value, area = "localStorage") {
  try {
    if (value == null) window[area].removeItem(`${KEY_PREFIX}${kind}:${name}`);
    else window[area].setItem(`${KEY_PREFIX}${kind}:${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

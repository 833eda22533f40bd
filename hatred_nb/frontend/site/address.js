// Updates the query in the address bar with the parameters that Python gives.

/**
 * Returns the query with these parameters set, or removed for a null. Any other stays as it was typed.
 * @param {string} search
 * @param {Record<string, string | null>} wanted
 */
export function rewritten(search, wanted) {
  const left = { ...wanted };
  /** @type {(name: string, value: string) => string} */
  const pair = (name, value) => `${name}=${encodeURIComponent(value).replaceAll("%2C", ",").replaceAll("%3D", "=")}`;
  const kept = search
    .replace(/^\?/, "")
    .split("&")
    .flatMap((part) => {
      const [[typed, value] = ["", ""]] = new URLSearchParams(part);
      const name = typed.trim().toLowerCase();
      if (!Object.hasOwn(wanted, name)) return part ? [part] : [];
      const next = left[name];
      left[name] = null;
      return next === null ? [] : [next === value.trim() ? part : pair(name, next)];
    });
  const parts = [
    ...kept,
    ...Object.entries(left).flatMap(([name, value]) => (value === null ? [] : [pair(name, value)])),
  ];
  return parts.length ? `?${parts.join("&")}` : "";
}

/**
 * @param {string} before
 * @param {string} after
 * @param {string[]} names
 */
export const differIn = (before, after, names) =>
  names.some((name) => new URLSearchParams(before).get(name) !== new URLSearchParams(after).get(name));

/** The parameters that name a page of its own, which Back returns to. */
export const PLACES = ["page", "lesson", "game", "deal", "assignment", "class", "show"];

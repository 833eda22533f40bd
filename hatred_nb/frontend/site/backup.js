// The file that holds all that the browser keeps.

const FORMAT = "hatred-nb browser data";
const VERSION = 1;

/** @typedef {{ text: string, at: number }} Game */

/** @param {Map<string, unknown>} items */
export const writeBackup = (items) =>
  JSON.stringify({ format: FORMAT, version: VERSION, items: Object.fromEntries(items) }, null, 1);

/**
 * Returns a file's items, or the name of the label that says what is wrong with it.
 * @param {string} text
 * @returns {Record<string, unknown> | "unreadable" | "tooNew"}
 */
export function readBackup(text) {
  try {
    const { format, version, items } = JSON.parse(text);
    if (format === FORMAT && version > VERSION) return "tooNew";
    return format === FORMAT && version === VERSION && items?.constructor === Object ? items : "unreadable";
  } catch {
    return "unreadable";
  }
}

/**
 * @param {any} value
 * @returns {value is Game}
 */
const isGame = (value) => typeof value?.text === "string";
/** @param {Game} game */
const movesOf = ({ text }) => (text.split("\n\n")[1] ?? "").replace(/\s*end of saved game\s*$/, "");

/**
 * Returns whether one copy of a game is known to hold all the moves of another. A finished game's text is compressed.
 * @param {Game} game
 * @param {Game} other
 */
const includes = (game, other) =>
  game.text === other.text || (!other.text.startsWith("zlib:") && movesOf(game).startsWith(movesOf(other)));

/**
 * Returns the file's items to store. The browser's own stay, except a game in which the file has further moves.
 * If two copies of a game differ in any other way, both are kept.
 * @param {Record<string, unknown>} fromFile
 * @param {Map<string, unknown>} stored
 * @returns {[string, unknown][]}
 */
export function itemsToAdd(fromFile, stored) {
  return Object.entries(fromFile).flatMap(([key, value]) => {
    const own = stored.get(key);
    if (value === null || key.startsWith("tab:")) return [];
    if (own === undefined) return [[key, value]];
    if (!isGame(own) || !isGame(value) || includes(own, value)) return [];
    return [[includes(value, own) ? key : `${key}-${value.at}`, value]];
  });
}

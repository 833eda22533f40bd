// Keeps the game, the settings and the record in the browser. Nothing here is ever drawn.
import { storedItems, storeItem } from "./storage.js";

const MOST_KEPT_GAMES = 8;

export function makeKeeper() {
  const tab = storedItems("tab", "sessionStorage");
  const reloaded = performance.getEntriesByType("navigation")[0]?.type !== "navigate" || document.wasDiscarded;
  const own = reloaded ? tab.game : null;
  let name = null;
  let isSafe = true;

  const latestFirst = () => Object.entries(storedItems("game")).sort(([, a], [, b]) => (b?.at ?? 0) - (a?.at ?? 0));

  // Every sitting writes under a name of its own, so two tabs on one game go their separate ways.
  function keepGame({ text, fresh, listed }) {
    if (fresh || !name) name = `g${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;
    const inTab = storeItem("tab", "game", { text }, "sessionStorage");
    if (!inTab) storeItem("tab", "game", null, "sessionStorage"); // or a reload would bring back an older position
    const inList = storeItem("game", name, listed ? { text, at: Date.now() } : null);
    isSafe = inTab || inList;
    if (!fresh) return;
    // A resumed game takes the place of the item that it came from.
    const others = latestFirst().filter(([key]) => key !== name);
    for (const [index, [key, item]] of others.entries()) {
      if (index >= MOST_KEPT_GAMES - 1 || (inList && listed && item?.text === text)) storeItem("game", key, null);
    }
  }

  return {
    recall: () => ({
      own: own?.text,
      games: Object.fromEntries(latestFirst().slice(0, MOST_KEPT_GAMES).map(([key, item]) => [key, item?.text])),
      settings: storedItems("setting"),
      record: storedItems("record"),
      steps: Object.keys(storedItems("step")).length,
    }),
    keep({ game, setting, result }) {
      if (game) keepGame(game);
      if (setting) storeItem("setting", ...setting);
      if (result) {
        const counts = { ...storedItems("record")[result.bot] };
        const before = Number.isInteger(counts[result.outcome]) ? counts[result.outcome] : 0;
        storeItem("record", result.bot, { ...counts, [result.outcome]: before + 1 });
      }
    },
    get isSafe() {
      return isSafe;
    },
  };
}

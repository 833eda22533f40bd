// The hidden log that a screen reader reads aloud.
import { el } from "../common/dom.js";

const MAX_LINES = 12;

export function makeScreenReaderLog() {
  const root = el(".hn-unseen", { role: "log", "aria-live": "polite" });
  let last = "";

  /** @param {(string | false | undefined)[]} lines */
  function say(lines) {
    root.append(...lines.filter(Boolean).map((line) => el("p", {}, line)));
    while (root.children.length > MAX_LINES) root.firstChild?.remove();
  }

  return {
    root,
    say,
    forget() {
      root.replaceChildren();
      last = "";
    },
    /**
     * Announces the lines unless they and `place` are unchanged. A position may be sent repeatedly, as during a review.
     * @param {(string | false | undefined)[]} lines
     * @param {number} place
     */
    sayOnce(lines, place) {
      const spoken = JSON.stringify([lines, place]);
      if (spoken !== last) say(lines);
      last = spoken;
    },
  };
}

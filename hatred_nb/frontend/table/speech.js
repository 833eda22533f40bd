// What a screen reader is told.
import { el } from "../shared/dom.js";

const MOST_LINES = 12;

export function makeSpeech() {
  const root = el(".hn-unseen", { role: "log", "aria-live": "polite" });
  let last = "";

  /** @param {(string | false | undefined)[]} lines */
  function say(lines) {
    root.append(...lines.filter(Boolean).map((line) => el("p", {}, line)));
    while (root.children.length > MOST_LINES) root.firstChild?.remove();
  }

  return {
    root,
    say,
    forget() {
      root.replaceChildren();
      last = "";
    },
    /**
     * The same position may be sent many times over, as while a review is worked out.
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

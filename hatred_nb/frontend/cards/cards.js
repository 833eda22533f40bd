// hn.Cards: a row of cards to click.
/** @import { CardsState, Link, Mounted } from "../types" */
import { all, el, region } from "../shared/dom.js";
import { cardFace } from "../shared/faces.js";

/**
 * @param {HTMLElement} host
 * @param {Link} link
 * @returns {Mounted<CardsState>}
 */
export function mountCards(host, link) {
  const row = el(".hn-row", { role: "group" });
  host.append(row);
  return {
    receive({ lang, description, cards, chosen }) {
      region(row, [lang, description, cards], () => [
        description && el("span.hn-row-label", {}, description),
        cards.map(([card, spoken], index) =>
          el(
            "button",
            { "aria-label": spoken, onclick: () => link.ask({ do: "choose", index }) },
            cardFace(card, lang),
          ),
        ),
      ]);
      for (const [index, button] of all(row, "button").entries())
        button.setAttribute("aria-pressed", String(index === chosen));
    },
  };
}

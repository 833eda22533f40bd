// hn.Cards: a row of cards to click.
/** @import { CardsState, Connection, Mounted } from "../types" */
import { all, el, renderIfChanged } from "../common/dom.js";
import { cardFace } from "../common/faces.js";

/**
 * @param {HTMLElement} host
 * @param {Connection} connection
 * @returns {Mounted<CardsState>}
 */
export function mountCards(host, connection) {
  const row = el(".hn-row", { role: "group" });
  host.append(row);
  return {
    receive({ lang, description, cards, chosen }) {
      renderIfChanged(row, [lang, description, cards], () => [
        description && el("span.hn-row-label", {}, description),
        cards.map(([card, spoken], index) =>
          el(
            "button",
            { "aria-label": spoken, onclick: () => connection.ask({ do: "choose", index }) },
            cardFace(card, lang),
          ),
        ),
      ]);
      for (const [index, button] of all(row, "button").entries())
        button.setAttribute("aria-pressed", String(index === chosen));
    },
  };
}

// The site's Rules section.
/** @import { Connection, Mounted, RulesState } from "../types" */
import { articleBox } from "../common/article.js";
import { el, one, renderIfChanged } from "../common/dom.js";

/**
 * @param {HTMLElement} host
 * @param {Connection} connection
 * @returns {Mounted<RulesState>}
 */
export function mountRules(host, connection) {
  const root = el("article.hn-rules");
  host.append(root);
  return {
    receive({ tabs, title, article }) {
      const hadFocus = root.contains(document.activeElement);
      renderIfChanged(root, [tabs, title, article], () => {
        const buttons = tabs.map(({ request, label, current }) =>
          el(
            `button.hn-button${current ? ".hn-primary" : ""}`,
            { "aria-pressed": String(current), onclick: () => connection.ask(request) },
            label,
          ),
        );
        return [el(".hn-buttons", {}, buttons), el("h2", {}, title), articleBox(article)];
      });
      if (hadFocus) one(root, ".hn-primary")?.focus();
    },
  };
}

// The site's Rules section.
/** @import { Link, Mounted, RulesState } from "../types" */
import { articleBox } from "../shared/article.js";
import { el, one, region } from "../shared/dom.js";

/**
 * @param {HTMLElement} host
 * @param {Link} link
 * @returns {Mounted<RulesState>}
 */
export function mountRules(host, link) {
  const root = el("article.hn-rules");
  host.append(root);
  return {
    receive({ tabs, title, article }) {
      const hadFocus = root.contains(document.activeElement);
      region(root, [tabs, title, article], () => {
        const buttons = tabs.map(({ request, label, current }) =>
          el(
            `button.hn-button${current ? ".hn-primary" : ""}`,
            { "aria-pressed": String(current), onclick: () => link.ask(request) },
            label,
          ),
        );
        return [el(".hn-buttons", {}, buttons), el("h2", {}, title), articleBox(article)];
      });
      if (hadFocus) one(root, ".hn-primary")?.focus();
    },
  };
}

// A hint's reason, and each move's chances with their error bars.
import { el } from "./dom.js";

export function placed(node, style) {
  for (const [name, share] of Object.entries(style)) node.style[name] = `${100 * share}%`;
  return node;
}

export function hintBox({ title, text, rowsTitle, rows }) {
  const row = ({ label, figure, range, bar: [low, chance, high] }) =>
    el(
      "li",
      {},
      el("span", {}, label),
      el("b", {}, figure),
      el(
        "span.hn-track",
        { role: "img", "aria-label": range, title: range },
        placed(el("span.hn-fill"), { width: chance }),
        placed(el("span.hn-whisker"), { left: low, width: high - low }),
      ),
    );
  return [el("h3", {}, title), el("p", {}, text), el("p.hn-caption", {}, rowsTitle), el("ul.hn-bars", {}, rows.map(row))];
}

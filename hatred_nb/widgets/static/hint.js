// A hint's reason, and each move's chances with their error bars.
import { el } from "./dom.js";

const MOST_BARS = 4;

export function placed(node, style) {
  for (const [name, share] of Object.entries(style)) node.style[name] = `${100 * share}%`;
  return node;
}

export function hintBox({ title, text, rowsTitle, rows, others }) {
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
  const bars = (some) => el("ul.hn-bars", {}, some.map(row));
  const shown = rows.length > MOST_BARS + 1 ? MOST_BARS : rows.length;
  return [
    el("h3", {}, title),
    el("p", {}, text),
    el("p.hn-caption", {}, rowsTitle),
    bars(rows.slice(0, shown)),
    shown < rows.length && el("details", {}, el("summary", {}, others), bars(rows.slice(shown))),
  ];
}

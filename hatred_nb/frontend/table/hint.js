// A hint's reason, and each move's chances with their error bars.
/** @import { ChanceRow, HintPanel } from "../types" */
/** @import { Act } from "../common/controls.js" */
import { actionButton } from "../common/controls.js";
import { el, placed } from "../common/dom.js";

const MAX_BARS = 4;

/** @param {ChanceRow} row */
function bar({ label, figure, range, bar: [low, chance, high] }) {
  const parts = [
    placed(el("span.hn-fill"), { width: chance }),
    placed(el("span.hn-whisker"), { left: low, width: high - low }),
  ];
  return el(
    "li",
    {},
    el("span", {}, label),
    el("b", {}, figure),
    el("span.hn-track", { role: "img", "aria-label": range, title: range }, parts),
  );
}

/**
 * @param {HintPanel} hint
 * @param {Act} act
 */
export function hintBox({ title, text, rowsTitle, rows, others, lesson, notes }, act) {
  const shown = rows.length > MAX_BARS + 1 ? MAX_BARS : rows.length;
  return [
    el("h2", {}, title),
    el("p", {}, text),
    el("p.hn-caption", {}, rowsTitle),
    el("ul.hn-bars", {}, rows.slice(0, shown).map(bar)),
    shown < rows.length &&
      el("details", {}, el("summary", {}, others), el("ul.hn-bars", {}, rows.slice(shown).map(bar))),
    lesson && actionButton(lesson, act, ".hn-to-lesson"),
    notes.map((note) => el("p.hn-caption", {}, note)),
  ];
}

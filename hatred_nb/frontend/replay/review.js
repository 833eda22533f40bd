// A review: the shares of luck and play, and the worst moves.
/** @import { ReviewPanel } from "../types" */
/** @import { Act } from "../common/controls.js" */
import { actionButton, isSecondClick } from "../common/controls.js";
import { el, placed } from "../common/dom.js";

/**
 * @param {ReviewPanel} panel
 * @param {Act} act
 */
export function reviewBox({ title, text, progress, findings }, act) {
  const bar = !findings && el("progress", { value: progress, "aria-label": text });
  const head = el(".hn-review-head", {}, el("h2", {}, title), el("p", {}, text), bar);
  if (!findings) return head;
  const shares = findings.shares.map(({ label, value, figure }) => {
    const width = Math.abs(value) / 2;
    const fill = placed(el(`span.hn-fill${value < 0 ? ".hn-loss" : ""}`), {
      left: value < 0 ? 0.5 - width : 0.5,
      width,
    });
    return el("li", {}, el("span", {}, label), el("b", {}, figure), el("span.hn-track.hn-signed", {}, fill));
  });
  const mistakes = findings.mistakes.map((button, index) =>
    el(
      "button.hn-button.hn-mistake-row",
      { "aria-current": String(button.current), onclick: (event) => isSecondClick(event) || act(button) },
      el("span.hn-mark", {}, index + 1),
      el("span", {}, button.label, el("small", {}, button.detail)),
    ),
  );
  const body = [
    mistakes.length > 0 && el("p.hn-caption", {}, findings.mistakesTitle),
    mistakes,
    shares.length > 0 && [el("p.hn-caption", {}, findings.sharesTitle), el("ul.hn-bars", {}, shares)],
    findings.onward && el("p.hn-onward", {}, findings.onward),
    findings.lesson && actionButton(findings.lesson, act, ".hn-to-lesson"),
    el(
      "details",
      {},
      el("summary", {}, findings.detailsTitle),
      findings.details.map((line) => el("p", {}, line)),
    ),
  ];
  return [head, el(".hn-review-body", {}, body)];
}

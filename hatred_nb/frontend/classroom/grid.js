// The class as a table, with a row for each pupil.
/** @import { Grid, GridCell, GridLabels, PupilRow, Square } from "../types" */
import { el } from "../common/dom.js";
import { shortTime } from "./time.js";

/**
 * Returns a step's square. Each kind has a sign as well as a colour.
 * @param {Square} step
 * @param {GridLabels} labels
 */
function square({ mark, tries = 0, hint, here }, labels) {
  const words = [
    mark && labels[mark],
    hint && labels.hint,
    tries > 0 && `${labels.tries}: ${tries}`,
    here && labels.here,
  ]
    .filter(Boolean)
    .join(", ");
  const kind = `${mark ? `.hn-${mark}` : tries || hint ? ".hn-tried" : ""}${here ? ".hn-now" : ""}`;
  const sign = mark === "alone" ? "✓" : mark ? "½" : hint && "?";
  const attributes = words ? { role: "img", "aria-label": words, title: words } : {};
  return el(`span.hn-square${kind}`, attributes, sign, tries > 0 && (sign ? el("sub", {}, tries) : tries));
}

/**
 * @param {Grid} grid
 * @param {string} lang
 */
export function gridTable({ columns, rows, labels }, lang) {
  /** @param {GridCell} cell */
  const cell = ({ text, warning, at, squares, isMark }) =>
    el(
      `td${isMark ? ".hn-points" : at ? ".hn-when" : ""}`,
      {},
      text && el("bdi", {}, text),
      warning && el("small.hn-overdue", {}, warning),
      at && shortTime(at, lang),
      squares?.map((step) => square(step, labels)),
    );
  /** @param {PupilRow} pupil */
  const row = ({ key, name, present, stuck, place, cells }) =>
    el(
      `tr.hn-pupil${present ? ".hn-here" : ""}${stuck ? ".hn-stuck" : ""}`,
      { "data-pupil": key, "data-key": key },
      el("th", { scope: "row" }, el("button", { title: name }, el("bdi", {}, name))),
      cells.map(cell),
      el("td.hn-where", {}, stuck && el("b", {}, labels.stuck), place),
    );
  const head = [{ title: labels.pupil }, ...columns, { title: labels.place }].map(
    (/** @type {Grid["columns"][number]} */ { title, note }) =>
      el("th", { scope: "col", title }, el("span", {}, title), note && el("small", {}, note)),
  );
  return el("table", {}, el("thead", {}, el("tr", {}, head)), el("tbody", {}, rows.map(row)));
}

/** @param {GridLabels} labels */
export function legend(labels) {
  /** @type {[Square, string][]} */
  const kinds = [
    [{ mark: "alone" }, labels.alone],
    [{ mark: "helped" }, labels.helped],
    [{ hint: true }, labels.hint],
    [{ tries: 2 }, labels.tries],
    [{ here: true }, labels.here],
  ];
  return kinds.map(([step, words]) => el("span", {}, square(step, labels), words));
}

// The class as a grid of pupils by steps, and the tables of results.
/** @import { Grid, GridCell, GridLabels, PupilRow, ResultsTable } from "../types" */
import { el } from "../common/dom.js";

const SIGNS = { alone: "✓", helped: "?" };

/**
 * Returns a grid cell's element. Each kind of cell has a sign as well as a colour.
 * @param {GridCell} cell
 * @param {GridLabels} labels
 */
function square({ mark, tries, here }, labels) {
  const words = [mark && labels[mark], tries > 0 && `${labels.tries}: ${tries}`, here && labels.here]
    .filter(Boolean)
    .join(", ");
  const kind = `${mark ? `.hn-${mark}` : tries ? ".hn-tried" : ""}${here ? ".hn-now" : ""}`;
  const attributes = words ? { role: "img", "aria-label": words, title: words } : {};
  return el(
    `span.hn-square${kind}`,
    attributes,
    mark && SIGNS[mark],
    tries > 0 && (mark ? el("sub", {}, tries) : tries),
  );
}

/** @param {Grid} grid */
export function gridTable({ columns, rows, labels }) {
  /** @param {PupilRow} pupil */
  function row({ key, name, present, stuck, place, cells }) {
    let first = 0;
    const lessons = columns.map(({ steps }) => {
      first += steps;
      return el(
        "td.hn-steps",
        {},
        cells.slice(first - steps, first).map((cell) => square(cell, labels)),
      );
    });
    return el(
      `tr.hn-pupil${present ? ".hn-here" : ""}${stuck ? ".hn-stuck" : ""}`,
      { "data-pupil": key, "data-key": key },
      el("th", { scope: "row" }, el("button", {}, el("bdi", {}, name))),
      el("td.hn-where", {}, stuck && el("b", {}, labels.stuck), place),
      lessons,
    );
  }
  const lessons = columns.map(({ title }) => el("th.hn-lesson", { scope: "col", title }, el("span", {}, title)));
  const head = el(
    "tr",
    {},
    el("th", { scope: "col" }, labels.pupil),
    el("th", { scope: "col" }, labels.place),
    lessons,
  );
  return el("table", {}, el("thead", {}, head), el("tbody", {}, rows.map(row)));
}

/** @param {GridLabels} labels */
export function legend(labels) {
  /** @type {[Partial<GridCell>, string][]} */
  const kinds = [
    [{ mark: "alone" }, labels.alone],
    [{ mark: "helped" }, labels.helped],
    [{ tries: 2 }, labels.tries],
    [{ here: true }, labels.here],
  ];
  return kinds.map(([cell, words]) =>
    el("span", {}, square({ mark: null, tries: 0, here: false, ...cell }, labels), words),
  );
}

/** @param {ResultsTable} results */
export function resultsTable({ title, head, rows }) {
  const body = rows.map((row) =>
    el(
      "tr",
      {},
      row.map((cell, index) => el(index ? "td" : "th", {}, el("bdi", {}, cell))),
    ),
  );
  const table = el(
    "table",
    {},
    el(
      "thead",
      {},
      el(
        "tr",
        {},
        head.map((cell) => el("th", { scope: "col" }, cell)),
      ),
    ),
    el("tbody", {}, body),
  );
  return el(
    "section.hn-card-box.hn-results",
    {},
    el("h3", {}, title),
    el(".hn-wide", { tabindex: 0, role: "group", "aria-label": title }, table),
  );
}

// Card faces. They are SVG made by Python, and all screens on a page share one copy for each language.
/** @import { CardRow } from "../types" */
import { el, svg } from "./dom.js";

/**
 * @param {string} lang
 * @param {string} definitions
 */
export function installFaces(lang, definitions) {
  if (document.getElementById(`hn-faces-${lang}`)) return;
  const source = `<svg xmlns="http://www.w3.org/2000/svg">${definitions}</svg>`;
  const sheet = document.adoptNode(new DOMParser().parseFromString(source, "image/svg+xml").documentElement);
  document.body.append(el(".hn-faces", { id: `hn-faces-${lang}`, "aria-hidden": "true" }, sheet));
}

/**
 * @param {string} card
 * @param {string} lang
 */
export const cardFace = (card, lang) =>
  svg(
    "svg",
    { viewBox: "0 0 100 140", class: "hn-card", "aria-hidden": "true" },
    svg("use", { href: `#hn-${lang}-${card}` }),
  );

/**
 * @param {CardRow[]} rows
 * @param {string} lang
 */
export function cardRows(rows, lang) {
  /** @param {[string, string]} card */
  const shown = ([face, spoken]) => el("span", { role: "img", "aria-label": spoken }, cardFace(face, lang));
  return rows.map(({ title, cards }) => el("", {}, el("p", {}, title), el(".hn-overlapping", {}, cards.map(shown))));
}

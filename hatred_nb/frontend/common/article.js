// The rules on one page.
/** @import { Article } from "../types" */
import { el } from "./dom.js";

/** @param {Article} article */
export function articleBox({ preface, sections }) {
  const parts = sections.map(({ title, rules }) => [
    title && el("h3", {}, title),
    el(
      "ul",
      {},
      rules.map(({ text, mark }) => el("li", {}, mark && [el("b", {}, mark), " "], text)),
    ),
  ]);
  return el(".hn-article", {}, preface && el("p", {}, preface), parts);
}

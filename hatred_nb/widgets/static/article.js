// The rules on one page.
import { el } from "./dom.js";

export function articleBox({ preface, sections }) {
  const item = ({ text, mark }) => el("li", {}, mark && el("b", {}, mark), mark && " ", text);
  const section = ({ title, rules }) => [el("h3", {}, title), el("ul", {}, rules.map(item))];
  return el(".hn-article", {}, el("p", {}, preface), sections.flatMap(section));
}

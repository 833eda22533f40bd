// The map of lessons.
import { el } from "./dom.js";
import { actionButton } from "./panels.js";

export function lessonMap({ title, onward, classic, puzzle, courses, handIn }, act) {
  const name = el("input", { type: "text", maxlength: 80, autocomplete: "name" });
  const download = () => act({ do: "summary", name: name.value, date: new Date().toLocaleDateString() });
  return [
    el(".hn-map-top", {}, el("h2", {}, title), [onward, classic, puzzle].map((button) => button && actionButton(button, act))),
    ...courses.flatMap(({ title, count, lessons }) => [
      el("h3", {}, title, count && el("small", {}, count)),
      el(count ? ".hn-puzzles" : ".hn-tiles", {}, lessons.map((lesson) => (count ? puzzleTile : tile)(lesson, act))),
    ]),
    el(".hn-hand-in", {}, el("label", {}, handIn.name, name), el("button.hn-button", { onclick: download }, handIn.label)),
  ];
}

function tile({ name, title, number, done, count }, act) {
  return el(
    `button.hn-tile${done ? ".hn-done" : ""}`,
    { "data-lesson": name, onclick: (event) => act({ do: "open", value: name }, event) },
    el("span.hn-badge", { "aria-hidden": "true" }, done ? "✓" : number),
    el("span", {}, el("strong", {}, title), el("small", {}, count)),
  );
}

function puzzleTile({ name, title, number, done }, act) {
  return el(
    `button.hn-puzzle${done ? ".hn-done" : ""}`,
    { "data-lesson": name, "aria-label": done ? `${title} ✓` : title, onclick: (event) => act({ do: "open", value: name }, event) },
    number,
    done && el("small", {}, "✓"),
  );
}

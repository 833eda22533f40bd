// The map of lessons.
import { el } from "./dom.js";
import { actionButton } from "./panels.js";

export function lessonMap({ title, onward, courses, handIn }, act) {
  const name = el("input", { type: "text", maxlength: 80, autocomplete: "name" });
  const download = () => act({ do: "summary", name: name.value, date: new Date().toLocaleDateString() });
  return [
    el(".hn-map-top", {}, el("h2", {}, title), onward && actionButton(onward, act)),
    ...courses.flatMap((course) => [
      el("h3", {}, course.title),
      el(".hn-tiles", {}, course.lessons.map((lesson, index) => tile(lesson, index, act))),
    ]),
    el(".hn-hand-in", {}, el("label", {}, handIn.name, name), el("button.hn-button", { onclick: download }, handIn.label)),
  ];
}

function tile({ name, title, steps, count }, index, act) {
  const done = steps.every(Boolean);
  return el(
    `button.hn-tile${done ? ".hn-done" : ""}`,
    { "data-lesson": name, onclick: (event) => act({ do: "open", value: name }, event) },
    el("span.hn-badge", { "aria-hidden": "true" }, done ? "✓" : index + 1),
    el("span", {}, el("strong", {}, title), el("small", {}, count)),
  );
}

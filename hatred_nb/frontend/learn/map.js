// The map of lessons.
/** @import { Connection, MapState, Tile } from "../types" */
import { actionButtons, isSecondClick } from "../common/controls.js";
import { el, renderIfChanged, setText } from "../common/dom.js";
import { saveFile } from "../common/files.js";

/** @param {Connection} connection */
export function makeMap(connection) {
  const root = el(".hn-map");
  const courses = el("");
  const name = el("input", { type: "text", maxlength: 80, autocomplete: "name" });
  const [label, submit] = [el("span"), el("button.hn-button", { type: "submit" })];
  const handIn = el("form.hn-hand-in", {}, el("label", {}, label, name), submit);
  let keptName = "";

  name.oninput = () => connection.ask({ do: "name", value: name.value });
  handIn.onsubmit = async (event) => {
    event.preventDefault();
    const { download } = await connection.ask({
      do: "summary",
      name: name.value,
      date: new Date().toLocaleDateString(),
    });
    if (download) saveFile(download);
  };

  /** @type {(lesson: Tile, isPuzzle: boolean, isNext: boolean) => HTMLElement} */
  const tile = ({ name: value, title, number, done, count }, isPuzzle, isNext) =>
    el(
      `button.${isPuzzle ? "hn-puzzle" : "hn-tile"}${done ? ".hn-done" : isNext ? ".hn-next" : ""}`,
      {
        "data-lesson": value,
        "aria-label": isPuzzle && (done ? `${title} ✓` : title),
        onclick: (event) => isSecondClick(event) || connection.ask({ do: "lesson", value }),
      },
      isPuzzle
        ? [number, done && el("small", {}, "✓")]
        : [
            el("span.hn-badge", { "aria-hidden": "true" }, done ? "✓" : number),
            el("span", {}, el("strong", {}, title), el("small", {}, count)),
          ],
    );

  return {
    root,
    /** @param {MapState | null} state */
    draw(state) {
      renderIfChanged(root, Boolean(state), () => [courses, handIn]);
      if (!state) return;
      const onward = state.buttons.find(({ primary }) => primary)?.request;
      const next = onward?.do === "lesson" && onward.value;
      renderIfChanged(courses, [state.title, state.buttons, state.courses], () => [
        el(
          ".hn-map-top",
          {},
          el("h2", {}, state.title),
          actionButtons(state.buttons, ({ request }) => request && connection.ask(request)),
        ),
        state.courses.map(({ title, count, lessons }) => [
          el("h3", {}, title, count && el("small", {}, count)),
          el(
            count ? ".hn-puzzles" : ".hn-tiles",
            {},
            lessons.map((lesson) => tile(lesson, Boolean(count), lesson.name === next)),
          ),
        ]),
      ]);
      setText(label, state.handIn.label);
      setText(submit, state.handIn.submit);
      if (state.handIn.name !== keptName && document.activeElement !== name) name.value = state.handIn.name;
      keptName = state.handIn.name;
    },
  };
}

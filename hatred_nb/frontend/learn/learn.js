// The lessons: the felt with a coach beside it, and their map.
/** @import { CoachPanel, LessonState, Connection, MapState, Mounted, QuestionState, FeltState } from "../types" */
import { actionButtons } from "../common/controls.js";
import { el, renderIfChanged } from "../common/dom.js";
import { forThisDevice } from "../common/taps.js";
import { FeltView } from "../table/view.js";
import { makeMap } from "./map.js";
import { makeQuestion } from "./question.js";

const PHONE_PX = 600;

/**
 * @param {HTMLElement} host
 * @param {Connection} connection
 * @returns {Mounted<LessonState | QuestionState | MapState>}
 */
export function mountLearn(host, connection) {
  const [words, aids, notes] = [el(".hn-words", { "aria-live": "polite" }), el(".hn-aids.hn-buttons"), el(".hn-notes")];
  const [map, question] = [makeMap(connection), makeQuestion(connection)];
  const panel = el(".hn-coach", {}, words, aids, notes);
  /** @type {CoachPanel | undefined} */
  let coach;
  /** @type {string | undefined} */
  let lastKind;
  /** @type {HTMLElement | null} */
  let remarkLine = null;
  /** @type {FeltView<LessonState | (FeltState & { kind: "question" })>} */
  const view = new FeltView(host, connection, drawCoach);
  view.layout.prepend(panel);
  view.root.prepend(map.root);
  view.root.classList.add("hn-learn");

  function drawCoach() {
    // The coach's text changes only after the move has been shown.
    const { shown } = view;
    if (shown?.state.kind === "lesson" && shown.frame === shown.state.frames.at(-1)) coach = shown.state.coach;
    if (!coach) return;
    const { title, count, text, solved, remark, mistake, coached } = coach;
    const isNew = renderIfChanged(words, [title, count, text, solved, remark], () => [
      el(".hn-heading", {}, el("h2", {}, title), el("span", {}, count)),
      el(`p.hn-task${solved ? ".hn-solved" : ""}`, {}, forThisDevice(text)),
    ]);
    if (isNew) {
      remarkLine?.remove();
      remarkLine = remark
        ? el(`p.hn-remark${mistake ? ".hn-mistake" : ""}`, { role: "status" }, forThisDevice(remark))
        : null;
      // A phone has no room for it by the task, so it takes the status line's place, where it covers no card.
      if (remarkLine) (view.root.clientWidth < PHONE_PX && !coached ? view.felt.status : words).append(remarkLine);
      if ((mistake || solved) && view.hasActed) (remarkLine ?? words).scrollIntoView({ block: "nearest" });
    }
    renderIfChanged(notes, coach.notes, (lines) => lines.map((note) => el("p", {}, note)));
    renderIfChanged(aids, coach.buttons, (buttons) => actionButtons(buttons, view.act));
    // The step has restarted, so a notice from the failed try is no longer true.
    if (mistake && view.framePlayer.idle && view.local.notice && !view.local.notice.refused)
      view.update({ notice: null });
  }

  return {
    receive(state) {
      const isNewScreen =
        lastKind && (state.kind !== lastKind || (state.kind === "lesson" && state.cut && !state.restored));
      view.keepingFocus(() => {
        const felt = state.kind === "question" && state.felt;
        view.layout.hidden = state.kind !== "lesson" && !felt;
        panel.hidden = state.kind !== "lesson";
        const holder = felt ? view.layout : view.root;
        if (question.root.parentNode !== holder) holder.prepend(question.root);
        map.draw(state.kind === "map" ? state : null);
        question.draw(state.kind === "question" ? state : null);
        if (state.kind === "lesson") {
          if (state.cut || !coach) coach = state.coach;
          return view.receive(state);
        }
        coach = undefined;
        remarkLine?.remove();
        renderIfChanged(words, null, () => []);
        renderIfChanged(aids, null, () => []);
        view.root.dataset.status = "waiting";
        view.root.lang = state.lang;
        if (felt) view.receive({ ...felt, kind: "question", lang: state.lang });
      });
      lastKind = state.kind;
      if (isNewScreen && view.root.getBoundingClientRect().top < 0) view.root.scrollIntoView({ block: "start" });
    },
    close: () => view.close(),
  };
}

// The lesson editor: the list of a teacher's lessons, and one lesson with its steps and a live table.
/** @import { Button, Connection, EditorState, FeltState, LessonListState, Mounted, StepPanel } from "../types" */
/** @import { Act } from "../common/controls.js" */
/** @import { Modal } from "../common/modal.js" */
import { actionButton, actionButtons } from "../common/controls.js";
import { el, one, renderIfChanged, setText } from "../common/dom.js";
import { makeMenu } from "../common/menu.js";
import { makeForm } from "../forms/form.js";
import { FeltView } from "../table/view.js";

/**
 * @param {HTMLElement} host
 * @param {Connection} _connection
 * @param {Modal} modal
 * @returns {Mounted<LessonListState>}
 */
export function mountLessonList(host, _connection, modal) {
  const root = el(".hn-editor.hn-lesson-list");
  host.append(root);
  return {
    receive(state) {
      /** @type {Act} */
      const act = (control) => modal.act({ ...control, revision: state.revision });
      renderIfChanged(root, state, ({ title, text, problem, buttons, rows }) => [
        el(
          ".hn-panel",
          {},
          el("h2.hn-page-title", {}, title),
          el("p", {}, text),
          problem && el(".hn-problem", {}, el("p", { role: "alert" }, problem)),
          el(".hn-buttons", {}, actionButtons(buttons, act)),
          rows.map(({ request, title, detail }) =>
            actionButton({ request, label: title, detail, icon: "edit" }, act, ".hn-lesson-row"),
          ),
        ),
      ]);
    },
  };
}

/**
 * Draws buttons of which one is the current one. That one keeps the focus when they are rebuilt.
 * @template {Pick<Button, "current">} Item
 * @param {HTMLElement} row
 * @param {Item[]} items
 * @param {(item: Item, index: number) => HTMLElement} build
 */
function drawChoices(row, items, build) {
  const hadFocus = row.contains(document.activeElement);
  const marked = () => items.map((item, index) => Object.assign(build(item, index), { ariaCurrent: item.current }));
  if (renderIfChanged(row, items, marked) && hadFocus) one(row, "[aria-current=true]")?.focus();
}

/**
 * The open step: its tabs and their form, beside its cards.
 * @param {Connection} connection
 * @param {Act} act
 */
function makeStepPanel(connection, act) {
  const [title, tabs, text] = [el("h2.hn-part-title"), el(".hn-editor-tabs"), el("p.hn-editor-text")];
  const [lacks, buttons] = [el("p.hn-editor-lacks", { "aria-live": "polite" }), el(".hn-buttons")];
  const [form, menu, cards] = [makeForm(connection, act), makeMenu(act), el(".hn-editor-cards")];
  const fields = el(".hn-panel", {}, el(".hn-editor-row", {}, title, menu.root), tabs, text, form.root, lacks, buttons);
  const root = el(".hn-editor-step", {}, fields, cards);
  /** @type {FeltView<FeltState & { kind: "lesson-editor" }>} */
  const view = new FeltView(cards, connection, () => {});
  return {
    root,
    close: () => view.close(),
    /** @type {(step: StepPanel | null, lang: string) => void} */
    draw(step, lang) {
      root.hidden = !step;
      if (!step) return;
      setText(title, step.title);
      setText(text, step.text);
      setText(lacks, step.lacks ?? "");
      menu.draw(step.menu);
      drawChoices(tabs, step.tabs, (tab) => actionButton(tab, act, ".hn-plain"));
      form.draw(step.form);
      renderIfChanged(buttons, step.buttons, (listed) => actionButtons(listed, act));
      cards.hidden = !step.felt;
      if (step.felt) view.receive({ ...step.felt, kind: "lesson-editor", lang });
    },
  };
}

/**
 * @param {HTMLElement} host
 * @param {Connection} connection
 * @param {Modal} modal
 * @returns {Mounted<EditorState>}
 */
export function mountEditor(host, connection, modal) {
  let revision = 0;
  /** @type {Act} */
  const act = (control) => modal.act({ ...control, revision });
  const problem = el(".hn-problem", { role: "alert" });
  /** @type {Connection} A field that could not be stored says so. */
  const reporting = {
    watch: connection.watch,
    get status() {
      return connection.status;
    },
    async ask(request, at) {
      const answer = await connection.ask(request, at);
      if (request.do === "field") renderIfChanged(problem, answer.notice, (notice) => el("p", {}, notice));
      return answer;
    },
  };
  const [back, status, buttons] = [el(""), el("span.hn-editor-status", { "aria-live": "polite" }), el(".hn-buttons")];
  const [tiles, add, empty] = [el("nav.hn-buttons"), el(".hn-buttons"), el("p.hn-editor-text")];
  const [titleForm, menu, step] = [makeForm(reporting, act), makeMenu(act), makeStepPanel(reporting, act)];
  const top = el(".hn-editor-row.hn-editor-top", {}, titleForm.root, status, buttons, menu.root);
  const lesson = el(".hn-panel", {}, top, el(".hn-editor-row.hn-editor-steps", {}, tiles, add), empty);
  host.append(el(".hn-editor", {}, back, lesson, problem, step.root));
  return {
    receive(state) {
      revision = state.revision;
      renderIfChanged(back, state.back, (button) => actionButton(button, act, ".hn-plain.hn-back"));
      titleForm.draw(state.titleForm);
      setText(status, state.status);
      renderIfChanged(buttons, state.buttons, (listed) => actionButtons(listed, act));
      menu.draw(state.menu);
      tiles.ariaLabel = state.stepsLabel;
      drawChoices(tiles, state.steps, ({ request, label, finished }, index) =>
        Object.assign(actionButton({ request, label: String(index + 1) }, act, finished ? "" : ".hn-unfinished"), {
          ariaLabel: label,
          title: label,
        }),
      );
      renderIfChanged(add, state.add, (listed) => actionButtons(listed, act));
      setText(empty, state.step ? "" : state.empty);
      step.draw(state.step, state.lang);
    },
    close: step.close,
  };
}

// The teacher's page.
/** @import { Connection, Mounted, PupilPanel, TeacherState } from "../types" */
/** @import { Modal } from "../common/modal.js" */

import { actionButtons, settingRow } from "../common/controls.js";
import { closest, el, patchIfChanged, renderIfChanged, setText } from "../common/dom.js";
import { invitationBox } from "../common/invitation.js";
import { makeForm } from "../forms/form.js";
import { makeTextForm } from "../forms/text-form.js";
import { gridTable, legend, resultsTable } from "./grid.js";

/**
 * The dialog with one pupil's details.
 * @param {Connection} connection
 * @param {Modal} modal
 */
function makePanel(connection, modal) {
  const [words, picture, buttons] = [el(""), el("img", { alt: "" }), el(".hn-buttons")];
  const rename = makeTextForm(connection, false);
  const root = el("dialog.hn-pupil-panel", {}, words, picture, rename.root, buttons);
  root.oncancel = () => connection.ask({ do: "look", pupil: null });
  return {
    root,
    /** @param {PupilPanel | null} panel */
    draw(panel) {
      if (!panel) return root.close();
      root.ariaLabel = panel.title;
      renderIfChanged(words, [panel.title, panel.lines], () => [
        el("h3", { tabindex: -1, autofocus: true }, panel.title),
        panel.lines.map((line) => el("p", {}, line)),
      ]);
      const source = panel.picture && `data:image/svg+xml,${encodeURIComponent(panel.picture)}`;
      picture.hidden = !source;
      if (source && picture.src !== source) picture.src = source;
      rename.draw(panel.rename);
      renderIfChanged(buttons, panel.buttons, (listed) => actionButtons(listed, modal.act));
      if (!root.open) root.showModal();
    },
  };
}

/**
 * @param {HTMLElement} host
 * @param {Connection} connection
 * @param {Modal} modal
 * @returns {Mounted<TeacherState>}
 */
export function mountTeacher(host, connection, modal) {
  const [title, news, invitation] = [el("h2"), el(".hn-class-news", { "aria-live": "polite" }), el(".hn-class-link")];
  const [course, key, grid] = [el(""), el(".hn-legend"), el(".hn-wide.hn-grid", { tabindex: 0, role: "group" })];
  const [taskTitle, task, results, manageTitle] = [el("h3"), el("p"), el(".hn-all-results"), el("h3")];
  const [settings, buttons] = [el(""), el(".hn-buttons")];
  const [form, panel] = [makeForm(connection, modal.act), makePanel(connection, modal)];
  const alarms = el(".hn-problem", { role: "alert" });
  const top = el("section.hn-card-box.hn-class-top", {}, el("", {}, title, alarms, news), invitation);
  const marks = el("section.hn-card-box.hn-class-marks", {}, el(".hn-grid-top", {}, course, key), grid);
  const tasks = el("section.hn-card-box", {}, taskTitle, task, form.root);
  host.append(
    el(
      ".hn-teacher",
      {},
      top,
      tasks,
      marks,
      results,
      el("section.hn-card-box", {}, manageTitle, settings, buttons),
      panel.root,
    ),
  );

  grid.onclick = (event) => {
    const pupil = closest(event, "[data-pupil]")?.dataset.pupil;
    if (pupil) connection.ask({ do: "look", pupil });
  };

  return {
    receive(state) {
      const [path, label] = state.projector;
      setText(title, state.title);
      renderIfChanged(alarms, state.alarms, (lines) => lines.map((line) => el("p", {}, line)));
      renderIfChanged(news, state.news, (lines) => lines.map((line) => el("p", {}, line)));
      renderIfChanged(invitation, [state.invitation, state.projector], () => [
        invitationBox(state.invitation, state.title, modal.words.labels),
        el("a.hn-button", { href: path, target: "_blank", rel: "noopener" }, label),
      ]);
      renderIfChanged(course, state.grid.course, (setting) => settingRow(setting, modal.act));
      renderIfChanged(key, state.grid.labels, legend);
      grid.ariaLabel = state.title;
      marks.hidden = !state.grid.rows.length;
      patchIfChanged(grid, state.grid, () => gridTable(state.grid));
      patchIfChanged(results, state.results, () => state.results.map(resultsTable));
      if (state.resultsFirst !== (results.nextSibling === marks))
        marks[state.resultsFirst ? "before" : "after"](results);
      setText(taskTitle, state.taskTitle);
      setText(task, state.task);
      form.draw(state.form);
      setText(manageTitle, state.manageTitle);
      renderIfChanged(settings, state.settings, (listed) => listed.map((setting) => settingRow(setting, modal.act)));
      renderIfChanged(buttons, state.buttons, (listed) => actionButtons(listed, modal.act));
      panel.draw(state.pupil);
    },
  };
}

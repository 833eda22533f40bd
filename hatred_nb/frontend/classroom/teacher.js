// The teacher's page.
/** @import { Link, Mounted, PupilPanel, TeacherState } from "../types" */
/** @import { Modal } from "../shared/modal.js" */
import { makeForm } from "../forms/form.js";
import { makeTextForm } from "../forms/text-form.js";
import { actionButtons, settingRow } from "../shared/controls.js";
import { around, el, patchedRegion, region, setText } from "../shared/dom.js";
import { invitationBox } from "../shared/invitation.js";
import { gridTable, legend, resultsTable } from "./grid.js";

/**
 * One pupil, over the page.
 * @param {Link} link
 * @param {Modal} modal
 */
function makePanel(link, modal) {
  const [words, picture, buttons] = [el(""), el("img", { alt: "" }), el(".hn-buttons")];
  const rename = makeTextForm(link, false);
  const root = el("dialog.hn-pupil-panel", {}, words, picture, rename.root, buttons);
  root.oncancel = () => link.ask({ do: "look", pupil: null });
  return {
    root,
    /** @param {PupilPanel | null} panel */
    draw(panel) {
      if (!panel) return root.close();
      root.ariaLabel = panel.title;
      region(words, [panel.title, panel.lines], () => [
        el("h3", { tabindex: -1, autofocus: true }, panel.title),
        panel.lines.map((line) => el("p", {}, line)),
      ]);
      const source = panel.picture && `data:image/svg+xml,${encodeURIComponent(panel.picture)}`;
      picture.hidden = !source;
      if (source && picture.src !== source) picture.src = source;
      rename.draw(panel.rename);
      region(buttons, panel.buttons, (listed) => actionButtons(listed, modal.act));
      if (!root.open) root.showModal();
    },
  };
}

/**
 * @param {HTMLElement} host
 * @param {Link} link
 * @param {Modal} modal
 * @returns {Mounted<TeacherState>}
 */
export function mountTeacher(host, link, modal) {
  const [title, news, invitation] = [el("h2"), el(".hn-class-news", { "aria-live": "polite" }), el(".hn-class-link")];
  const [course, key, grid] = [el(""), el(".hn-legend"), el(".hn-wide.hn-grid", { tabindex: 0, role: "group" })];
  const [taskTitle, task, results, manageTitle] = [el("h3"), el("p"), el(".hn-all-results"), el("h3")];
  const [settings, buttons] = [el(""), el(".hn-buttons")];
  const [form, panel] = [makeForm(link, modal.act), makePanel(link, modal)];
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
    const pupil = around(event, "[data-pupil]")?.dataset.pupil;
    if (pupil) link.ask({ do: "look", pupil });
  };

  return {
    receive(state) {
      const [path, label] = state.projector;
      setText(title, state.title);
      region(alarms, state.alarms, (lines) => lines.map((line) => el("p", {}, line)));
      region(news, state.news, (lines) => lines.map((line) => el("p", {}, line)));
      region(invitation, [state.invitation, state.projector], () => [
        invitationBox(state.invitation, state.title, modal.words.labels),
        el("a.hn-button", { href: path, target: "_blank", rel: "noopener" }, label),
      ]);
      region(course, state.grid.course, (setting) => settingRow(setting, modal.act));
      region(key, state.grid.labels, legend);
      grid.ariaLabel = state.title;
      marks.hidden = !state.grid.rows.length;
      patchedRegion(grid, state.grid, () => gridTable(state.grid));
      patchedRegion(results, state.results, () => state.results.map(resultsTable));
      if (state.resultsFirst !== (results.nextSibling === marks))
        marks[state.resultsFirst ? "before" : "after"](results);
      setText(taskTitle, state.taskTitle);
      setText(task, state.task);
      form.draw(state.form);
      setText(manageTitle, state.manageTitle);
      region(settings, state.settings, (listed) => listed.map((setting) => settingRow(setting, modal.act)));
      region(buttons, state.buttons, (listed) => actionButtons(listed, modal.act));
      panel.draw(state.pupil);
    },
  };
}

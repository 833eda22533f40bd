// The teacher's page, and the slips with her pupils' codes.
/** @import { Button, ClassPanel, Connection, Mounted, PupilPanel, Report, ReportLink, SlipsState, TeacherState } from "../types" */
/** @import { Modal } from "../common/modal.js" */

import { actionButton, actionButtons, settingRow } from "../common/controls.js";
import { closest, el, one, patchIfChanged, renderIfChanged, setText } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { invitationBox, qrCode } from "../common/invitation.js";
import { makeMenu } from "../common/menu.js";
import { makeDialogForm } from "./dialog-form.js";
import { gridTable, legend } from "./grid.js";
import { timeWords } from "./time.js";

/** @param {string[]} lines */
const paragraphs = (lines) => lines.map((line) => el("p", {}, line));

/**
 * The dialog with one pupil's details.
 * @param {Connection} connection
 * @param {Modal} modal
 */
function makePanel(connection, modal) {
  const [words, picture, buttons] = [el(""), el("img", { alt: "" }), el(".hn-buttons")];
  const root = el("dialog.hn-class-dialog.hn-pupil-panel", {}, words, picture, buttons);
  root.oncancel = close;

  function close() {
    root.close();
    connection.ask({ do: "look", pupil: null });
  }

  return {
    root,
    /** @param {PupilPanel | null} panel */
    draw(panel) {
      if (!panel) return root.close();
      root.ariaLabel = panel.title;
      patchIfChanged(words, [panel.title, panel.lines], () => [
        el("h2.hn-part-title", { tabindex: -1, autofocus: true }, panel.title),
        paragraphs(panel.lines),
      ]);
      const source = panel.picture && `data:image/svg+xml,${encodeURIComponent(panel.picture)}`;
      picture.hidden = !source;
      if (source && picture.src !== source) picture.src = source;
      renderIfChanged(buttons, panel.buttons, (listed) => [
        actionButtons(listed, modal.act),
        actionButton({ label: modal.words.labels.close }, close, ".hn-plain"),
      ]);
      if (!root.open) root.showModal();
    },
  };
}

/**
 * One assignment, all the marks, or the steps of a course.
 * @param {Connection} connection
 * @param {Modal} modal
 */
function makeReport(connection, modal) {
  const [title, course, buttons, menu] = [el(".hn-report-title"), el(""), el(".hn-buttons"), makeMenu(modal.act)];
  const [lines, news, questions] = [el(".hn-report-lines"), el("p", { "aria-live": "polite" }), el("ol.hn-questions")];
  const [grid, key] = [el(".hn-grid", { tabindex: 0, role: "group" }), el(".hn-legend")];
  const head = el(".hn-report-head", {}, title, el(".hn-buttons", {}, course, buttons, menu.root));
  /** @type {Button[][]} */
  let questionButtons = [];

  grid.onclick = (event) => {
    const pupil = closest(event, "[data-pupil]")?.dataset.pupil;
    if (pupil) connection.ask({ do: "look", pupil });
  };
  // The counts of answers change while the teacher aims at a button, so the buttons are kept and share a listener.
  questions.onclick = (event) => {
    const [row, place] = closest(event, "[data-key]")?.dataset.key?.split(" ").map(Number) ?? [];
    if (place >= 0 && event.detail < 2) modal.act(questionButtons[row][place]);
  };

  return {
    root: el("section.hn-panel.hn-report", {}, head, lines, news, questions, grid, key),
    /** @type {(report: Report, lang: string) => void} */
    draw(report, lang) {
      const due = report.due && timeWords(report.due, lang);
      renderIfChanged(title, [report.title, due], () => [
        el("h3.hn-part-title", {}, report.title),
        due && el("small", {}, due),
      ]);
      renderIfChanged(course, report.course, (setting) => settingRow(setting, modal.act));
      renderIfChanged(buttons, report.buttons, (listed) => actionButtons(listed, modal.act));
      menu.root.hidden = !report.menu;
      if (report.menu) menu.draw(report.menu);
      renderIfChanged(lines, report.lines, paragraphs);
      setText(news, report.news.join(" "));
      questionButtons = report.questions.map((question) => question.buttons);
      patchIfChanged(questions, report.questions, () =>
        report.questions.map(({ text, count, buttons }, row) =>
          el(
            "li",
            { "data-key": row },
            el("span", {}, text, el("small", {}, count)),
            buttons.map(({ label }, place) => el("button.hn-button", { "data-key": `${row} ${place}` }, label)),
          ),
        ),
      );
      const { rows, labels } = report.grid;
      Object.assign(grid, { hidden: !rows.length, ariaLabel: report.title });
      patchIfChanged(grid, [report.grid, lang], () => gridTable(report.grid, lang));
      renderIfChanged(key, rows[0]?.cells.some((cell) => cell.squares) && labels, legend);
    },
  };
}

/**
 * @param {ReportLink} link
 * @param {number} index
 * @param {string} lang
 */
const reportLink = ({ icon: name, label, detail, due, current }, index, lang) =>
  el(
    "button.hn-report-link",
    { "data-key": index, "aria-current": String(current) },
    icon(name),
    el("span", {}, label, detail && el("small", {}, detail), due && el("small", {}, timeWords(due, lang))),
  );

/**
 * @param {HTMLElement} host
 * @param {Connection} connection
 * @param {Modal} modal
 * @returns {Mounted<TeacherState>}
 */
export function mountTeacher(host, connection, modal) {
  const [tabs, archive, projector, menu] = [
    el(".hn-class-tabs"),
    makeMenu(modal.act),
    el("a.hn-button"),
    makeMenu(modal.act),
  ];
  const [title, alarms, empty] = [el("h2.hn-unseen"), el(".hn-problem", { role: "alert" }), el("p.hn-panel")];
  const [buttons, links, invitation] = [el(".hn-buttons"), el(".hn-report-links"), el(".hn-class-link")];
  const [report, panel, form] = [
    makeReport(connection, modal),
    makePanel(connection, modal),
    makeDialogForm(connection, modal),
  ];
  const tools = el(".hn-buttons", {}, projector, menu.root);
  const body = el(".hn-class-body", {}, title, el(".hn-class-side", {}, buttons, links), report.root, invitation);
  const bar = el(".hn-class-bar", {}, el(".hn-buttons", {}, tabs, archive.root), tools);
  host.append(el(".hn-teacher", {}, bar, alarms, empty, body, panel.root, form.root));
  Object.assign(projector, { target: "_blank", rel: "noopener" });
  /** @type {ReportLink[]} */
  let reports = [];
  let shownTitle = "";

  links.onclick = (event) => {
    const index = closest(event, "[data-key]")?.dataset.key;
    if (index) connection.ask(reports[Number(index)].request);
  };

  /** @param {Button} button */
  function tab(button) {
    const node = actionButton(button, modal.act, button.primary ? "" : ".hn-plain");
    if (button.current) node.ariaCurrent = "true";
    return node;
  }

  /** @type {(classroom: ClassPanel, lang: string) => void} */
  function drawClass(classroom, lang) {
    reports = classroom.reports;
    setText(title, classroom.title);
    projector.href = classroom.projector[0];
    renderIfChanged(projector, classroom.projector[1], (label) => [icon("screen"), el("span", {}, label)]);
    menu.draw(classroom.menu);
    renderIfChanged(buttons, classroom.buttons, (listed) => actionButtons(listed, modal.act));
    patchIfChanged(links, [reports, lang], () => reports.map((link, index) => reportLink(link, index, lang)));
    if (shownTitle !== classroom.report.title)
      one(links, '[aria-current="true"]')?.scrollIntoView({ block: "nearest", inline: "center" });
    shownTitle = classroom.report.title;
    renderIfChanged(invitation, [classroom.invitation, lang], () => [
      el("small", {}, classroom.invitationTitle),
      invitationBox(classroom.invitation, classroom.invitationTitle, modal.words.labels),
    ]);
    report.draw(classroom.report, lang);
  }

  return {
    receive(state) {
      const { classroom } = state;
      renderIfChanged(tabs, state.classes, (listed) => listed.map(tab));
      archive.root.hidden = !state.archive;
      if (state.archive) archive.draw(state.archive);
      renderIfChanged(alarms, [...state.alarms, ...(classroom?.alarms ?? [])], paragraphs);
      setText(empty, state.empty);
      empty.hidden = Boolean(classroom);
      body.hidden = tools.hidden = !classroom;
      if (classroom) drawClass(classroom, state.lang);
      panel.draw(state.form ? null : (classroom?.pupil ?? null));
      form.draw(state.form);
    },
  };
}

/**
 * @param {HTMLElement} host
 * @param {Connection} _
 * @param {Modal} modal
 * @returns {Mounted<SlipsState>}
 */
export function mountSlips(host, _, modal) {
  const root = el(".hn-slips");
  host.append(root);
  return {
    receive: (state) =>
      renderIfChanged(root, state, ({ title, text, warning, back, print, address, slips }) => [
        el(
          ".hn-slips-bar",
          {},
          actionButton(back, modal.act),
          el("h2.hn-part-title", {}, title),
          actionButton({ label: print, icon: "print", primary: true }, () => window.print()),
          warning && el("p.hn-refusal", {}, warning),
        ),
        el(
          "ul",
          {},
          slips.map(({ name, code, qr }) =>
            el(
              "li",
              {},
              qrCode(qr),
              el("", {}, el("b", {}, name), el("code", {}, code), el("p", {}, text), el("p", {}, address)),
            ),
          ),
        ),
      ]),
  };
}

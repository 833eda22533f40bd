// A pupil's first page: her code, what is due, and what she has done.
/** @import { ClassworkState, Connection, Mounted, WorkItem } from "../types" */
/** @import { Modal } from "../common/modal.js" */
import { actionButton, actionButtons } from "../common/controls.js";
import { el, renderIfChanged } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { timeWords } from "./time.js";

/**
 * @param {HTMLElement} host
 * @param {Connection} _
 * @param {Modal} modal
 * @returns {Mounted<ClassworkState>}
 */
export function mountClasswork(host, _, modal) {
  const root = el(".hn-start.hn-classwork");
  host.append(root);

  /** @type {(item: WorkItem, lang: string) => HTMLElement} */
  const row = ({ key, title, status, rule, times, warning, mark, button, ...item }, lang) =>
    el(
      "li",
      { "data-assignment": key },
      icon(item.icon),
      el(
        "",
        {},
        el("h4", {}, title),
        el(
          "p",
          {},
          [status, ...times.map((time) => timeWords(time, lang))].map((words) => words && el("span", {}, words)),
          warning && el("small.hn-overdue", {}, warning),
        ),
        el("p.hn-marking", {}, rule),
      ),
      el("b.hn-points", {}, mark),
      button && actionButton(button, modal.act),
    );

  return {
    receive: (state) =>
      renderIfChanged(root, state, ({ title, code, empty, buttons, groups, lang }) => [
        el("h2.hn-page-title", {}, title),
        code &&
          el(
            "section.hn-panel.hn-code",
            {},
            el("h3.hn-part-title", {}, code.title),
            el("code", {}, code.code),
            el("p", {}, code.text),
            actionButton(code.button, modal.act),
          ),
        empty &&
          el("section.hn-panel", {}, el("p", {}, empty), el(".hn-buttons", {}, actionButtons(buttons, modal.act))),
        groups.map((group) =>
          el(
            "section.hn-panel",
            {},
            el("h3.hn-part-title", {}, group.title),
            el(
              "ul",
              {},
              group.items.map((item) => row(item, lang)),
            ),
          ),
        ),
      ]),
  };
}

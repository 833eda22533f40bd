// The start page: the invitation to learn, games to go on with, the record, and the form for a new game.
/** @import { Connection, Mounted, Request, StartState } from "../types" */
/** @import { Act } from "../common/controls.js" */
/** @import { Modal } from "../common/modal.js" */

import { actionButton } from "../common/controls.js";
import { el, one, renderIfChanged, setText } from "../common/dom.js";
import { cardFace } from "../common/faces.js";
import { pasteBox, pickFile, saveFile } from "../common/files.js";
import { makeForm } from "../forms/form.js";
import { makeOpenTables } from "../friends/open-tables.js";

/**
 * @param {HTMLElement} host
 * @param {Connection} connection
 * @param {Modal} modal
 * @returns {Mounted<StartState>}
 */
export function mountStart(host, connection, modal) {
  const [welcome, files, pasting] = [el(".hn-welcome"), el(".hn-files"), el("", { hidden: true })];
  const problem = el("p.hn-lobby-problem", { "aria-live": "assertive" });
  const [heading, form] = [el("h2"), makeForm(connection, modal.act)];
  const tables = makeOpenTables();
  host.append(
    el(
      ".hn-start",
      {},
      el(".hn-lobby", {}, welcome, tables.root, files, pasting, problem),
      el(".hn-form.hn-sheet", {}, heading, form.root),
    ),
  );

  /** @param {string} [words] */
  const showProblem = (words) => setText(problem, words ?? "");
  /** @param {Request} request */
  async function ask(request) {
    const { notice, download } = await connection.ask(request);
    showProblem(notice);
    if (download) saveFile(download);
  }
  /** @type {Act} */
  const act = ({ request, file }) =>
    file ? pickFile(file, (data) => ask({ do: "upload", data }), showProblem) : request && ask(request);

  function togglePasting() {
    pasting.hidden = !pasting.hidden;
    one(pasting, "textarea")?.focus();
  }

  return {
    receive({ lang, fan, title, goal, invitation, games, record, upload, pasteTitle, paste, ...state }) {
      renderIfChanged(welcome, [lang, fan, title, invitation, games, record], () => [
        el(
          ".hn-spread",
          {},
          fan.map((card) => cardFace(card, lang)),
        ),
        el("p.hn-brand", {}, title),
        el("p.hn-goal", {}, goal),
        invitation && actionButton(invitation, act, ".hn-invitation"),
        games.map((game, index) => actionButton({ ...game, primary: index === 0 }, act, ".hn-resume")),
        record.map((line) => el("p.hn-record", {}, line)),
      ]);
      renderIfChanged(files, [upload, pasteTitle], () => [
        el("button.hn-open-file", { onclick: () => act(upload) }, upload.label),
        el("button.hn-open-file", { onclick: togglePasting }, pasteTitle),
      ]);
      renderIfChanged(pasting, paste, () => pasteBox(paste, connection));
      setText(heading, state.formTitle);
      form.draw(state.form);
      tables.draw({ url: state.tables, lang });
    },
    close: tables.close,
  };
}

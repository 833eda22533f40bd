// My games: the list, and saving, restoring or clearing all that the browser keeps.
/** @import { BrowserData, Connection, GameRow, GamesState, Mounted } from "../types" */
/** @import { Act, Control } from "../common/controls.js" */
/** @import { Modal } from "../common/modal.js" */
/** @import { BrowserStorage } from "../connection/storage.js" */
import { actionButton, actionButtons } from "../common/controls.js";
import { el, renderIfChanged, setText } from "../common/dom.js";
import { chooseFile, saveFile } from "../common/files.js";
import { makeOpenTables } from "../friends/open-tables.js";
import { itemsToAdd, readBackup, writeBackup } from "./backup.js";

const OUTCOME_ICONS = /** @type {const} */ ({ won: "trophy", lost: "flag", drawn: "pause", unfinished: "clock" });

/**
 * @param {GameRow[]} rows
 * @param {Act} act
 */
export function gameList(rows, act) {
  /** @param {GameRow} row */
  const item = ({ name, outcome, open, actions }) =>
    el(
      `li.hn-game-row.hn-${outcome}`,
      { "data-game": name },
      actionButton({ ...open, icon: OUTCOME_ICONS[outcome] }, act, ".hn-plain.hn-option"),
      actions.map((button) => actionButton(button, act, ".hn-plain.hn-row-action")),
    );
  return el("ul.hn-game-list", {}, rows.map(item));
}

/**
 * @param {BrowserData} words
 * @param {BrowserStorage} storage
 * @param {Modal} modal
 */
function browserData(words, storage, modal) {
  const news = el("p.hn-data-news", { role: "status" });

  function save() {
    const name = `hatred-and-malice-${new Date().toLocaleDateString("sv")}.json`; // Swedish writes dates as ISO does
    saveFile({ name, type: "application/json", text: writeBackup(storage.lasting()) });
  }

  /** @param {File} file */
  async function restore(file) {
    const items = readBackup(await file.text());
    if (typeof items === "string") setText(news, words[items]);
    else setText(news, storage.addAll(itemsToAdd(items, storage.lasting())) ? words.restored : words.noRoom);
  }

  // The page is loaded again, so that Python forgets this visitor too.
  function clear() {
    storage.clear();
    location.replace(location.pathname);
  }

  /** @type {Control[]} */
  const buttons = [
    { label: words.save, icon: "download", run: save },
    { label: words.restore, icon: "upload", run: () => chooseFile(restore) },
    { label: words.clear, icon: "delete", danger: true, confirm: words.question, run: clear },
  ];
  return el(
    "section.hn-panel.hn-browser-data",
    {},
    el("h3.hn-part-title", {}, words.title),
    el("p", {}, words.text),
    el(".hn-buttons", {}, actionButtons(buttons, modal.act)),
    news,
  );
}

/**
 * @param {HTMLElement} host
 * @param {Connection} _
 * @param {Modal} modal
 * @param {BrowserStorage} [storage]
 * @returns {Mounted<GamesState>}
 */
export function mountGames(host, _, modal, storage) {
  const [top, list, data, tables] = [el(".hn-page-top"), el(".hn-games-body"), el(""), makeOpenTables()];
  host.append(el(".hn-games", {}, top, tables.root, list, data));
  return {
    receive({ lang, title, buttons, rows, note, more, ...state }) {
      renderIfChanged(top, [title, buttons], () => [
        el("h2.hn-page-title", {}, title),
        actionButtons(buttons, modal.act),
      ]);
      renderIfChanged(list, [rows, note, more], () => [
        rows.length > 0 && gameList(rows, modal.act),
        note && el(`p.hn-games-note${rows.length ? "" : ".hn-panel"}`, {}, note),
        more && actionButton(more, modal.act),
      ]);
      renderIfChanged(data, state.data, (words) => storage && browserData(words, storage, modal));
      tables.draw({ url: state.tables, lang });
    },
    close: tables.close,
  };
}

// Draws dialogs, over the felt or over the page.
/** @import { Answer, Comparison, Dialog, Connection, ResultsTable } from "../types" */
/** @import { Act, Control } from "./controls.js" */
import { articleBox } from "./article.js";
import { actionButtons, copyControls } from "./controls.js";
import { el } from "./dom.js";
import { cardFace, cardRows } from "./faces.js";
import { pasteBox } from "./files.js";
import { icon } from "./icons.js";
import { invitationBox } from "./invitation.js";

/** @typedef {Omit<Dialog, "buttons"> & { buttons?: Control[] }} AnyDialog Python's, or one of the page's own. */

/**
 * @param {"td" | "th"} tag
 * @param {string[]} cells
 */
const tableRow = (tag, cells) =>
  el(
    "tr",
    {},
    cells.map((cell) => el(tag, {}, cell)),
  );

/** @param {ResultsTable} sheet */
const scoreSheet = ({ title, head, rows }) =>
  el(
    ".hn-score-sheet",
    { tabindex: 0, role: "group", "aria-label": title },
    el(
      "table",
      {},
      el("thead", {}, tableRow("th", head)),
      el(
        "tbody",
        {},
        rows.slice(0, -1).map((row) => tableRow("td", row)),
      ),
      el(
        "tfoot",
        {},
        rows.slice(-1).map((row) => tableRow("td", row)),
      ),
    ),
  );

/**
 * @param {AnyDialog} dialog
 * @param {Act} act
 * @param {{ labels: { copy: string, copied: string, send: string }, lang: string }} state
 * @param {{ connection: Connection, onOpened: (answer: Answer) => void }} files For the form that opens a game.
 */
export function dialogBox(dialog, act, { labels, lang }, { connection, onOpened }) {
  const { title, text, rows, sheet, article, spread, paste, message, dismiss, buttons = [], cheer, compact } = dialog;
  const address = dialog.link ? new URL(dialog.link, location.origin + location.pathname) : null;
  const copied = [dialog.copy, message, address?.href].filter(Boolean).join("\n");
  const copy = copied ? copyControls(copied, title, labels, Boolean(message)) : null;
  const send = () => navigator.share({ text: copied }).catch(() => undefined); // it is refused if the visitor cancels
  /** @param {Node} content */
  const scrolling = (content) => el(".hn-scrolls", { tabindex: 0, role: "group", "aria-label": title }, content);
  const kinds = { cheer, compact, reading: article || spread, ending: dismiss };
  const box = el(
    `.hn-dialog${Object.entries(kinds)
      .map(([name, isOn]) => (isOn ? `.hn-${name}` : ""))
      .join("")}`,
    { role: "dialog", "aria-label": title },
    el("h2", {}, title),
    text && el("p", {}, text),
    article && scrolling(articleBox(article)),
    spread && spread.length > 0 && scrolling(el(".hn-spread-out", {}, cardRows(spread, lang))),
    rows &&
      el(
        "table",
        {},
        rows.map((row) => tableRow("td", row)),
      ),
    sheet && [el("h3", {}, sheet.title), scoreSheet(sheet)],
    dialog.lines?.map((line) => el("p.hn-line", {}, line)),
    dismiss && el(".hn-coach-line", { "aria-live": "polite" }),
    paste && pasteBox(paste, connection, onOpened),
    dialog.invitation && invitationBox(dialog.invitation, title, labels, true),
    copy?.field,
    address && /^(localhost|127\.)/.test(address.hostname) && dialog.onlyHere && el("p", {}, dialog.onlyHere),
    el(
      ".hn-buttons",
      {},
      copy?.button,
      message && "share" in navigator && el("button.hn-button", { onclick: send }, labels.send),
      actionButtons(buttons, act),
    ),
    dismiss &&
      el(
        "button.hn-button.hn-plain.hn-dismiss",
        { "aria-label": dismiss, title: dismiss, onclick: () => act({ label: dismiss, dismisses: true }) },
        icon("close"),
      ),
  );
  return el(`.hn-veil${dialog.aside ? ".hn-thin" : ""}`, {}, box);
}

/**
 * @param {Comparison} comparison
 * @param {string} lang
 */
export function comparisonBox({ rows, text }, lang) {
  const shown = rows.map(({ name, cards, best }) =>
    el(
      `.hn-shown${best ? ".hn-best" : ""}`,
      {},
      el(
        "",
        {},
        cards.map((card) => cardFace(card, lang)),
      ),
      name,
    ),
  );
  return el(".hn-veil", {}, el(".hn-dialog.hn-comparison", {}, el(".hn-showdown", {}, shown), el("p", {}, text)));
}

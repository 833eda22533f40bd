// Draws dialogs, over the felt or over the page.
/** @import { Comparison, Dialog, Connection } from "../types" */
/** @import { Act, Control } from "./controls.js" */
import { articleBox } from "./article.js";
import { actionButtons, copyControls } from "./controls.js";
import { el } from "./dom.js";
import { cardFace, cardRows } from "./faces.js";
import { pasteBox } from "./files.js";
import { invitationBox } from "./invitation.js";

/** @typedef {Omit<Dialog, "buttons"> & { buttons?: Control[] }} AnyDialog Python's, or one of the page's own. */

/**
 * @param {AnyDialog} dialog
 * @param {Act} act
 * @param {{ labels: { copy: string, copied: string }, lang: string }} state
 * @param {Connection} connection
 */
export function dialogBox(dialog, act, { labels, lang }, connection) {
  const { title, text, rows, article, spread, paste, buttons = [], cheer, compact } = dialog;
  const address = dialog.link && new URL(dialog.link, location.origin + location.pathname);
  const copied = address ? address.href : dialog.copy;
  const copy = copied ? copyControls(copied, title, labels) : null;
  /** @param {Node} content */
  const scrolling = (content) => el(".hn-scrolls", { tabindex: 0, role: "group", "aria-label": title }, content);
  const box = el(
    `.hn-dialog${cheer ? ".hn-cheer" : ""}${compact ? ".hn-compact" : ""}${article || spread ? ".hn-reading" : ""}`,
    { role: "dialog", "aria-label": title },
    el("h2", {}, title),
    text && el("p", {}, text),
    article && scrolling(articleBox(article)),
    spread && spread.length > 0 && scrolling(el(".hn-spread-out", {}, cardRows(spread, lang))),
    rows &&
      el(
        "table",
        {},
        rows.map((row) =>
          el(
            "tr",
            {},
            row.map((cell) => el("td", {}, cell)),
          ),
        ),
      ),
    dialog.lines?.map((line) => el("p", {}, el("b", {}, line))),
    paste && pasteBox(paste, connection),
    dialog.invitation && invitationBox(dialog.invitation, title, labels, true),
    copy?.field,
    address && /^(localhost|127\.)/.test(address.hostname) && dialog.onlyHere && el("p", {}, dialog.onlyHere),
    el(".hn-buttons", {}, copy?.button, actionButtons(buttons, act)),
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

// Lists the visitor's shared tables on the start page. It fetches them from the server over HTTP.
/** @import { OpenTable } from "../types" */

import { el, renderIfChanged } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { forget, storedItems } from "../connection/storage.js";

const POLL_MS = 5000;

export function makeOpenTables() {
  const root = el(".hn-open-tables");
  /** @type {{ url: string | null, lang: string }} */
  let source = { url: null, lang: "" };

  async function look() {
    const seats = [...storedItems("seat:")].map(([key, secret]) => [key.slice(5), secret]);
    if (!source.url || !seats.length || document.hidden) return;
    const body = JSON.stringify({ seats: Object.fromEntries(seats), lang: source.lang });
    /** @type {{ tables: OpenTable[], gone: string[] } | null} */
    const answer = await fetch(source.url, { method: "POST", body })
      .then((sent) => sent.json())
      .catch(() => null);
    if (!answer) return;
    for (const id of answer.gone) forget(`seat:${id}`);
    renderIfChanged(root, answer.tables, (tables) =>
      tables.map(({ path, label, detail, isYourTurn }) =>
        el(
          `a.hn-button.hn-option.hn-open-table${isYourTurn ? ".hn-due" : ""}`,
          { href: path },
          icon("people"),
          el("span", {}, label, el("small", {}, detail)),
        ),
      ),
    );
  }
  const timer = setInterval(look, POLL_MS);

  return {
    root,
    /** @param {typeof source} next */
    draw(next) {
      const isNew = next.url !== source.url || next.lang !== source.lang;
      source = next;
      if (isNew) look();
    },
    close: () => clearInterval(timer),
  };
}

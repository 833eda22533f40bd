// The front page: cards and one main action, the other ways to play, the ladder and the latest games.
/** @import { Connection, Mounted, Rung, StartState } from "../types" */
/** @import { Modal } from "../common/modal.js" */

import { actionButton, actionButtons } from "../common/controls.js";
import { el, renderIfChanged } from "../common/dom.js";
import { cardFace } from "../common/faces.js";
import { icon } from "../common/icons.js";
import { makeOpenTables } from "../friends/open-tables.js";
import { gameList } from "./games.js";

/**
 * @param {HTMLElement} host
 * @param {Connection} _
 * @param {Modal} modal
 * @returns {Mounted<StartState>}
 */
export function mountStart(host, _, { act }) {
  const [lobby, options, rungs, latest, links] = [
    el(".hn-lobby"),
    el(".hn-options"),
    el("section.hn-ladder"),
    el("section.hn-latest"),
    el("section.hn-links"),
  ];
  const tables = makeOpenTables();
  host.append(el(".hn-start", {}, lobby, options, tables.root, rungs, latest, links));

  /** @param {Rung} rung */
  const rungItem = ({ button, isBeaten }) =>
    el(
      `li${isBeaten ? ".hn-beaten" : ""}`,
      { "aria-current": button.current && "step" },
      actionButton({ ...button, icon: isBeaten ? "check" : "bot" }, act, ".hn-plain"),
    );

  return {
    receive({ lang, fan, title, goal, actions, tiles, ladderTitle, ladderText, ladder, gamesTitle, games, ...state }) {
      renderIfChanged(lobby, [fan, title, actions], () => [
        el(
          ".hn-spread",
          {},
          fan.map((card) => cardFace(card, lang)),
        ),
        el("h2.hn-page-title", {}, title),
        el("p", {}, goal),
        el(".hn-lobby-actions", {}, actionButtons(actions, act)),
      ]);
      renderIfChanged(options, tiles, () => tiles.map((tile) => actionButton(tile, act, ".hn-option")));
      renderIfChanged(rungs, ladder, () => [
        el("h3.hn-part-title", {}, ladderTitle),
        el("p", {}, ladderText),
        el("ol", {}, ladder.map(rungItem)),
      ]);
      renderIfChanged(latest, games.length > 0 && games, () => [
        el("h3.hn-part-title", {}, gamesTitle),
        gameList(games, act),
      ]);
      renderIfChanged(links, state.links, () =>
        state.links.map(({ url, label, detail }) =>
          el("a.hn-button.hn-option", { href: url }, icon("book"), el("span", {}, label, el("small", {}, detail))),
        ),
      );
      tables.draw({ url: state.tables, lang });
    },
    close: tables.close,
  };
}

// The projector's page. It fills the screen, and its rows shrink so that the whole class fits.
/** @import { Connection, Mounted, ProjectedRow, ProjectorState, Spread } from "../types" */
/** @import { Modal } from "../common/modal.js" */
import { el, patchIfChanged, placed, renderIfChanged } from "../common/dom.js";
import { invitationBox } from "../common/invitation.js";

const MIN_LINES = 8;

/**
 * @param {ProjectedRow[]} rows
 * @param {boolean} isJoining
 */
function list(rows, isJoining) {
  const columns = Math.max(2, Math.ceil(Math.sqrt(rows.length / (isJoining ? 8 : 4))));
  const lines = Math.max(MIN_LINES, Math.ceil(rows.length / columns));
  const items = rows.map(({ name, status, tone }) =>
    el(`li.hn-row-${tone}`, {}, el("bdi", {}, name), el("span", {}, status)),
  );
  return el("ul", { style: `--hn-columns: ${columns}; --hn-lines: ${lines}` }, items);
}

/** @param {Spread} spread */
function chart({ question, bars, figures, note }) {
  const most = Math.max(1, ...bars.map(({ count }) => count));
  const rows = bars.map(({ label, count, isAnswer }) =>
    el(
      `li${isAnswer ? ".hn-answer-bar" : ""}`,
      {},
      el("span", {}, isAnswer && "✓ ", label),
      el("span", {}, placed(el("i"), { width: (0.9 * count) / most }), el("b", {}, count)),
    ),
  );
  return el(
    ".hn-answers",
    {},
    el("h3", {}, question),
    el("ol", { style: `--hn-lines: ${Math.max(6, bars.length)}` }, rows),
    (figures.length > 0 || note) &&
      el(
        ".hn-figures",
        {},
        figures.map(([label, value]) => el("p", {}, label, el("b", {}, value))),
        note && el("small", {}, note),
      ),
  );
}

/**
 * @param {HTMLElement} host
 * @param {Connection} _
 * @param {Modal} modal
 * @returns {Mounted<ProjectorState>}
 */
export function mountProjector(host, _, modal) {
  const [words, invitation, body] = [el(".hn-projected-title"), el(".hn-projected-link"), el(".hn-projected")];
  const root = el("section.hn-projector", {}, words, invitation, body);
  host.append(root);
  return {
    receive({ title, count, isJoining, rows, spread, lang, ...state }) {
      root.classList.toggle("hn-joining", isJoining);
      patchIfChanged(words, [title, count], () => [el("h2", {}, title), el("p", {}, count)]);
      renderIfChanged(invitation, [state.invitation, lang], () =>
        invitationBox(state.invitation, title, modal.words.labels),
      );
      renderIfChanged(body, [rows, spread, isJoining], () => (spread ? chart(spread) : list(rows, isJoining)));
    },
  };
}

// Draws a page without cards: a waiting room, the form to join a class, or a notice.
/** @import { Connection, Mounted, Person, RoomState } from "../types" */
/** @import { Modal } from "../common/modal.js" */
import { settingRow } from "../common/controls.js";
import { el, renderIfChanged } from "../common/dom.js";
import { invitationBox } from "../common/invitation.js";
import { makeTextForm } from "../forms/text-form.js";

/**
 * @param {HTMLElement} host
 * @param {Connection} connection
 * @param {Modal} modal
 * @returns {Mounted<RoomState>}
 */
export function mountRoom(host, connection, modal) {
  const [words, invitation, people] = [
    el(".hn-room-words"),
    el(".hn-room-invite"),
    el("ul.hn-people", { "aria-live": "polite" }),
  ];
  const [join, other] = [makeTextForm(connection, true), makeTextForm(connection, false)];
  const root = el("section.hn-room", {}, words, join.root, other.root, invitation, people);
  host.append(root);

  /** @param {Person} person */
  const row = ({ name, status, present, setting }) =>
    el(
      `li${present ? ".hn-here" : ""}`,
      {},
      setting ? settingRow(setting, modal.act) : el("bdi", {}, name),
      status && el("small", {}, status),
    );

  return {
    receive(state) {
      renderIfChanged(words, [state.title, state.lines], () => [
        el("h2", {}, state.title),
        state.lines.map((line) => el("p", {}, line)),
      ]);
      renderIfChanged(
        invitation,
        state.invitation && [state.invitation, state.lang],
        () => state.invitation && invitationBox(state.invitation, state.title, modal.words.labels),
      );
      renderIfChanged(people, state.people, (listed) => listed.map(row));
      join.draw(state.join);
      other.draw(state.other);
    },
  };
}

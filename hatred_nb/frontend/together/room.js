// A page with no felt: waiting for friends, joining a class, the projector, or a word of refusal.
/** @import { Link, Mounted, Person, RoomState } from "../types" */
/** @import { Modal } from "../shared/modal.js" */
import { resultsTable } from "../classroom/grid.js";
import { makeTextForm } from "../forms/text-form.js";
import { settingRow } from "../shared/controls.js";
import { el, region } from "../shared/dom.js";
import { invitationBox } from "../shared/invitation.js";

/**
 * @param {HTMLElement} host
 * @param {Link} link
 * @param {Modal} modal
 * @returns {Mounted<RoomState>}
 */
export function mountRoom(host, link, modal) {
  const [words, invitation, people] = [
    el(".hn-room-words"),
    el(".hn-room-invite"),
    el("ul.hn-people", { "aria-live": "polite" }),
  ];
  const results = el(".hn-teacher.hn-room-results");
  const [join, other] = [makeTextForm(link, true), makeTextForm(link, false)];
  const root = el("section.hn-room", {}, words, join.root, other.root, invitation, people, results);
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
      root.classList.toggle("hn-large", state.large);
      region(words, [state.title, state.lines], () => [
        el("h2", {}, state.title),
        state.lines.map((line) => el("p", {}, line)),
      ]);
      region(
        invitation,
        state.invitation && [state.invitation, state.lang],
        () => state.invitation && invitationBox(state.invitation, state.title, modal.words.labels),
      );
      region(people, state.people, (listed) => listed.map(row));
      region(results, state.results, () => state.results && resultsTable(state.results));
      join.draw(state.join);
      other.draw(state.other);
    },
  };
}

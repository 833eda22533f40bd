// The page of the form for a custom game.
/** @import { Connection, CustomGameState, Mounted } from "../types" */
/** @import { Modal } from "../common/modal.js" */
import { el, setText } from "../common/dom.js";
import { makeForm } from "../forms/form.js";

/**
 * @param {HTMLElement} host
 * @param {Connection} connection
 * @param {Modal} modal
 * @returns {Mounted<CustomGameState>}
 */
export function mountCustomGame(host, connection, modal) {
  const [heading, form] = [el("h2"), makeForm(connection, modal.act)];
  host.append(el(".hn-form.hn-sheet.hn-custom-game", {}, heading, form.root));
  return {
    receive(state) {
      setText(heading, state.title);
      form.draw(state.form);
    },
  };
}

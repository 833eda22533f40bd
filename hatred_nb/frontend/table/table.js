// A table: the felt with its controls while a game is played, and with a replay's controls afterwards.
/** @import { Connection, Mounted, ReplayState, TableState } from "../types" */
import { makeReplay } from "../replay/replay.js";
import { makeSide } from "./panels.js";
import { FeltView } from "./view.js";

/**
 * @param {HTMLElement} host
 * @param {Connection} connection
 * @returns {Mounted<TableState | ReplayState>}
 */
export function mountTable(host, connection) {
  /** @type {FeltView<TableState | ReplayState>} */
  const view = new FeltView(host, connection, (state) => {
    side.draw(state.kind === "table" ? state : null, view.shown?.log ?? [], view.framePlayer.idle);
    replay.draw(state.kind === "replay" ? state : null);
  });
  const side = makeSide(view.act, (dialog) => view.answered({ dialog }));
  const replay = makeReplay(view.root, view.felt.root, connection, view.act);
  view.layout.append(side.root, ...replay.parts);
  return {
    receive: (state) => view.receive(state),
    answered: (answer) => view.answered(answer),
    close: () => view.close(),
  };
}

// The slider and the buttons that step through a game.
/** @import { Connection, ReplayState, Shown, StepLabels } from "../types" */
/** @import { Act } from "../common/controls.js" */
import { actionButtons, settingRow } from "../common/controls.js";
import { closest, el, patchIfChanged, renderIfChanged, setText } from "../common/dom.js";
import { cardRows } from "../common/faces.js";
import { icon } from "../common/icons.js";

const STEPS = /** @type {const} */ (["first", "back", "forward", "last"]);

/**
 * @param {HTMLElement} root
 * @param {Connection} connection
 * @param {Act} act
 */
export function makeSlider(root, connection, act) {
  /** @type {Shown<ReplayState> | null} */
  let shown = null;
  /** @type {number | null} The move that was asked for, until Python has answered. */
  let wanted = null;
  const slider = el("input", { type: "range", min: 0 });
  slider.oninput = () => go(Number(slider.value));
  const steps = STEPS.map((name) => el("button.hn-button.hn-step", { onclick: () => step(name) }, icon(name)));
  const [count, chooser, exits] = [el("span.hn-move-count"), el(".hn-chooser"), el(".hn-buttons.hn-exits")];
  const heaps = el(".hn-spread-out");

  root.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || closest(event, "input, select")) return;
    if (event.key === "ArrowLeft") step("back");
    if (event.key === "ArrowRight") step("forward");
  });

  /** @param {keyof StepLabels} name */
  function step(name) {
    if (!shown) return;
    const { move, last } = shown.replay;
    const from = wanted ?? move;
    go(Math.max(0, Math.min(last, { first: 0, back: from - 1, forward: from + 1, last }[name])));
  }

  /**
   * Asks Python to show a move. It sends one request at a time, so that dragging the slider builds no backlog.
   * @param {number} move
   */
  async function go(move) {
    const isUnderWay = wanted !== null;
    wanted = move;
    if (isUnderWay) return;
    for (let sent = -1; sent !== wanted; ) {
      sent = wanted;
      await connection.ask({ do: "go", value: sent });
    }
    wanted = null;
    draw(shown);
  }

  /** @param {Shown<ReplayState> | null} state */
  function draw(state) {
    shown = state;
    if (!state) return;
    const { lang, replay } = state;
    for (const [index, name] of STEPS.entries()) steps[index].setAttribute("aria-label", replay.labels[name]);
    Object.assign(slider, { max: replay.last, value: wanted ?? replay.move, ariaLabel: replay.count });
    setText(count, replay.count);
    renderIfChanged(chooser, replay.side, (side) => settingRow(side, act));
    renderIfChanged(exits, replay.exits, (buttons) => actionButtons(buttons, act));
    patchIfChanged(heaps, [replay.heaps, lang], () => cardRows(replay.heaps, lang));
  }

  return { bar: el(".hn-scrub.hn-aids", {}, steps, slider, count, chooser, exits), heaps, go, draw };
}

// The log and the controls beside the felt, and a hint among them.
/** @import { HintPanel, LogLine, SidePanel } from "../types" */
/** @import { Act } from "../common/controls.js" */
import { actionButtons, settingRow } from "../common/controls.js";
import { el, patchIfChanged, renderIfChanged } from "../common/dom.js";
import { hintBox } from "./hint.js";

const MAX_LINES = 30;

/** @param {Act} act */
export function makeSide(act) {
  const main = el(".hn-buttons.hn-main");
  const hint = el(".hn-hint", { tabindex: 0, role: "note", "aria-live": "polite" });
  const log = el("ol.hn-log", { tabindex: 0 });
  const rest = el(".hn-rest");
  const root = el(".hn-side", {}, main, hint, log, rest);

  /** @param {string} label */
  function moreButton(label) {
    const button = el(
      "button.hn-button.hn-more",
      { "aria-expanded": String(root.classList.contains("hn-open")) },
      label,
    );
    button.onclick = () => {
      button.setAttribute("aria-expanded", String(root.classList.toggle("hn-open")));
      root.scrollIntoView({ block: "nearest" });
    };
    return button;
  }

  return {
    root,
    /**
     * @param {{ side: SidePanel, hint: HintPanel | null } | null} state
     * @param {LogLine[]} lines
     * @param {boolean} isCaughtUp
     */
    draw(state, lines, isCaughtUp) {
      root.hidden = !state;
      if (!state) return;
      const { side } = state;
      log.setAttribute("aria-label", side.logTitle);
      const newestFirst = lines.slice(-MAX_LINES).reverse();
      patchIfChanged(log, newestFirst, () =>
        newestFirst.map(({ text, tone }) => el(`li.hn-${tone}`, { "data-key": text }, text)),
      );
      const buttons = side.main.map((button) => (!isCaughtUp && button.meanwhile) || button);
      renderIfChanged(main, [buttons, side.more], () => [actionButtons(buttons, act), moreButton(side.more)]);
      renderIfChanged(rest, [side.rest, side.settings, side.note], () => [
        side.note && el("p.hn-assisted", {}, side.note),
        side.settings.map((setting) => settingRow(setting, act)),
        el(".hn-buttons", {}, actionButtons(side.rest, act)),
      ]);
      hint.hidden = !state.hint;
      const isNew = renderIfChanged(hint, state.hint, (panel) => hintBox(panel, act));
      if (isNew && state.hint) hint.scrollIntoView({ block: "nearest" });
    },
  };
}

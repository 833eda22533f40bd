// What stands beside the felt: the main buttons, the menu, a hint and the log.
/** @import { Dialog, HintPanel, LogLine, SidePanel } from "../types" */
/** @import { Act, Control } from "../common/controls.js" */
import { actionButtons } from "../common/controls.js";
import { el, patchIfChanged, renderIfChanged, setText } from "../common/dom.js";
import { makeMenu } from "../common/menu.js";
import { hintBox } from "./hint.js";

const MAX_LINES = 30;

/**
 * @param {Act} act
 * @param {(dialog: Dialog) => void} showDialog
 */
export function makeSide(act, showDialog) {
  const [buttons, menu] = [el(".hn-main-buttons"), makeMenu((control) => (control.run ?? act)(control))];
  const [score, note] = [el("p.hn-score"), el("p.hn-assisted")];
  const hint = el(".hn-hint", { tabindex: 0, role: "note", "aria-live": "polite" });
  const log = el("ol.hn-log", { tabindex: 0 });
  const root = el(".hn-side", {}, score, el(".hn-buttons.hn-main", {}, buttons, menu.root), hint, log, note);
  /** @type {LogLine[]} */
  let newestFirst = [];

  /**
   * Returns the button that shows the log on a phone, which has no room for it.
   * @param {string} title
   * @returns {Control}
   */
  const logButton = (title) => ({
    label: title,
    icon: "list",
    run() {
      const rules = newestFirst.map(({ text }) => ({ text, mark: null }));
      showDialog({ title, article: { preface: "", sections: [{ title: "", rules }] } });
    },
  });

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
      newestFirst = lines.slice(-MAX_LINES).reverse();
      patchIfChanged(log, newestFirst, () =>
        newestFirst.map(({ text, tone }) => el(`li.hn-${tone}`, { "data-key": text }, text)),
      );
      const main = side.main.map((button) => (!isCaughtUp && button.meanwhile) || button);
      renderIfChanged(buttons, main, () => actionButtons(main, act));
      setText(score, side.score ?? "");
      setText(note, side.note ?? "");
      menu.draw({
        label: side.more,
        buttons: [...side.rest, logButton(side.logTitle)],
        settings: side.settings,
        note: side.note,
      });
      hint.hidden = !state.hint;
      const isNew = renderIfChanged(hint, state.hint, (panel) => hintBox(panel, act));
      if (isNew && state.hint) hint.scrollIntoView({ block: "nearest" });
    },
  };
}

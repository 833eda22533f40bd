// A button that opens a list of buttons and settings: beside the button, or on a phone as a sheet from below.
/** @import { Menu } from "../types" */
/** @import { Act, Control } from "./controls.js" */
import { actionButtons, isSecondClick, settingRow } from "./controls.js";
import { all, el, one, renderIfChanged } from "./dom.js";
import { icon } from "./icons.js";
import { waitForStillFinger } from "./taps.js";

const GAP_PX = 6;
/** @type {Record<string, number>} */
const STEPS = { ArrowUp: -1, ArrowDown: 1 };

/** @param {Act} act Is given the button that was chosen, once the menu has closed, or a setting that was changed. */
export function makeMenu(act) {
  const button = el("button.hn-button.hn-more", {
    "aria-haspopup": "dialog",
    onclick: (event) => isSecondClick(event) || open(),
  });
  const items = el(".hn-menu-items");
  const list = el("dialog.hn-menu", {}, items);
  list.addEventListener("click", ({ target }) => target === list && list.close()); // the backdrop was clicked

  function open() {
    list.showModal();
    const { right, bottom, top } = button.getBoundingClientRect();
    const fitsBelow = bottom + GAP_PX + list.offsetHeight <= innerHeight;
    list.style.setProperty("--hn-left", `${Math.max(GAP_PX, right - list.offsetWidth)}px`);
    list.style.setProperty(
      "--hn-top",
      `${fitsBelow ? bottom + GAP_PX : Math.max(GAP_PX, top - GAP_PX - list.offsetHeight)}px`,
    );
    waitForStillFinger(list);
  }

  list.onkeydown = (event) => {
    event.stopPropagation(); // the keys are not for the table behind the menu
    if (!(event.key in STEPS) || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    const stops = all(items, "button:enabled, input, select").filter((node) => node.offsetParent);
    const at = stops.indexOf(/** @type {HTMLElement} */ (document.activeElement));
    stops.at((at + STEPS[event.key]) % stops.length)?.focus();
  };

  /** @param {Control} control */
  function choose(control) {
    list.close();
    act(control);
  }

  return {
    root: el(".hn-menu-holder", {}, button, list),
    /** @param {Omit<Menu, "buttons"> & { buttons: Control[], note?: string | null }} menu */
    draw({ label, buttons, settings, note }) {
      list.ariaLabel = label;
      renderIfChanged(button, label, () => [icon("menu"), el("span", {}, label)]);
      const focused = one(items, ":focus")?.dataset.action;
      renderIfChanged(items, [buttons, settings, note], () => [
        note && el("p", {}, note),
        el("", {}, actionButtons(buttons, choose)),
        settings.length > 0 &&
          el(
            "",
            {},
            settings.map((setting) => settingRow(setting, act)),
          ),
      ]);
      if (focused && !one(items, ":focus")) one(items, `[data-action="${focused}"]`)?.focus();
    },
  };
}

// Buttons and settings, as Python describes them.
/** @import { Button, Request, Setting } from "../types" */
import { el } from "./dom.js";
import { icon } from "./icons.js";

const DOUBLE_CLICK_MS = 500;
const UNCONFIRMED_MS = 1000;
let lastClick = -Infinity;

/**
 * Detects the second click of a double click, which would hit whatever the first one has brought up.
 * @param {{ detail: number, timeStamp: number }} event
 */
export function isSecondClick({ detail, timeStamp }) {
  if (detail > 1 && timeStamp - lastClick < DOUBLE_CLICK_MS) return true;
  lastClick = timeStamp;
  return false;
}

/**
 * A button that Python describes, or one made by the page, which may have no request, or `run` in its place.
 * @typedef {Omit<Button, "request"> & { request?: Request, target?: boolean, dismisses?: boolean, revision?: number, run?: () => void }} Control
 * @typedef {(control: Control) => unknown} Act
 */

/**
 * @param {Control} control
 * @param {Act} act
 * @param {string} classes
 */
export function actionButton(control, act, classes = "") {
  return el(
    `button.hn-button${classes}${control.primary ? ".hn-primary" : ""}${control.danger ? ".hn-danger" : ""}`,
    {
      "data-action": !control.leadsOn && control.request?.do,
      "data-playable": control.playable,
      "data-target": control.target,
      "data-play": control.request?.do === "play-now",
      disabled: control.disabled,
      onclick: (event) => isSecondClick(event) || act(control),
    },
    control.icon && icon(control.icon),
    el("span", {}, control.label, control.detail && el("small", {}, control.detail)),
  );
}

/**
 * @param {Control[]} controls
 * @param {Act} act
 */
export const actionButtons = (controls, act) => controls.map((control) => actionButton(control, act));

/**
 * @param {Setting} setting
 * @param {Act} act
 */
export function settingRow({ request, label, value, options }, act) {
  const attributes = { "data-action": request.do };
  const list = el(
    "select",
    attributes,
    options?.map(([key, name]) => el("option", { value: key, selected: key === value }, name)),
  );
  const toggle = el("input", { ...attributes, type: "checkbox", role: "switch", checked: value });
  /** @param {unknown} chosen */
  function choose(chosen) {
    act({ label, request: /** @type {Request} */ ({ ...request, value: chosen }) });
    // A change that Python has kept replaces this row. If the row is still there, it must show what is stored.
    setTimeout(() => {
      toggle.checked = value === true;
      if (options) list.value = String(value);
    }, UNCONFIRMED_MS);
  }
  list.onchange = () => choose(options?.[list.selectedIndex][0]);
  toggle.onchange = () => choose(toggle.checked);
  return el("label.hn-setting", {}, el("span", {}, label), options ? list : toggle);
}

/**
 * Returns a text field and a button that copies it. It avoids the Clipboard API, which needs HTTPS that a classroom
 * server does not have.
 * @param {string} value
 * @param {string} name
 * @param {{ copy: string, copied: string }} labels
 * @param {boolean} isLong Whether the text needs several lines.
 */
export function copyControls(value, name, labels, isLong = false) {
  const attributes = { readonly: true, "aria-label": name };
  const field = isLong
    ? el("textarea.hn-copy", { ...attributes, rows: 5 }, value)
    : el("input.hn-copy", { ...attributes, value });
  const button = el("button.hn-button.hn-primary", {}, labels.copy);
  button.onclick = () => {
    field.select();
    if (document.execCommand("copy")) button.textContent = labels.copied;
  };
  return { field, button };
}

// A form that Python describes as data. Its controls stay in place between states, and so keep the focus.
/** @import { Button, FormField, Form, Connection } from "../types" */
/** @import { Act } from "../common/controls.js" */
import { isSecondClick } from "../common/controls.js";
import { all, closest, el, patchIfChanged } from "../common/dom.js";

/** @param {FormField} field */
function fieldBox({ name, kind, label, options, placeholder, maxLength = 100, rows, wide }) {
  const id = `hn-field-${name.replaceAll(" ", "-")}`;
  const attributes = { id, "data-field": name };
  if (kind === "switch") {
    return el(
      "label.hn-field.hn-check",
      { "data-key": name },
      el("input", { ...attributes, type: "checkbox" }),
      el("span", {}, label),
    );
  }
  const control = options
    ? el(
        "select",
        attributes,
        options.map(([value, text]) => el("option", { value, "data-key": value }, text)),
      )
    : rows
      ? el("textarea", { ...attributes, rows, placeholder, maxlength: maxLength })
      : el("input", { ...attributes, type: "text", placeholder, maxlength: maxLength, autocomplete: "off" });
  return el(`.hn-field${wide ? ".hn-wordy" : ""}`, { "data-key": name }, el("label", { for: id }, label), control);
}

/** @param {FormField[][]} groups */
const rows = (groups) => groups.map((group, index) => el(".hn-fields", { "data-key": index }, group.map(fieldBox)));

/**
 * @param {Button} button
 * @param {number} index
 */
const formButton = ({ request, label, primary, disabled }, index) =>
  el(
    `button.hn-button${primary ? ".hn-primary" : ""}`,
    { "data-key": index, "data-button": index, "data-action": request.do, disabled },
    label,
  );

/**
 * @param {Connection} connection
 * @param {Act} act
 */
export function makeForm(connection, act) {
  const root = el(".hn-form.hn-own-form");
  /** @type {Form | undefined} */
  let form;
  let isUnfolded = false;
  let unanswered = 0; // the requests in flight; while there are any, a state may be older than the controls

  const fields = () => (form ? [...form.groups, ...form.more].flat() : []);

  /** @param {Button | undefined} button */
  const press = (button) => button && act(button);

  root.addEventListener("input", async (event) => {
    const target = /** @type {HTMLInputElement | HTMLSelectElement} */ (event.target);
    const field = fields().find(({ name }) => name === target.dataset.field);
    if (!field) return;
    const value =
      target instanceof HTMLSelectElement
        ? field.options?.[target.selectedIndex][0]
        : field.kind === "switch"
          ? target.checked
          : target.value;
    unanswered++;
    await connection.ask({ do: "field", name: field.name, value: value ?? field.value });
    unanswered--;
    draw(form);
  });
  root.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.repeat && closest(event, "input[type=text]"))
      press(form?.buttons.find(({ primary }) => primary));
  });
  root.addEventListener("click", (event) => {
    const index = closest(event, "[data-button]")?.dataset.button;
    if (index && !isSecondClick(event)) press(form?.buttons[Number(index)]);
    if (!closest(event, ".hn-unfold")) return;
    isUnfolded = !isUnfolded;
    draw(form);
  });

  /** @param {Form | undefined} next */
  function draw(next) {
    const didUnfold = fields().some(({ unfolds }) => unfolds);
    form = next;
    if (!next) return;
    if (!didUnfold && fields().some(({ unfolds }) => unfolds)) isUnfolded = true;
    const { groups, more, moreLabel, note, problem, buttons } = next;
    const unfold =
      more.length > 0 && el("button.hn-unfold.hn-button", { "aria-expanded": String(isUnfolded) }, moreLabel);
    const submits = buttons.some(({ primary }) => primary); // if so, the buttons come last, under any error
    patchIfChanged(root, [next, isUnfolded], () => [
      rows(groups),
      el(".hn-actions", {}, !submits && buttons.map(formButton), unfold),
      el(".hn-folded", { hidden: !isUnfolded }, rows(more), note && el("p", {}, note)),
      problem && el(".hn-problem", {}, el("p", { role: "alert" }, problem)),
      submits && el(".hn-submits", {}, buttons.map(formButton)),
    ]);
    if (unanswered) return;
    const values = new Map(fields().map(({ name, value }) => [name, value]));
    for (const control of /** @type {HTMLInputElement[]} */ (all(root, "[data-field]"))) {
      const value = values.get(control.dataset.field ?? "");
      if (control.type === "checkbox") control.checked = value === true;
      else if (control.value !== String(value)) control.value = String(value);
    }
  }

  return { root, draw };
}

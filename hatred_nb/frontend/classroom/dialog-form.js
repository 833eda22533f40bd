// A form in a dialog. The page holds what is typed, and Python closes the form once it has stored that.
/** @import { Connection, DialogField, DialogForm, Request } from "../types" */
/** @import { Control } from "../common/controls.js" */
/** @import { Modal } from "../common/modal.js" */
import { actionButton, actionButtons } from "../common/controls.js";
import { all, el, renderIfChanged, setText } from "../common/dom.js";
import { pickFile } from "../common/files.js";
import { dayOf, endOfDay } from "./time.js";

/** @typedef {{ root: HTMLElement, read: () => unknown }} Input */

/**
 * @param {HTMLElement} root
 * @param {string} selector
 */
const inputs = (root, selector) => /** @type {HTMLInputElement[]} */ (all(root, selector));

/**
 * Returns checkboxes in folded groups, each with one more that ticks the whole group.
 * @param {DialogField} field
 * @returns {Input}
 */
function checks({ label, groups = [] }) {
  const folds = groups.map(({ title, options }) => {
    const [whole, count] = [el("input", { type: "checkbox" }), el("b")];
    const boxes = options.map(([value]) => el("input", { type: "checkbox", value }));
    const fold = el(
      "details",
      {},
      el("summary", {}, el("span", {}, title), count),
      el(
        "",
        {},
        boxes.length > 1 && el("label.hn-check.hn-whole", {}, whole, label),
        boxes.map((box, place) => el("label.hn-check", {}, box, options[place][1])),
      ),
    );
    fold.oninput = ({ target }) => {
      if (target === whole) for (const box of boxes) box.checked = whole.checked;
      const ticked = boxes.filter((box) => box.checked).length;
      whole.checked = ticked === boxes.length;
      setText(count, ticked ? `✓ ${ticked}` : "");
    };
    return fold;
  });
  const root = el(".hn-checks", {}, folds);
  return { root, read: () => inputs(root, "input[value]:checked").map((box) => box.value) };
}

/**
 * @param {DialogField} field
 * @returns {Input}
 */
function input(field) {
  const { name, kind, label, value, options = [], placeholder } = field;
  if (kind === "checks") return checks(field);
  if (kind === "radio") {
    const choices = options.map(([key, words]) =>
      el("label", {}, el("input", { type: "radio", name, value: key, checked: key === value }), words),
    );
    const root = el(".hn-radios", { role: "radiogroup", "aria-label": label }, choices);
    return { root, read: () => inputs(root, ":checked")[0].value };
  }
  const control = {
    list: () =>
      el(
        "select",
        {},
        options.map(([key, words]) => el("option", { value: key, selected: key === value }, words)),
      ),
    lines: () => el("textarea", { rows: 9, spellcheck: "false" }),
    date: () =>
      el("input", { type: "date", value: value && dayOf(Number(value)), min: "2000-01-01", max: "2095-12-31" }),
    text: () => el("input", { type: "text", value, placeholder, maxlength: 80, autocomplete: "off" }),
  }[kind]();
  control.ariaLabel = label;
  const read = () => (kind !== "date" ? control.value : control.value ? endOfDay(control.value) : null);
  return { root: el(`label.hn-entry.hn-entry-${kind}`, {}, el("span", {}, label), control), read };
}

/**
 * @param {Connection} connection
 * @param {Modal} modal
 */
export function makeDialogForm(connection, modal) {
  const root = el("dialog.hn-class-dialog");
  root.oncancel = (event) => event.target === root && close();

  function close() {
    root.close();
    connection.ask({ do: "show-form", name: null });
  }

  /** @param {DialogForm} form */
  function build({ title, text, fields, buttons }) {
    const made = fields.map((field) => ({ field, ...input(field) }));
    const problem = el("p.hn-refusal", { "aria-live": "assertive" });
    let isSending = false;

    function showFields() {
      const chosen = String(made.find(({ field }) => field.kind === "radio")?.read());
      for (const each of made) each.root.hidden = each.field.shownFor?.includes(chosen) === false;
    }

    /** @type {(request: Request | undefined, values: object) => Promise<void>} */
    async function send(request, values) {
      if (isSending) return;
      isSending = true;
      const answer = await connection.ask(/** @type {Request} */ ({ ...request, ...values }));
      isSending = false;
      setText(problem, (answer.refused || answer.fault ? answer.notice : "") ?? "");
      if (answer.notice && !problem.textContent) modal.answered(answer, title);
    }

    /** @param {Control} button */
    function submit({ request, file }) {
      if (file)
        pickFile(
          file,
          (data) => send(request, { data }),
          (notice) => setText(problem, notice),
        );
      else if (form.reportValidity())
        send(
          request,
          Object.fromEntries(made.filter((each) => !each.root.hidden).map(({ field, read }) => [field.name, read()])),
        );
    }

    const cancel = actionButton({ label: modal.words.labels.cancel }, close, ".hn-plain");
    const form = el(
      "form",
      {},
      el("h2.hn-part-title", {}, title),
      text && el("p", {}, text),
      el(
        ".hn-entries",
        {},
        made.map((each) => each.root),
      ),
      problem,
      el(".hn-buttons", {}, actionButtons(buttons, submit), cancel),
    );
    form.oninput = () => {
      showFields();
      setText(problem, "");
    };
    form.onsubmit = (event) => event.preventDefault();
    form.onkeydown = (event) => {
      if (event.key === "Enter" && event.target instanceof HTMLInputElement && event.target.type === "text")
        submit(buttons[0]);
    };
    showFields();
    return form;
  }

  return {
    root,
    /** @param {DialogForm | null} form */
    draw(form) {
      renderIfChanged(root, form?.key, () => form && build(form));
      root.ariaLabel = form?.title ?? null;
      if (!form) root.close();
      else if (!root.open) root.showModal();
    },
  };
}

// A form with one text field. Typed text survives new states, and an error is shown under it.
/** @import { Connection, Request, TextForm } from "../types" */
import { el, renderIfChanged, setText } from "../common/dom.js";

/**
 * @param {Connection} connection
 * @param {boolean} joins Whether this is the form for joining a table or a class.
 */
export function makeTextForm(connection, joins) {
  const input = el("input", { type: "text", "data-name": joins, autocomplete: "off", spellcheck: "false" });
  const [label, problem] = [el("span"), el("p.hn-refusal", { "aria-live": "assertive" })];
  const submit = el(`button.hn-button${joins ? ".hn-primary" : ""}`, { type: "submit", "data-join": joins });
  const [root, field] = [el("form.hn-text-form"), el("label", {}, label, input)];
  /** @type {TextForm | null} */
  let shown = null;

  root.onsubmit = async (event) => {
    event.preventDefault();
    if (!shown) return;
    const { notice } = await connection.ask(/** @type {Request} */ ({ ...shown.request, value: input.value }));
    setText(problem, notice ?? "");
  };

  return {
    root,
    /** @param {TextForm | null} form */
    draw(form) {
      if (JSON.stringify([form?.request, form?.value]) !== JSON.stringify([shown?.request, shown?.value])) {
        input.value = form?.value ?? "";
        setText(problem, "");
      }
      shown = form;
      renderIfChanged(root, Boolean(form), () => [field, submit, problem]);
      if (!form) return;
      setText(label, form.label);
      setText(submit, form.submit);
      input.maxLength = form.longest;
    },
  };
}

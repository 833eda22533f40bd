// One field and its button. What is typed stays through new states, and a refusal stands under it.
/** @import { Link, Request, TextForm } from "../types" */
import { el, region, setText } from "../shared/dom.js";

/**
 * @param {Link} link
 * @param {boolean} joins Whether this is how a newcomer gets in.
 */
export function makeTextForm(link, joins) {
  const input = el("input", { type: "text", "data-name": joins, autocomplete: "off", spellcheck: "false" });
  const [label, problem] = [el("span"), el("p.hn-refusal", { "aria-live": "assertive" })];
  const submit = el(`button.hn-button${joins ? ".hn-primary" : ""}`, { type: "submit", "data-join": joins });
  const [root, field] = [el("form.hn-text-form"), el("label", {}, label, input)];
  /** @type {TextForm | null} */
  let shown = null;

  root.onsubmit = async (event) => {
    event.preventDefault();
    if (!shown) return;
    const { notice } = await link.ask(/** @type {Request} */ ({ ...shown.request, value: input.value }));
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
      region(root, Boolean(form), () => [field, submit, problem]);
      if (!form) return;
      setText(label, form.label);
      setText(submit, form.submit);
      input.maxLength = form.longest;
    },
  };
}

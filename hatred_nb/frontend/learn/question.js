// A lesson's question: its words, the form for the answer, and the verdict.
/** @import { AnswerForm, Connection, QuestionState } from "../types" */
import { actionButtons } from "../common/controls.js";
import { all, el, one, renderIfChanged, setText } from "../common/dom.js";

let formsMade = 0;

/**
 * @param {AnswerForm} form
 * @param {string} name The radio buttons' group, which must differ between the widgets of one notebook.
 */
function answerFields({ choices, label, maxLength }, name) {
  if (!choices.length) {
    const input = el("input", { type: "text", name, inputmode: "decimal", autocomplete: "off", required: true });
    input.maxLength = maxLength;
    return el("label.hn-number", {}, el("span", {}, label), input);
  }
  return el(
    ".hn-choices",
    { role: "radiogroup", "aria-label": label },
    choices.map(([value, text]) =>
      el("label", {}, el("input", { type: "radio", name, value, required: true }), el("span", {}, text)),
    ),
  );
}

/** @param {Connection} connection */
export function makeQuestion(connection) {
  const name = `answer-${Date.now()}-${++formsMade}`;
  const [words, fields, verdict] = [el(""), el(""), el(".hn-verdict", { "aria-live": "polite" })];
  const [submit, buttons] = [el("button.hn-button.hn-primary", { type: "submit" }), el(".hn-buttons")];
  const root = el(
    "form.hn-question",
    { hidden: true },
    words,
    fields,
    verdict,
    el(".hn-answer-row", {}, buttons, submit),
  );
  /** @type {QuestionState | null} */
  let shown = null;

  /** @type {(text: string | null, kind: string) => unknown} */
  const showVerdict = (text, kind) => renderIfChanged(verdict, text && [text, kind], () => el(`p.${kind}`, {}, text));

  root.onsubmit = async (event) => {
    event.preventDefault();
    const value = String(new FormData(root).get(name) ?? "");
    const { notice } = await connection.ask({ do: "answer-question", value }, shown?.revision);
    if (notice) showVerdict(notice, "hn-wrong");
  };

  return {
    root,
    /** @param {QuestionState | null} state */
    draw(state) {
      const before = shown;
      const hadFocus = root.contains(document.activeElement);
      shown = state;
      root.hidden = !state;
      if (!state) return renderIfChanged(fields, null, () => []);
      const { coach, form } = state;
      renderIfChanged(words, [coach.title, coach.count, coach.text], () => [
        el(".hn-heading", {}, el("h2", {}, coach.title), el("span", {}, coach.count)),
        el("p.hn-task", {}, coach.text),
      ]);
      const isRebuilt = renderIfChanged(fields, [state.key, form.choices, form.label], () => answerFields(form, name));
      for (const input of /** @type {HTMLInputElement[]} */ (all(fields, "input"))) {
        input.disabled = coach.solved;
        if (!isRebuilt && form.given === before?.form.given) continue; // keep what is being typed
        if (input.type === "radio") input.checked = input.value === form.given;
        else input.value = form.given ?? "";
      }
      showVerdict(coach.remark, coach.solved ? "hn-right" : coach.mistake ? "hn-wrong" : "hn-told");
      setText(submit, form.submit);
      submit.hidden = coach.solved;
      renderIfChanged(buttons, coach.buttons, (listed) =>
        actionButtons(listed, ({ request }) => request && connection.ask(request, shown?.revision)),
      );
      if (hadFocus && (coach.solved || isRebuilt)) one(root, "[data-playable], input:enabled")?.focus();
    },
  };
}

// hn.Cards: a row of cards to click.
import { cardFace, el, installFaces, keepKeys, region } from "./dom.js";
import { openLink } from "./link.js";

function render({ model, el: host }) {
  const link = openLink(model);
  const row = el(".hn-row", { role: "group" });
  keepKeys(row);
  host.append(row);

  function draw() {
    const { lang, description, cards, chosen } = model.get("_state");
    installFaces(lang, model.get("_faces"));
    region(row, { lang, description, cards }, () => [
      description && el("span.hn-row-label", {}, description),
      ...cards.map(({ card, spoken }, index) =>
        el("button", { "aria-label": spoken, onclick: () => link.ask({ do: "choose", index }) }, cardFace(card, lang)),
      ),
    ]);
    row.querySelectorAll("button").forEach((button, index) => button.setAttribute("aria-pressed", index === chosen));
  }

  draw();
  model.on("change:_state", draw);
  return () => {
    model.off("change:_state", draw);
    link.close();
  };
}

export default { render };

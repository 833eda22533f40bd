// The site's Rules section.
import { articleBox } from "./article.js";
import { el, region } from "./dom.js";

function render({ model, el: host }) {
  const root = el("article.hn-rules");
  let { open } = model.get("_state");
  const tab = ({ name }, index) =>
    el(`button.hn-button${index === open ? ".hn-primary" : ""}`, { "aria-pressed": String(index === open), onclick: () => turnTo(index) }, name);
  const page = ({ title, article }) => [el("h2", {}, title), articleBox(article)];
  const draw = () => region(root, [model.get("_state").pages, open], ([pages]) => [el(".hn-buttons", {}, pages.map(tab)), ...page(pages[open])]);
  function turnTo(index) {
    open = index;
    draw();
    root.querySelector(".hn-primary").focus();
  }
  host.append(root);
  draw();
  model.on("change:_state", draw);
  return () => model.off("change:_state", draw);
}

export default { render };

// The site's Rules section.
import { articleBox } from "./article.js";
import { el, region } from "./dom.js";

function render({ model, el: host }) {
  const root = el("article.hn-rules");
  const draw = () => region(root, model.get("_state"), ({ title, article }) => [el("h2", {}, title), articleBox(article)]);
  host.append(root);
  draw();
  model.on("change:_state", draw);
  return () => model.off("change:_state", draw);
}

export default { render };

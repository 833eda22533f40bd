// The site's Rules section.
import { articleBox } from "./article.js";
import { el, region } from "./dom.js";

function render({ model, el: host }) {
  const root = el("article.hn-rules");
  const page = ({ title, article }) => [el("h2", {}, title), articleBox(article)];
  const draw = () => region(root, model.get("_state"), ({ pages }) => pages.flatMap(page));
  host.append(root);
  draw();
  model.on("change:_state", draw);
  return () => model.off("change:_state", draw);
}

export default { render };

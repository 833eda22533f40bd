// The top of the web page.
import { el, region } from "./dom.js";
import { openLink } from "./link.js";

function render({ model, el: host }) {
  const link = openLink(model);
  const bar = el("header.hn-header");
  host.append(bar);

  function draw() {
    const state = model.get("_state");
    document.title = state.title;
    document.documentElement.lang = state.lang;
    region(bar, state, ({ title, links, other }) => [
      el("h1", {}, title),
      ...links.map((to) => el("button", { onclick: () => link.ask({ do: to.do }) }, to.label)),
      el("button", { lang: other.code, onclick: () => link.ask({ do: "lang", value: other.code }) }, other.name),
    ]);
  }

  draw();
  model.on("change:_state", draw);
  link.ask({ do: "hello", query: location.search.slice(0, 4000) }).then(() => document.getElementById("hn-loading")?.remove());
  return () => {
    model.off("change:_state", draw);
    link.close();
  };
}

export default { render };

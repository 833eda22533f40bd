// The top of the web page: the sections, the language, and the banner for a lost connection.
import { el, region } from "./dom.js";
import { makeKeeper } from "./keeper.js";
import { openLink } from "./link.js";

const COMPUTING_MS = 45000;
const patienceFor = (control) => (control.closest(".hn-explore") ? 10000 : undefined);

function render({ model, el: host }) {
  const link = openLink(model);
  const keeper = makeKeeper();
  const [title, pages, language] = [el("h1"), el("nav"), el(".hn-language")];
  const banner = el(".hn-banner", { "aria-live": "assertive" });
  let trouble = null;
  let isFollowing = true; // the kernel is catching up with the address, so its answer is no new place to go back from
  host.append(el("header.hn-header", {}, title, pages, language), banner);

  function changeAddress(changes) {
    const address = new URL(location.href);
    for (const [name, value] of Object.entries(changes)) {
      if (value) address.searchParams.set(name, value);
      else address.searchParams.delete(name);
    }
    const before = new URLSearchParams(location.search);
    const hasMoved = ["page", "lesson"].some((name) => before.get(name) !== address.searchParams.get(name));
    if (hasMoved && !isFollowing) history.pushState(null, "", address);
    else if (address.href !== location.href) history.replaceState(null, "", address);
  }

  // Only the visitor's own click adds to the history, or Back could be made to go round in a circle.
  document.addEventListener("click", () => (isFollowing = false), true);
  window.addEventListener("popstate", () => {
    isFollowing = true;
    link.ask({ do: "return", query: location.search.slice(0, 4000) }, [], COMPUTING_MS);
  });

  function pageLink([page, label]) {
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      link.ask({ do: "go", value: page }, [], page === "statistics" ? COMPUTING_MS : undefined);
    };
    return el("a", { href: `?page=${page}`, "data-page": page, onclick }, label);
  }

  function switchLanguage() {
    const { code } = model.get("_state").other;
    keeper.keep({ setting: ["lang", code] });
    changeAddress({ lang: null });
    link.ask({ do: "lang", value: code });
  }
  const switcher = el("button", { onclick: switchLanguage });
  language.append(switcher);

  function draw() {
    const { lang, labels, page, lesson, stale, other, ...state } = model.get("_state");
    document.title = title.textContent = labels.title;
    if (document.documentElement.lang !== lang) document.documentElement.lang = lang;
    region(pages, state.pages, () => state.pages.map(pageLink));
    for (const node of pages.children) node.setAttribute("aria-current", node.dataset.page === page ? "page" : "false");
    Object.assign(switcher, { lang: other.code, ariaLabel: other.name });
    region(switcher, other, () => [el("span", {}, other.name), el("span", {}, other.code.toUpperCase())]);
    const dropped = Object.fromEntries(stale.map((name) => [name, null]));
    if (page) changeAddress({ ...dropped, page: page === "play" || lesson ? null : page, lesson });
    const words = trouble && labels[trouble === "lost" && !keeper.isSafe ? "unkept" : trouble];
    region(banner, words, () => [
      el("span", {}, words),
      el("button.hn-button.hn-primary", { onclick: () => location.reload() }, labels.reload),
    ]);
  }

  function report(kind) {
    if (trouble === "lost" || trouble === kind) return;
    trouble = kind;
    draw();
  }

  // Nothing pings by itself, since that would keep an idle kernel alive. But the stock widgets expect no
  // answer, so a click on one sends a request that does.
  for (const type of ["click", "change"]) {
    document.addEventListener(type, (event) => event.target.closest?.(".hn-form") && link.ask({ do: "ping" }, [], patienceFor(event.target)));
  }
  window.addEventListener("hn-silence", (event) => report(event.detail ? "silent" : null));
  const kernel = model.widget_manager?.kernel;
  kernel?.statusChanged.connect((_, status) => ["dead", "restarting", "autorestarting"].includes(status) && report("lost"));
  kernel?.connectionStatusChanged.connect((_, status) => report({ connecting: "silent", disconnected: "lost" }[status] ?? null));

  // Statistics is first shown and then computed, which may take as long as compiling does.
  model.on("change:_state", () => {
    draw();
    window.scrollTo(0, 0);
    if (model.get("_state").page === "statistics") link.ask({ do: "compute" }, [], COMPUTING_MS);
  });
  model.on("msg:custom", (message) => message.keep && keeper.keep(message.keep));
  draw();
  const hello = { do: "hello", query: location.search.slice(0, 4000), languages: navigator.languages, ...keeper.recall() };
  link.ask(hello, [], 15000).then(() => document.getElementById("hn-loading")?.remove());
}

export default { render };

// The web page: the header, the banner for a lost connection, the address, and the section that is open.
/** @import { Answer, Connection, Mounted, Request, Shown, SiteState } from "../types" */
/** @import { IconName } from "../common/icons.js" */
/** @import { BrowserStorage } from "../connection/storage.js" */
/** @import { Section } from "../sections.js" */

import { actionButtons } from "../common/controls.js";
import { all, el, renderIfChanged } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { makeModal } from "../common/modal.js";
import { playTurnSound } from "../friends/sound.js";
import { MOUNTS, mountSection } from "../sections.js";
import { differIn, PLACES, rewritten } from "./address.js";

const MAX_QUERY_LENGTH = 4000;
const MOVE_DELAY_MS = 150; // a browser limits how often the address may change, and a slider changes it at each move
/** @type {Record<string, IconName>} */
const PAGE_ICONS = {
  play: "cards",
  learn: "learn",
  games: "list",
  statistics: "chart",
  rules: "book",
  class: "people",
  lessons: "edit",
};

/**
 * @param {HTMLElement} host
 * @param {Connection} connection
 * @param {BrowserStorage} storage
 * @param {AbortSignal} signal
 * @returns {Mounted<SiteState>}
 */
export function mountSite(host, connection, storage, signal) {
  const [title, pages, switcher] = [el("h1"), el("nav"), el("button")];
  const banner = el(".hn-banner", { "aria-live": "assertive" });
  const [body, buttons, footer] = [el(""), el(".hn-header-buttons"), el(".hn-footer")];
  const root = el(
    ".hn-page",
    {},
    el("header.hn-header", {}, title, pages, buttons, el(".hn-language", {}, switcher)),
    banner,
    body,
    footer,
  );
  host.append(root);
  const modal = makeModal(root, connection);
  // A secret is taken out of the address at once, so that it is neither seen nor passed on with the link.
  let key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key) history.replaceState(null, "", location.pathname + location.search);
  /** @type {Shown<SiteState> | undefined} */
  let state;
  /** @type {{ kind: Section["kind"], screen: Mounted<Section> } | undefined} */
  let open;
  let isFollowing = true; // true while Python catches up with the address; its answer then adds no history entry
  let isGreeting = false;
  let knowsStorageIsFull = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let addressTimer;
  const query = () => location.search.slice(0, MAX_QUERY_LENGTH);

  /**
   * @param {Record<string, string | null>} wanted
   * @param {string} path
   */
  function changeAddress(wanted, path = location.pathname) {
    const [before, search] = [location.search, rewritten(location.search, wanted)];
    clearTimeout(addressTimer);
    if (search === before && path === location.pathname) return;
    const isElsewhere = differIn(before, search, PLACES);
    const method = isElsewhere && !isFollowing ? "pushState" : "replaceState";
    const change = () => history[method](null, "", path + search + location.hash);
    if (!isElsewhere && differIn(before, search, ["move"])) addressTimer = setTimeout(change, MOVE_DELAY_MS);
    else change();
  }

  /** @param {Answer} answer */
  function showAnswer(answer) {
    if (open?.screen.answered) open.screen.answered(answer);
    else modal.answered(answer, state?.labels.title ?? "");
  }

  // Tracks clicks and keys, and Back or Forward. Only the first two may add to the history, or Back could loop forever.
  /** @param {Event} event */
  async function follow({ type }) {
    isFollowing = type === "popstate";
    if (!isFollowing) return;
    clearTimeout(addressTimer);
    for (const dialog of root.querySelectorAll("dialog")) dialog.close();
    showAnswer(await connection.ask({ do: "return", query: query() }));
  }
  document.addEventListener("click", follow, { capture: true, signal });
  document.addEventListener("keydown", (event) => event.key === "Enter" && follow(event), { capture: true, signal });
  window.addEventListener("popstate", follow, { signal });
  // A page that comes back from the browser's cache has missed what was stored or cleared meanwhile.
  window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload(), { signal });

  switcher.onclick = () => {
    changeAddress({ lang: null });
    if (state) connection.ask(state.other.request);
  };

  /** @param {SiteState["pages"][number]} page */
  function pageLink([value, label]) {
    const anchor = el("a", { href: `?page=${value}`, "data-page": value }, icon(PAGE_ICONS[value] ?? "forward"), label);
    anchor.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      connection.ask({ do: "page", value });
    };
    return anchor;
  }

  function drawBanner() {
    if (!state) return;
    const { labels } = state;
    const words = {
      up: "",
      busy: "",
      slow: labels.busy,
      silent: labels.silent,
      lost: storage.isSafe ? labels.lost : labels.unkept,
    }[connection.status];
    const isFull = !words && storage.isFull && !knowsStorageIsFull;
    renderIfChanged(banner, isFull ? labels.full : words, (text) => [
      el("span", {}, text),
      isFull
        ? el("button.hn-button", { onclick: closeBanner }, labels.close)
        : labels.reload && el("button.hn-button.hn-primary", { onclick: () => location.reload() }, labels.reload),
    ]);
  }

  function closeBanner() {
    knowsStorageIsFull = true;
    drawBanner();
  }
  signal.addEventListener("abort", connection.watch(drawBanner));

  /** @param {Shown<SiteState>} next */
  function drawHeader({ lang, labels, page, other, ...next }) {
    const tab = next.call ? `● ${next.call.words} · ${labels.title}` : labels.title;
    if (document.title !== tab) document.title = tab;
    Object.assign(modal.words, { lang, labels });
    renderIfChanged(title, [labels.title, next.home], () =>
      next.home ? el("a", { href: next.home }, labels.title) : labels.title,
    );
    renderIfChanged(buttons, next.buttons, (listed) => actionButtons(listed, modal.act));
    // The footer repeats the lesser buttons, since a phone's header has room only for the primary ones.
    renderIfChanged(
      footer,
      next.buttons.filter(({ primary }) => !primary),
      (listed) => actionButtons(listed, modal.act),
    );
    if (document.documentElement.lang !== lang) document.documentElement.lang = lang;
    renderIfChanged(pages, next.pages, (listed) => listed.map(pageLink));
    for (const node of all(pages, "a")) node.ariaCurrent = node.dataset.page === page ? "page" : "false";
    if (
      renderIfChanged(switcher, other, () => [el("span", {}, other.name), el("span", {}, other.code.toUpperCase())])
    ) {
      Object.assign(switcher, { lang: other.code, ariaLabel: other.name });
    }
  }

  /** @param {Shown<Section>} section */
  function drawSection(section) {
    if (!open || MOUNTS[open.kind] !== MOUNTS[section.kind]) {
      open?.screen.close?.();
      body.replaceChildren();
      open = { kind: section.kind, screen: mountSection(section.kind, body, connection, modal, storage) };
      document.getElementById("hn-loading")?.remove();
      window.scrollTo(0, 0);
    }
    open.screen.receive(section);
  }

  /** @returns {Request} */
  const hello = () => ({
    do: "hello",
    query: query(),
    languages: [...navigator.languages],
    key,
    clock: Date.now() - 60_000 * new Date().getTimezoneOffset(),
  });

  async function sendHello() {
    isGreeting = true;
    const answer = await connection.ask(hello());
    isGreeting = false;
    if (state?.section) key = null;
    if (answer.notice || answer.dialog) showAnswer(answer);
    else if (!state?.section) sendHello(); // the hello was lost, so send it again
  }

  return {
    receive(next) {
      if (state?.section && !next.section) return; // ignore the empty state that is sent after a reconnect
      if (next.call?.sound && state?.section && !state.call) playTurnSound();
      // A dialog from a header's button, such as a pupil's code, goes when the buttons do.
      if (state?.buttons.at(-1) && state.buttons.at(-1)?.label !== next.buttons.at(-1)?.label) modal.close();
      state = next;
      drawHeader(next);
      drawBanner();
      changeAddress(next.address, next.path ?? undefined);
      if (next.section) drawSection({ ...next.section, lang: next.lang, restored: next.restored });
      else if (!isGreeting) sendHello();
    },
    restore() {
      if (!state?.section) return;
      const ofSection = "restore" in state.section ? state.section.restore : [];
      connection.ask({ do: "restore", requests: [hello(), ...state.restore, ...ofSection] });
    },
    stored: drawBanner,
    close: () => open?.screen.close?.(),
  };
}

// The site's Statistics section.
/** @import { Connection, Mounted, StatisticsState } from "../types" */
/** @import { Modal } from "../common/modal.js" */

import { el, renderIfChanged, setText } from "../common/dom.js";
import { makeForm } from "../forms/form.js";

/**
 * Parses a plot's SVG. That is safe, since Python drew it and it holds no visitor's text.
 * @param {string} source
 */
const picture = (source) =>
  document.adoptNode(new DOMParser().parseFromString(source, "image/svg+xml").documentElement);

/**
 * @param {HTMLElement} host
 * @param {Connection} connection
 * @param {Modal} modal
 * @returns {Mounted<StatisticsState>}
 */
export function mountStatistics(host, connection, modal) {
  const [title, introduction, answer] = [el("h2"), el("p"), el("p.hn-answer")];
  const [news, plots, form] = [el("p", { role: "status" }), el(".hn-plots"), makeForm(connection, modal.act)];
  host.append(
    el(
      "section.hn-form.hn-explore",
      {},
      el("", {}, title, introduction),
      form.root,
      el(".hn-news", {}, news),
      answer,
      plots,
    ),
  );
  return {
    receive(state) {
      setText(title, state.title);
      renderIfChanged(introduction, [state.introduction, state.link], () => [
        state.introduction,
        state.link && el("a", { href: state.link[0] }, state.link[1]),
      ]);
      form.draw(state.form);
      setText(news, state.news ?? "");
      setText(answer, state.answer ?? "");
      renderIfChanged(plots, state.pictures, (pictures) => pictures.map(picture));
      for (const part of [answer, plots]) part.classList.toggle("hn-stale", state.stale);
    },
  };
}

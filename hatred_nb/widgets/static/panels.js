// What surrounds the cards: buttons, dialogs, the log and the settings. `act(button, extra)` sends a request.
import { articleBox } from "./article.js";
import { cardFace, el, patchedRegion, region } from "./dom.js";

export function actionButton(button, act) {
  return el(
    `button.hn-button${button.primary ? ".hn-primary" : ""}`,
    {
      "data-action": !button.leadsOn && button.do, // focus stays on an action, unless it leads on to the cards
      "data-playable": button.playable,
      "data-target": button.target,
      disabled: button.disabled,
      onclick: (event) => act(button, event),
    },
    button.label,
  );
}

export function dialogBox(dialog, act, { labels, lang }) {
  const { title, text, rows, article, spread, buttons = [], cheer, curtain, compact } = dialog;
  const copy = dialog.link ? new URL(dialog.link, location.origin + location.pathname).href : dialog.copy;
  const field = copy && el("input.hn-copy", { readonly: true, value: copy, "aria-label": title });
  const scrolling = (content) => el(".hn-scrolls", { tabindex: 0, role: "group", "aria-label": title }, content);
  const box = el(
    `.hn-dialog${cheer ? ".hn-cheer" : ""}${compact ? ".hn-compact" : ""}${article || spread ? ".hn-reading" : ""}`,
    { role: "dialog", "aria-label": title },
    el("h2", {}, title),
    text && el("p", {}, text),
    article && scrolling(articleBox(article)),
    spread?.length > 0 && scrolling(el(".hn-spread-out", {}, cardRows(spread, lang))),
    rows && el("table", {}, rows.map((row) => el("tr", {}, row.map((cell) => el("td", {}, cell))))),
    field,
    dialog.link && /^(localhost|127\.)/.test(new URL(copy).hostname) && el("p", {}, dialog.onlyHere),
    el(".hn-buttons", {}, field && copyButton(field, labels), buttons.map((button) => actionButton(button, act))),
  );
  return el(`.hn-veil${curtain ? ".hn-curtain" : ""}${dialog.aside ? ".hn-thin" : ""}`, {}, box);
}

export function cardRows(rows, lang) {
  const card = ([face, spoken]) => el("span", { role: "img", "aria-label": spoken }, cardFace(face, lang));
  return rows.map(({ title, cards }) => el("", {}, el("p", {}, title), el(".hn-overlapping", {}, cards.map(card))));
}

// The clipboard API needs HTTPS, which a classroom server does not have.
function copyButton(field, labels) {
  const onclick = ({ target }) => {
    field.select();
    if (document.execCommand("copy")) target.textContent = labels.copied;
  };
  return el("button.hn-button.hn-primary", { onclick }, labels.copy);
}

export function comparisonBox({ rows, text }, lang) {
  const shown = rows.map(({ name, cards, best }) =>
    el(`.hn-shown${best ? ".hn-best" : ""}`, {}, el("", {}, cards.map((card) => cardFace(card, lang))), name),
  );
  return el(".hn-veil", {}, el(".hn-dialog.hn-comparison", {}, el(".hn-showdown", {}, shown), el("p", {}, text)));
}

export function makeSide() {
  const parts = { main: el(".hn-buttons.hn-main"), rest: el(".hn-rest"), log: el("ol.hn-log", { tabindex: 0 }) };
  return { ...parts, root: el(".hn-side", {}, parts.main, parts.log, parts.rest) };
}

export function drawSide(side, data, act, caughtUp) {
  side.root.hidden = !data;
  if (!data) return;
  side.log.setAttribute("aria-label", data.logTitle);
  // A button that would give away the result waits until the moves have been shown.
  const main = data.main.map((button) => (!caughtUp && button.meanwhile) || button);
  region(side.main, [main, data.more], () => {
    const toggle = (event) => {
      event.target.setAttribute("aria-expanded", side.root.classList.toggle("hn-open"));
      side.root.scrollIntoView({ block: "nearest" });
    };
    const open = String(side.root.classList.contains("hn-open"));
    const more = el("button.hn-button.hn-more", { "aria-expanded": open, onclick: toggle }, data.more);
    return [...main.map((button) => actionButton(button, act)), more];
  });
  region(side.rest, [data.rest, data.settings, data.assisted], () => [
    data.assisted && el("p.hn-assisted", {}, data.assisted),
    ...data.settings.map((setting) => settingRow(setting, act)),
    el(".hn-buttons", {}, data.rest.map((button) => actionButton(button, act))),
  ]);
}

export function drawLog(side, lines) {
  const newestFirst = lines.slice(-30).reverse();
  patchedRegion(side.log, newestFirst, () => newestFirst.map(({ text, tone }) => el(`li.hn-${tone}`, { "data-key": text }, text)));
}

export function settingRow(setting, act) {
  const { label, value, options } = setting;
  const attributes = { "data-action": setting.do };
  const control = options
    ? el("select", attributes, options.map(([key, name]) => el("option", { value: key, selected: key === value }, name)))
    : el("input", { ...attributes, type: "checkbox", role: "switch", checked: value });
  control.onchange = () => act({ do: setting.do, value: options ? options[control.selectedIndex][0] : control.checked });
  return el("label.hn-setting", {}, el("span", {}, label), control);
}

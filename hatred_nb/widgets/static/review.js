// A review: the winning chances over the game, the shares of luck and play, and the worst moves.
import { el, region, setText } from "./dom.js";
import { placed } from "./hint.js";

const MARK_PX = 20;

export function reviewBox({ title, text, progress, sharesTitle, shares, mistakesTitle, mistakes, note }, act) {
  const head = [el("h3", {}, title), el("p", {}, text)];
  if (!shares) return [...head, el("progress", { value: progress, "aria-label": text })];
  const widest = Math.max(0.5, ...shares.map(({ value }) => Math.abs(value)));
  const share = ({ label, value, figure }) => {
    const width = Math.abs(value) / widest / 2;
    const fill = placed(el(`span.hn-fill${value < 0 ? ".hn-loss" : ""}`), { left: value < 0 ? 0.5 - width : 0.5, width });
    return el("li", {}, el("span", {}, label), el("b", {}, figure), el("span.hn-track.hn-signed", {}, fill));
  };
  const mistake = (button, index) =>
    el(
      "button.hn-button.hn-mistake-row",
      { "aria-current": String(button.current), onclick: (event) => act(button, event) },
      el("span.hn-mark", {}, index + 1),
      el("span", {}, button.label, el("small", {}, button.detail)),
    );
  return [
    ...head,
    el("p.hn-caption", {}, sharesTitle),
    el("ul.hn-bars", {}, shares.map(share)),
    mistakes.length > 0 && el("p.hn-caption", {}, mistakesTitle),
    ...mistakes.map(mistake),
    el("p.hn-caption", {}, note),
  ];
}

// The slider does the same by keyboard, so the plot takes no focus.
export function makeCurve(go) {
  const caption = el("p.hn-caption");
  const [lines, cursor] = [el(".hn-lines"), el("span.hn-cursor")];
  const plot = el(".hn-plot", { role: "img" }, cursor, lines);
  const root = el(".hn-curve", {}, caption, plot);
  let last = 1;

  function follow(event) {
    if (!event.buttons) return;
    const { left, width } = plot.getBoundingClientRect();
    go(Math.round(last * Math.max(0, Math.min(1, (event.clientX - left) / width))));
  }
  plot.onpointerdown = plot.onpointermove = follow;

  function draw(curve, move) {
    root.hidden = !curve;
    if (!curve) return;
    const { title, chances, levels, marks } = curve;
    last = chances.length - 1;
    const across = (index) => index / Math.max(1, last);
    setText(caption, title);
    plot.ariaLabel = title;
    placed(cursor, { left: across(move) });
    region(lines, [chances, levels, marks], () => [
      ...levels.map(([level, label]) => placed(el("span.hn-level", {}, el("span", {}, label)), { bottom: level })),
      area(chances.map((chance, index) => `${across(index)},${1 - chance}`).join(" ")),
      ...apart(marks.map((index) => ({ left: across(index), bottom: chances[index] })), plot).map((at, rank) => placed(el("span.hn-mark", {}, rank + 1), at)),
    ]);
  }

  return { root, draw };
}

// A mark that would hide another moves up or down, to the nearest free place.
function apart(places, plot) {
  const [wide, high] = [MARK_PX / (plot.clientWidth || 600), MARK_PX / (plot.clientHeight || 84)];
  const taken = [];
  for (const { left, bottom } of places) {
    const isFree = (level) => taken.every((other) => Math.abs(other.left - left) > wide || Math.abs(other.bottom - level) > high * 0.95);
    const levels = [0, -1, 1, -2, 2, -3, 3, -4, 4].map((step) => bottom + step * high).filter((level) => level >= 0 && level <= 1);
    taken.push({ left, bottom: levels.find(isFree) ?? bottom });
  }
  return taken;
}

function area(points) {
  const shape = (name, attributes) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
    return node;
  };
  const svg = shape("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" });
  svg.append(shape("polygon", { points: `0,1 ${points} 1,1` }), shape("polyline", { points }));
  return svg;
}
